package figure_test

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestLookup(t *testing.T) {
	figures := figure.NewSet(tallytest.Report(t, tallytest.Sample()), &settings.Original{Tools: 8, Read: 1}, nil)
	for name, want := range map[string]string{
		"total.tools":                          "281 tools.html?server=counted",
		"Total.READ":                           "126 tools.html?class=read&server=counted",
		"total.write_share":                    "55% tools.html?class=write&server=counted",
		"total.deletes":                        "2 tools.html?deletes=any&server=counted",
		"total.checked":                        "2025-03-12",
		"all.tools":                            "285 tools.html",
		"highest.names":                        "Acme, Birch",
		"highest.read_share":                   "60% inferred",
		"lowest.ids":                           `["cedar"]`,
		"original.write_share":                 "87% quoted",
		"acme.write":                           "2 servers/acme.html#write",
		"acme.destructive":                     "1 tools.html?hint=destructive&server=acme",
		"acme.deletes.permanent.names":         "delete_task tools.html?deletes=permanent&server=acme",
		"ACME.tool.getTask.access":             "read",
		"acme.on.2025-01-05.tools":             "2 history/acme.html",
		"acme.on.2025-01-05.confirms":          "2 history/acme.html",
		"birch.read":                           "3 servers/birch.html#read inferred",
		"cedar.facts.uptime_percent":           "99% servers/cedar.html#sources quoted",
		"cedar.destructive":                    "13 tools.html?hint=destructive&server=cedar quoted",
		"cedar.on.2025-03-11.facts.seats":      "900 servers/cedar.html quoted",
		"acme.latest.tools":                    "5 history/acme.html",
		"acme.tool.getTask.basis":              "hint",
		"acme.on.2025-01-05.tools.names":       "getTask, create_task",
		"dune.groups.change.name_reads.names":  "list_locks",
		"total.deletes.permanent.server_names": "Acme",
		"total.later.deletes.permanent":        "0",
		"report.x":                             `unknown figure "report.x"; define it in data/figures.toml or data/selections.toml`,
		"dune.groups.change.disputed":          "1 servers/dune.html",
		"dune.counted":                         "false",
		"total.raed":                           `unknown figure "total.raed"; did you mean "total.read"?`,
		"amce.read":                            `unknown figure "amce.read", since there is no server "amce"; did you mean "acme"?`,
		"acme.on.2025-01-06.tools":             `unknown figure "acme.on.2025-01-06.tools", since acme has no list of "2025-01-06"; use "2025-01-05" or "2025-03-10"`,
		"cedar.deletes":                        `the data does not tell the figure "cedar.deletes"; record it there, or say in words that it is unknown`,
		"total.destructive":                    `the data does not tell the figure "total.destructive"; record it there, or say in words that it is unknown`,
	} {
		found, err := figures.Lookup(name)
		got := strings.TrimSpace(found.String() + " " + found.Href)
		if found.Inferred {
			got += " inferred"
		}
		if found.Quoted {
			got += " quoted"
		}
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestLaterDeletes(t *testing.T) {
	files := tallytest.Sample()
	files["birch/2025-04-01"] = tallytest.Inventory("Birch", "verbs", "2025-04-01",
		`tools = [{name = "get_page"}, {name = "delete_space", deletes = "permanent"}]`)
	figures := figure.NewSet(tallytest.Report(t, files), nil, nil)
	for name, want := range map[string]string{
		"total.deletes.permanent":                    "1",
		"total.later.deletes.permanent.names":        "delete_space",
		"total.later.deletes.permanent.server_names": "Birch",
		"total.later.deletes.permanent.checked":      "2025-04-01",
		"birch.latest.tools":                         "2",
	} {
		if found, err := figures.Lookup(name); err != nil || found.String() != want {
			t.Errorf("%s is %s (%v), want %s", name, found, err, want)
		}
	}
}
