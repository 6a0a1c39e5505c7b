package article

import (
	"testing"

	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestCaptions(t *testing.T) {
	figures := figure.NewSet(tallytest.Report(t, tallytest.Sample()), nil, nil)
	const period = " · Data as of 10 March to 12 March 2025"
	for name, want := range map[string]Caption{
		"total.write_share":        {"55% = 155 of the 281 counted tools", "Tools that write · the counted servers", "Counted, with inferred or quoted parts" + period},
		"total.deletes":            {"2 of the 4 writes known by name", "Tools that delete · the counted servers", "Counted, with inferred or quoted parts" + period},
		"highest.read_share":       {"60% (Acme 60%, Birch 60%*)", "The highest share of reads · the counted servers", "Inferred" + period},
		"cedar.destructive":        {"13 of 151 writes", "Writes that are destructive, as declared or by default · Cedar", "Quoted from a source · Data as of 11 March 2025"},
		"acme.on.2025-01-05.tools": {"2 tools", "All tools · Acme", "Counted · Data as of 5 January 2025"},
		"dune.by_name.read_share":  {"50% = 2 of 4 tools", "Tools that only read, going by their names · Dune", "Counted · Data as of 1 March 2025"},
		"dune.groups.change":       {"3 of 4 tools", "Tools in one of the vendor’s groups · Dune", "Counted · Data as of 1 March 2025"},
	} {
		if got := NewCaption(locale.Builtin("en"), figures.Explain(name)); got != want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func TestAGroupMayBeNamedLikeAShare(t *testing.T) {
	report := tallytest.Report(t, tallytest.Files{"acme": tallytest.Inventory("Acme", "groups", "2025-03-01", `groups = {file_share = "write", look = "read"}
		tools = [{name = "add_link", group = "file_share"}, {name = "get_link", group = "look"}]`)})
	if how := NewCaption(locale.Builtin("en"), figure.NewSet(report, nil, nil).Explain("acme.groups.file_share")).How; how != "1 of 2 tools" {
		t.Errorf("got %q", how)
	}
}

func TestEveryNumberHasACaptionAndAsManyToolsAsItSays(t *testing.T) {
	original := &settings.Original{Tools: 8, Read: 1, Facts: map[string]int{"x": 3}}
	for _, files := range []tallytest.Files{tallytest.Sample(), {}} {
		checkCaptions(t, figure.NewSet(tallytest.Report(t, files), original, nil))
	}
}

func checkCaptions(t *testing.T, figures *figure.Set) {
	english := locale.Builtin("en")
	for name, f := range figures.WithPrefix("") {
		if _, isNumber := f.Number(); !isNumber {
			continue
		}
		e := figures.Explain(name)
		if c := NewCaption(english, e); c.How == "" || c.What == "" || c.What[0] == ' ' {
			t.Errorf("%s: %q", name, c)
		}
		if len(e.Tools) > 0 && e.Whole > 0 && len(e.Tools) != e.Part {
			t.Errorf("%s is %d, and lists %v", name, e.Part, e.Tools)
		}
	}
}
