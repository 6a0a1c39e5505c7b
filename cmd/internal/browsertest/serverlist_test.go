package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestServersSortAndFilter(t *testing.T) {
	t.Parallel()
	project := inFourLanguages(t)
	for _, file := range []string{"data/servers/cedar.toml", "data/servers/elm.toml"} {
		project.Write(file, "categories = [\"notes\"]\n"+project.Read(file))
	}
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	names, sorted := text("#server-list tbody th a"), `[...document.querySelectorAll("[aria-sort]")].map((th) => th.dataset.sort + " " + th.ariaSort).join()`
	tab.Open(root + "en/servers.html")
	Expect(tab, names, "Dune | Acme | Birch | Cedar | Elm")

	tab.Click("[data-sort=name] button")
	Expect(tab, names, "Acme | Birch | Cedar | Dune | Elm")
	tab.Type(" ")
	Expect(tab, names, "Elm | Dune | Cedar | Birch | Acme")
	Expect(tab, sorted, "name descending")
	tab.Click("input[name=q]")
	tab.Type("C")
	tab.Reload()
	Expect(tab, "location.search", "?q=C&sort=name-desc")
	Expect(tab, names, "Cedar | Birch | Acme")
	Expect(tab, text("[role=status]"), "Servers shown: 3 of 5.")

	for _, order := range []string{"deletes", "deletes-desc"} {
		tab.Open(root + "en/servers.html?category=none&sort=" + order)
		Expect(tab, text("#server-list tbody tr:last-child th a"), "Dune") // its number is unknown
		Expect(tab, text("[role=status]")+`.includes("category=none")`, true)
	}

	tab.Open(root + "en/servers/elm.html")
	tab.Click(".kicker a")
	Expect(tab, names, "Cedar | Elm")

	// The other columns leave room for the names, on either side of the change of layout.
	tab.Open(root + "de/servers.html")
	for _, width := range []int64{1000, 1090} {
		tab.do(chromedp.EmulateViewport(width, 640))
		Expect(tab, `document.querySelector("#server-list th").offsetWidth >= 140`, true)
	}

	tab.do(chromedp.EmulateViewport(Phone, 640))
	for _, language := range []string{"en", "de", "es", "fr"} {
		tab.Open(root + language + "/servers.html")
		Expect(tab, "new Set("+visible(".pages a")+".map((a) => a.offsetTop)).size", 1)
	}
}

func TestServersSortAndFilterAcrossSections(t *testing.T) {
	t.Parallel()
	project := inFourLanguages(t)
	project.AddServers(60, 2)
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	tab.do(chromedp.EmulateViewport(Phone, 640))
	names := `[...document.querySelectorAll("#server-list tbody:not([hidden]) tr:not([hidden]) th a")].map((a) => a.textContent)`
	tab.Open(root + "en/servers.html?sort=name-desc")
	Expect(tab, `[...document.getElementById("server-list").tBodies].map(({ rows }) => rows.length).join()`, "25,25,15")
	Expect(tab, names+".slice(-5).join()", "Elm,Dune,Cedar,Birch,Acme")
	tab.Click("input[name=q]")
	tab.Type("acme")
	Expect(tab, names+".join()", "Acme")
	Expect(tab, `document.querySelector("#server-list tbody:last-child").offsetHeight < 100`, true)
}

func TestServersKeepTheReadersPlace(t *testing.T) {
	t.Parallel()
	project := inFourLanguages(t)
	project.AddServers(150, 2)
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	row := `document.querySelectorAll("#server-list tbody tr")[110]`
	for _, width := range []int64{Phone, 1280} {
		tab.do(chromedp.EmulateViewport(width, 640))
		tab.Open(root + "en/servers.html?sort=name-desc")
		tab.Run(row + `.scrollIntoView({ block: "center" })`)
		tab.WaitFor(`scrollY > 0 && history.state?.top <= 0`)
		inPlace := "Math.abs(" + row + ".getBoundingClientRect().top - 320) < 120"
		tab.Reload()
		tab.WaitFor(inPlace)
		tab.Open(root + "en/tools.html")
		tab.Back()
		tab.WaitFor(`document.getElementById("server-list") !== null && ` + inPlace)

		tab.Run(`document.querySelector("[data-sort=tools] button").click()`)
		tab.WaitFor(`document.getElementById("server-list").getBoundingClientRect().top >= 0`)
	}
}

func TestServersShareTheExplorersSearchAndSortByExactShares(t *testing.T) {
	t.Parallel()
	project := inFourLanguages(t)
	// Both shares print as 33%, and the higher one has fewer writes.
	for id, server := range map[string]struct {
		name          string
		reads, writes int
	}{"deli-one": {"McDonald’s Straßen Smørrebrød", 2, 1}, "deli-two": {"Bakery", 27, 13}} {
		var file strings.Builder
		fmt.Fprintf(&file, `name = %q
method = "verbs"
counted = false
incomplete = true
checked = 2026-03-01
sources = [{ title = "A catalogue", kind = "third-party" }]
`, server.name)
		for i := range server.reads {
			fmt.Fprintf(&file, "[[tools]]\nname = \"get_item_%d\"\n", i)
		}
		for i := range server.writes {
			fmt.Fprintf(&file, "[[tools]]\nname = \"delete_item_%d\"\n", i)
		}
		project.Write("data/servers/"+id+".toml", file.String())
	}
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	ids := `[...document.querySelectorAll("tr[data-id]:not([hidden])")].map((row) => row.dataset.id).join()`
	for _, query := range []string{"mcdonald's", "strassen", "smorrebrod", "SMØRREBRØD", "deli-one"} {
		tab.Open(root + "en/servers.html?q=" + query)
		Expect(tab, ids, "deli-one")
		tab.Open(root + "en/tools.html?q=" + query)
		Expect(tab, text("#count b"), "3 tools:")
	}
	tab.Open(root + "en/servers.html?q=deli&sort=share-desc")
	Expect(tab, ids, "deli-one,deli-two")
	Expect(tab, `document.querySelector("[data-id=deli-two]").cells[3].textContent`, "≥\u00a013")
}
