package figure_test

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestACaptionHasTheBaseAndTheSourceThatAreMeant(t *testing.T) {
	t.Parallel()
	files := tallytest.Sample()
	files["birch"] += `
	facts = {capture_size = 7, seats = 9}
	sources = [{title = "Docs", kind = "vendor"}, {id = "capture", title = "A capture", kind = "capture", date = 2025-02-02}]`
	files["birch/2025-04-01"] = tallytest.Inventory("Birch", "verbs", "2025-04-01", `sources = [{title = "Later", kind = "capture"}]
	tools = [{name = "get_page", readOnlyHint = true}, {name = "delete_space", deletes = "permanent"}]`)
	figures := figure.NewSet(tallytest.Report(t, files), nil, nil)
	for name, want := range map[string]string{
		"dune.groups.change.name_reads": "1 of 3 tools |",
		"total.spread":                  "16 = 60%* − 44%† |",
		"total.distance":                "10 = 60%* − 50% |",
		"birch.facts.capture_size":      "7 | Quoted from a source · third-party capture · Data as of 2 February 2025",
		"birch.facts.seats":             "9 (Birch) | Recorded by the editors",
		"birch.on.2025-04-01.confirms":  "1 | Counted · third-party capture · Data as of 1 April 2025",
		"total.later.deletes.permanent": "1 (Birch) | Counted · third-party capture · Data as of 1 April 2025",
	} {
		c := article.NewCaption(locale.Builtin("en"), figures.Explain(name))
		if got := strings.ReplaceAll(c.How+" | "+c.Status, "\u00a0", " "); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestOnlyWhatASourceAddsToIsQuoted(t *testing.T) {
	files := map[string]string{"fern": tallytest.Inventory("Fern", "verbs", "2025-04-01",
		"unlisted = {read = 3, write = 4}\ntools = [{name = \"delete_jar\"}]")}
	figures := figure.NewSet(tallytest.Report(t, files), nil, nil)
	if !figures.Explain("fern.write").HasUncountedParts || figures.Explain("fern.unlisted").HasUncountedParts {
		t.Error("the writes are partly counted, and the unlisted tools not at all")
	}
	for name, want := range map[string]string{
		"fern.tools": "8†", "fern.write": "5†", "fern.read_share": "38%†", "fern.unlisted": "7†", "lowest.read_share": "38%†",
		"fern.named": "1", "fern.named.write": "1", "fern.deletes": "1", "fern.by_verbs": "1",
	} {
		if found, err := figures.Lookup(name); err != nil || found.String()+found.Mark() != want {
			t.Errorf("%s is %s%s (%v), want %s", name, found, found.Mark(), err, want)
		}
	}
}

func TestACaptionDoesWithoutTheIDOfAVendorsGroup(t *testing.T) {
	t.Parallel()
	figures := figure.NewSet(tallytest.Report(t, tallytest.Sample()), nil, nil)
	for _, code := range []string{"en", "de", "fr", "es"} {
		for _, name := range []string{"dune.groups.change", "dune.groups.change.disputed", "dune.groups.change.name_reads"} {
			what := article.NewCaption(locale.Builtin(code), figures.Explain(name)).What
			if strings.Contains(what, "change") || !strings.HasSuffix(what, " · Dune") {
				t.Errorf("%s in %s: %q", name, code, what)
			}
		}
	}
}

func TestOnlyAFactThatNamesItsSourceIsCalledQuoted(t *testing.T) {
	t.Parallel()
	figures := figure.NewSet(tallytest.Report(t, tallytest.Files{"fern": tallytest.Unlisted("Fern", 1, 1) + `
	facts = {tokens = 900, docs_seats = 5, run_seconds = 2}
	sources = [{id = "docs", title = "Docs", kind = "vendor"}, {id = "run", title = "Our run", kind = "` + string(inventory.OwnImport) + `"}]`,
	}), nil, nil)
	for name, want := range map[string]string{
		"fern.facts.tokens": "recorded", "fern.latest.facts.tokens": "recorded", "total.facts.tokens": "recorded",
		"total.median.facts.tokens": "recorded", "fern.facts.run_seconds": "recorded Our run", "fern.facts.docs_seats": "quoted Docs",
	} {
		e := figures.Explain(name)
		words := []string{e.Status()}
		for _, source := range e.Sources {
			words = append(words, source.Title)
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
