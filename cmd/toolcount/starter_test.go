package main

import (
	"fmt"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/sitetest"
)

func starter(t *testing.T, language string) *sitetest.Project {
	p := sitetest.Fixture(t)
	p.Remove("*")
	exits(t, execute(t, initCommand, "-empty", "-lang", language, p.Root), cli.Done)
	return p
}

const (
	noServer  = "No server is on record yet"
	compare   = "How do the servers compare?"
	largest   = "the largest share of reads"
	sameShare = "the same share of reads"
)

// starterSteps add one server after another, each with what the English article then says, and what it must not.
// A phrase that one step omits another says, so that new wording cannot leave a check idle.
var starterSteps = []struct{ server, says, omits string }{
	{"", noServer, "0 tools"},
	{"counted = false\nunlisted = {read = 1}", "import it with -counted", compare},
	{"tools = [{name = 'get_jar'}, {name = 'add_jar'}]", "covers one server, S2, with 2 tools. Of these, 1 (50%) only reads and 1 (50%) writes.", largest},
	{"tools = [{name = 'get_lid'}, {name = 'delete_lid'}]", "all have " + sameShare + ": 50%", largest},
	{"tools = [{name = 'get_cup'}]", "S4 has " + largest + ", at 100%", sameShare},
	{"", compare, noServer},
}

func TestTheStarterHoldsForAnyDataInEachLanguage(t *testing.T) {
	t.Parallel()
	for _, language := range locale.BuiltinLanguages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			p := starter(t, language)
			for i, step := range starterSteps {
				if step.server != "" {
					p.Write(fmt.Sprintf("data/servers/s%d.toml", i), fmt.Sprintf("name = 'S%d'\nmethod = 'verbs'\nchecked = 2026-03-10\n%s", i, step.server))
				}
				p.Build("-strict")
				if text := readable(p.Read("site/" + language + "/index.html")); language == "en" {
					contains(t, text, step.says)
					lacks(t, text, step.omits)
				}
			}
		})
	}
}

func TestTheStartersTranslateEachOther(t *testing.T) {
	t.Parallel()
	p := starter(t, "en")
	for _, language := range []string{"de", "es", "fr"} {
		for name, text := range starter(t, language).Files("content") {
			p.Write("content/"+name, text)
		}
	}
	p.Replace("data/report.toml", `["en"]`, `["en", "de", "es", "fr"]`)
	p.Run(translationsCommand, "-accept", "all")
	clean(t, p)
}
