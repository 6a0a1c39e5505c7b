package browsertest

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"toolcount/cmd/internal/sitetest"
	"toolcount/cmd/internal/tally"
)

// link is a link's address within a language's folder, and its text.
type link struct{ Href, Text string }

func links(tab *Tab, selector string) []link {
	tab.t.Helper()
	return Eval[[]link](tab, Call(`(selector) => [...document.querySelectorAll(selector)]
		.map((link) => ({ href: link.getAttribute("href"), text: link.textContent }))`, selector))
}

// number reads a figure as the English article prints it: "13 tools", "48%" or "eight".
func number(t *testing.T, figure string) int {
	t.Helper()
	first := strings.TrimSuffix(strings.Fields(strings.TrimPrefix(figure, "≥"))[0], "%")
	words := strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	if n := slices.Index(words, strings.ToLower(first)); n >= 0 {
		return n
	}
	n, err := strconv.Atoi(first)
	if err != nil {
		t.Fatalf("the figure %q is no number", figure)
	}
	return n
}

// showsNumber tests whether the element, or else the page, has a number in a text that is on the screen.
const showsNumber = `(number, selector) => {
	const walker = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
	const alone = new RegExp("(?<![0-9])" + number + "(?![0-9])");
	while (walker.nextNode()) {
		const { parentElement, data } = walker.currentNode;
		const { top, bottom } = parentElement.getBoundingClientRect();
		if (alone.test(data) && parentElement.checkVisibility({ visibilityProperty: true }) && top >= 0 && bottom <= innerHeight) return true;
	}
	return false;
}`

func TestEachFigureLandsOnItsNumber(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		site   func(*testing.T) site
		reader Reader
		least  int
	}{
		"fixture":                  {fixtureSite, Reader{Width: Phone}, 15},
		"release":                  {releaseSite, Reader{Width: Phone}, 50},
		"release, with no scripts": {releaseSite, Reader{Width: Phone, NoScripts: true}, 50},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := c.site(t).onDisk()
			tab := visit(t, root, c.reader)
			var figures []link
			for _, page := range []string{"index.html", "method.html"} {
				tab.Open(root + "en/" + page)
				figures = append(figures, links(tab, "a.figure[data-how], .chart td a")...)
			}
			if len(figures) < c.least {
				t.Errorf("only %d figures", len(figures))
			}
			for _, figure := range figures {
				if figure.Text == "unknown" {
					continue
				}
				said, where := strconv.Itoa(number(t, figure.Text)), "main"
				if strings.HasSuffix(figure.Text, "%") {
					said += "%"
				}
				switch {
				case strings.HasPrefix(figure.Href, "figures.html"):
					where = ":target h2"
				case strings.HasPrefix(figure.Href, "tools.html"):
					where = "#count"
				}
				// Loading the same address again would replace the page after waitForURL has seen the old one.
				if address := root + "en/" + figure.Href; address != Eval[string](tab, "location.href") {
					tab.startLoading(address)
					tab.waitForURL(address)
				}
				if !Eval[bool](tab, Call(showsNumber, said, where)) {
					t.Errorf("%q leads to %s, which does not show it", figure.Text, figure.Href)
				}
			}
		})
	}
}

func TestEachMeasureLeadsToAsManyToolsAsItCounts(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	project.Replace("data/report.toml", `["en", "de"]`, `["en"]`)
	project.Append("data/servers/cedar.toml", "\n[[tools]]\nname = \"get-export\"\nreadOnlyHint = false\n")
	var names []string
	for _, measure := range tally.Measures {
		// No filter goes by the name rule alone, and the fixture does not record every server's hints.
		if measure.Name != "" && measure.Name != "by_name.read" && measure.Known == nil {
			names = append(names, "all."+measure.Name)
		}
	}
	names = append(names, "cedar.destructive", "cedar.destructive.declared", "cedar.idempotent", "cedar.open_world", "birch.allowed")
	project.Write("content/en/article.md", "+++\ntitle = \"Measures\"\ndescription = \"Every measure.\"\n+++\n\n{{"+strings.Join(names, "}}, {{")+"}}\n")
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/index.html")
	figures := links(tab, "a.figure[data-how]")
	if len(figures) != len(names) {
		t.Fatalf("%d figures for %d names", len(figures), len(names))
	}
	for i, figure := range figures {
		tab.Open(root + "en/" + figure.Href)
		found := Eval[string](tab, text("#count > :first-child"))
		if !slices.Contains(strings.Fields(found), figure.Text) {
			t.Errorf("%s is %s, but %s says %q", names[i], figure.Text, figure.Href, found)
		}
	}
}

const readShare = `a.figure[data-how^="48%"]`

func expectPopover(tab *Tab) {
	tab.t.Helper()
	Expect(tab, texts("#figure-popover > *"), []string{
		"48% = 19 of the 40 counted tools", "Tools that only read · the counted servers",
		"Counted, with inferred or quoted parts · Data as of 10 March to 12 March 2026", "Show the tools",
	})
}

func TestAFigureExplainsItselfToMouseAndKeyboard(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/index.html")
	tab.Point(readShare)
	expectPopover(tab)
	tab.Type(kb.Escape)
	Expect(tab, count("#figure-popover"), 0)
	tab.Point("h1")
	tab.Run(Call(`(selector) => document.querySelector(selector).focus()`, readShare))
	expectPopover(tab)
	tab.Type(kb.Enter)
	tab.waitForURL(root + "en/tools.html?class=read&server=counted")
}

func TestTheFirstTapOnAFigureExplainsIt(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{Width: Phone, Touch: true})
	tab.Open(root + "en/index.html")
	tab.Tap(readShare)
	expectPopover(tab)
	Expect(tab, `(({ left, right }) => left >= 0 && right <= innerWidth)(document.getElementById("figure-popover").getBoundingClientRect())`, true)
	tab.Tap("h1")
	Expect(tab, count("#figure-popover"), 0)

	tab.Tap(".by-server abbr.mark")
	tab.WaitFor(text("#figure-popover") + `.startsWith("* Inferred: worked out from other sources")`)
	tab.Tap(`a.figure[data-how^="55%"] + abbr.mark`)
	tab.WaitFor(text("#figure-popover .aside") + `.includes("| * Inferred: worked out from other sources")`)

	tab.Tap(readShare)
	tab.Tap("#figure-popover a")
	tab.waitForURL(root + "en/tools.html?class=read&server=counted")
}

func TestSquaresAndBarsLandOnTheirTools(t *testing.T) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		tab := visit(t, root, Reader{})
		tab.Open(root + "en/index.html")
		marks := links(tab, `:is(.grid, #chart-read-write .marks) a[href^="servers/"]`)
		if want := countedTools + 8; len(marks) != want {
			t.Errorf("%d squares and bars lead to a server, want %d", len(marks), want)
		}
		tab.Click(`.grid a[aria-label="deleteTicket"]`)
		Expect(tab, text(":target code"), "deleteTicket")

		anchors := map[string][]string{}
		for _, mark := range marks {
			page, anchor, _ := strings.Cut(mark.Href, "#")
			anchors[page] = append(anchors[page], anchor)
		}
		for page, wanted := range anchors {
			tab.Open(root + "en/" + page)
			Expect(tab, Call(`(ids) => ids.filter((id) => !document.getElementById(id)?.checkVisibility())`, wanted), []string{})
		}
	})
}
