package browsertest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// markup would mean something to HTML, our figures, Markdown, go-echarts, ECharts and a terminal, in that order.
const markup = `</script><img src=x onerror="window.ran=true"> {{total.read}} *stars* __f__1__f__ {a|b} {c} ` + "\x1b[31mred"

// typed returns a field's text as a TOML string.
func typed(field string) string {
	quoted, _ := json.Marshal(field + " " + markup)
	return string(quoted)
}

// shown returns a field's text as a reader must see it.
func shown(field string) string { return field + " " + strings.ReplaceAll(markup, "\x1b", "␛") }

// withMarkup puts markup into each text of Birch, which the prose, all charts and the history name.
func withMarkup(t *testing.T) site {
	const inventory = "data/servers/birch.toml"
	project := sitetest.Fixture(t)
	project.Replace(inventory, `"Birch"`, typed("Server"))
	project.Replace(inventory, "inferred = true", "") // so that the history has it
	project.Append(inventory, fmt.Sprintf(`
[[sources]]
title = %s
note  = %s

[[tools]]
name        = %s
description = %s
access      = "read"
reason      = %s
`, typed("Source"), typed("Note"), typed("Tool"), typed("Description"), typed("Reason")))
	return built(t, project)
}

// expectLiteral checks that some element shows a field's text, and that none of the markup came alive.
func (tab *Tab) expectLiteral(selector, field string) {
	tab.t.Helper()
	tab.WaitFor(texts(selector) + ".some(" + Call(`(wanted) => (text) => text.includes(wanted)`, shown(field)) + ")")
	Expect(tab, `[document.querySelectorAll("img").length, Number("ran" in window)]`, []int{0, 0})
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	s := withMarkup(t)
	root := s.onDisk()
	open := func(t *testing.T, page string) *Tab {
		tab := visit(t, root, Reader{})
		tab.Open(root + page)
		return tab
	}

	t.Run("article", func(t *testing.T) {
		tab := open(t, "en/index.html")
		tab.expectLiteral(".prose > p", "Server")
		tab.expectLiteral(".chart .name", "Server")
		Expect(tab, `JSON.parse(document.querySelector('[type="application/ld+json"]').text)["@context"]`, "https://schema.org")

		tab.drawCharts()
		for _, mark := range []string{`#chart-read-write [href$="birch.html#read"] rect`, `#chart-shares .row:has([href$="birch.html"]) circle`} {
			tab.Point(mark)
			tab.expectLiteral(strings.Fields(mark)[0]+" .tip", "Server")
		}

		const square = `.grid a[aria-label^="Tool "]`
		Expect(tab, visible(square)+"[0].ariaLabel", shown("Tool"))
		tab.Click(square)
		tab.expectLiteral(":target code", "Tool")
	})

	t.Run("server", func(t *testing.T) {
		tab := open(t, "en/servers/birch.html")
		tab.openDetails()
		tab.expectLiteral("h1", "Server")
		tab.expectLiteral(".left-out", "Tool") // no allow-list takes such a name
		tab.expectLiteral(".tools th p", "Description")
		tab.expectLiteral(".reason", "Reason")
		tab.expectLiteral(".sources li", "Source")
		tab.expectLiteral(".sources li", "Note")
	})

	t.Run("explorer", func(t *testing.T) {
		tab := open(t, "en/tools.html")
		tab.Click(searchField)
		tab.Type("</script><img description") // Without the word, the server's name would match too.
		tab.expectFound(1)
		tab.expectLiteral(namedRows+" p", "Description")
		tab.expectLiteral(namedRows+" .server", "Server")
		tab.expectLiteral(toolNames, "Tool")
		tab.Click(toolNames)
		tab.expectLiteral(":target code", "Tool")
	})

	t.Run("history", func(t *testing.T) {
		tab := open(t, "en/changes.html")
		tab.expectLiteral(".step h3", "Server")
		tab.expectLiteral("#history-birch", "Server")
		tab.expectLiteral(".changed", "Tool")
		tab.expectLiteral(".changed", "Description")
		tab.drawCharts()
		tab.Point(`#chart-history .row:has([href$="birch.html"]) circle`)
		tab.expectLiteral(".tip", "Server")
	})

	t.Run("pictures", func(t *testing.T) {
		for chart, want := range map[string]string{
			"read-write": shown("Server"), "shares": shown("Server"), "history": shown("Server"),
			"squares": shown("Tool"), "deletes": shown("Server"),
		} {
			tab := open(t, "en/charts/"+chart+".svg")
			Expect(tab, `document.querySelectorAll("parsererror, img, script").length`, 0)
			if drawn := Eval[string](tab, `document.documentElement.textContent`); !strings.Contains(drawn, want) {
				t.Errorf("%s.svg lacks %q", chart, want)
			}
		}
	})
}
