package browsertest

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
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
	first := strings.TrimSuffix(strings.Fields(figure)[0], "%")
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

// toolsInRows counts the named rows, hidden ones too, and the tools that the others stand for.
const toolsInRows = `(() => {
	const more = document.getElementById("more");
	while (!more.hidden) more.click();
	return [...document.querySelectorAll("#results > table tbody tr")].reduce((sum, row) => sum + Number(row.dataset.tools ?? 1), 0);
})()`

func TestFiguresOpenAsManyToolsAsTheySay(t *testing.T) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		tab := visit(t, root, Reader{})
		tab.Open(root + "en/index.html")
		figures := links(tab, `:is(a.figure, .chart td a)[href^="tools.html"]`)
		// The sum of the first chart is linked by its name.
		figures = append(figures, link{links(tab, "#chart-read-write .apart .name a")[0].Href, strconv.Itoa(countedTools)})

		found := map[string]int{}
		var checked []int
		for _, figure := range figures {
			if _, opened := found[figure.Href]; !opened {
				tab.Open(root + "en/" + figure.Href)
				found[figure.Href] = Eval[int](tab, toolsInRows)
				tab.expectFound(found[figure.Href])
			}
			said := number(t, figure.Text)
			if want := asPrinted(figure, found[figure.Href]); said != want {
				t.Errorf("%q leads to %s, which gives %d", figure.Text, figure.Href, want)
			}
			checked = append(checked, said)
		}
		for _, n := range []int{40, 19, 21, 48, 52, 15, 4, 6, 1} {
			if !slices.Contains(checked, n) {
				t.Errorf("no figure %d leads to the explorer", n)
			}
		}
	})
}

// asPrinted gives the figure that follows from the number of tools behind a link.
func asPrinted(figure link, tools int) int {
	share := func(tools int) int { return int(math.Round(100 * float64(tools) / countedTools)) }
	switch {
	case !strings.HasSuffix(figure.Text, "%"):
		return tools
	case strings.Contains(figure.Href, "class=write"):
		return 100 - share(countedTools-tools) // The write share is what the rounded read share leaves.
	default:
		return share(tools)
	}
}

func TestSquaresAndBarsLandOnTheirTools(t *testing.T) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		tab := visit(t, root, Reader{})
		tab.Open(root + "en/index.html")
		marks := links(tab, `:is(.grid, .marks) a[href^="servers/"]`)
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
