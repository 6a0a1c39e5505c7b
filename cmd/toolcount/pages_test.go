package main

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"image/png"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestServerPages(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Build()
	page := func(id string) string { return readable(p.Read("site/en/servers/" + id + ".html")) }
	contains(t, page("acme"), "50% 5 tools only read 50% 5 tools write 10 tools", "A second method disagrees on one tool",
		"getAuditLog counts as a write. By its name, it only reads.", "from the vendor")
	sitetest.LacksLabel(t, page("acme"), "server.hints", "server.incomplete")
	contains(t, page("birch"), "As of about 10 March 2026 (inferred).", "2 tools whose names are not known", "“search” in the name")
	contains(t, page("dune"), "5 tools whose names are not known", "destructive (declared or default) 4", "How many tools delete is not known.",
		"We know of no named tool that we can put on the list.")
	contains(t, page("elm"), "Not part of the headline total.", "get_note Reads a note only reads by the server’s hint yes no yes no")
	contains(t, readable(p.Read("site/en/charts/deletes.svg")), "Dune† trash, number unknown", "Cedar 1 not checked")
}

func TestPagesOfALargeReport(t *testing.T) {
	sitetest.Slow(t)
	t.Parallel()
	p := englishOnly(t)
	p.AddServers(50, 40)
	p.Build()
	contains(t, p.Read("site/en/index.html"), "more servers are not drawn.", "Synthetic 0049")
	contains(t, p.Read("site/en/tools.html"), "Search needs scripts", `<a href="servers.html">The servers</a> · <a href="../data/tools.csv"`)
	contains(t, p.Read("site/en/method.html"), "Synthetic 0049")
}

func TestHistoryTellsOnlyWhatIsKnown(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Replace("data/servers/birch.toml", "inferred = true", "")
	p.Build()
	page := readable(p.Read("site/en/history/birch.html"))
	contains(t, page,
		"First seen on 10 March 2026: new delete_page",
		"three tools have no names, so we cannot tell which of the newly named tools are new.",
		"First seen on 1 April 2026: newly named move_page",
		"Our method changed here")
	lacks(t, page, "new move_page")
	sitetest.LacksLabel(t, page, "change.hint", "change.reclassified", "change.recounted")
}

func TestKindsOfChange(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	before := strings.Replace(fern, "10-28", "10-01", 1)
	p.Write("data/snapshots/fern/2026-10-01.toml", before+
		tool("flips", "readOnlyHint = true")+tool("gone")+tool("hardens", "destructiveHint = false")+tool("overruled")+tool("same"))
	p.Write("data/snapshots/fern/2026-09-01.toml", strings.NewReplacer("10-01", "09-01", "annotations", "verbs").Replace(before)+
		tool("flips", `description = "Creates it"`))
	p.Write("data/servers/fern.toml", fern+
		tool("add_x")+tool("a_read", "readOnlyHint = true")+tool("flips", "readOnlyHint = false")+tool("hardens", "destructiveHint = true")+
		tool("overruled", `access = "read"`, `reason = "Harmless."`)+tool("same", "readOnlyHint = false")+tool("delete_x"))
	p.Build()
	contains(t, readable(p.Read("site/en/history/fern.html")),
		"new delete_x writes deletes (not checked) new add_x writes reclassified by the vendor flips writes "+
			"hint changed hardens destructiveHint → yes new a_read only reads Named only in the earlier list: removed gone writes",
		"reclassified by us flips only reads")
}

func TestDownloads(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/servers/fern.toml", fern+tool("=1+1", `description = "@SUM(A1), \"größer\"\nnext"`))
	p.Build()

	text, hasBOM := strings.CutPrefix(p.Read("site/data/tools.csv"), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !hasBOM {
		t.Fatal(err, hasBOM)
	}
	var records []map[string]any
	if err := json.Unmarshal([]byte(p.Read("site/data/tools.json")), &records); err != nil || len(records) != len(rows)-1 {
		t.Fatal(err, len(records), len(rows))
	}
	var inCSV, inJSON [3]int // tools, reads, unlisted
	for i, record := range records {
		cells := map[string]string{}
		for column, name := range rows[0] {
			cells[name] = rows[i+1][column]
		}
		for n, holds := range [][2]bool{
			{true, true}, {cells["access"] == "read", record["access"] == "read"}, {cells["unlisted"] == "true", record["unlisted"] == true},
		} {
			if holds[0] && cells["counted"] == "true" {
				inCSV[n]++
			}
			if holds[1] && record["counted"] == true {
				inJSON[n]++
			}
		}
	}
	if want := [3]int{40, 19, 15}; inCSV != want || inJSON != want {
		t.Errorf("the CSV adds up to %v and the JSON to %v", inCSV, inJSON)
	}
	contains(t, strings.Join(rows[len(rows)-1], "|"), "|'=1+1|", "|'@SUM(A1), \"größer\"\nnext|")
	if last := records[len(records)-1]; last["name"] != "=1+1" {
		t.Errorf("the JSON has %v", last)
	}
	contains(t, strings.Join(strings.Fields(p.Read("site/data/summary.json")), " "),
		`"total": { "tools": 40, "read": 19, "write": 21, "read_percent": 48, "write_percent": 52 }`,
		`"id": "dune", "name": "Dune", "counted": true,`, `"read_percent": 42, "write_percent": 58, "unlisted": 12, "categories": [] }`)
}

func TestSharing(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Build()
	site := p.Files("site")
	lacks(t, site["de/index.html"], "canonical", "og:image", `rel="alternate"`, "publisher", "licen")
	sitetest.LacksLabel(t, readable(site["en/index.html"]), "footer.publisher", "footer.licence")
	if _, faked := site["sitemap.xml"]; faked {
		t.Error("there is a sitemap with no base URL")
	}

	p.Replace("data/report.toml", "[original]", "publisher = \"Your newsroom\"\ncontact = \"desk@example.org\"\n[original]")
	for _, code := range languages {
		p.Write("content/"+code+"/corrections.md", "Erratum.")
	}
	p.Build("-strict=false", "-base-url", "http://localhost/report")
	site = p.Files("site")
	contains(t, site["de/servers/acme.html"],
		`<link rel="canonical" href="http://localhost/report/de/servers/acme.html">`,
		`hreflang="en" href="http://localhost/report/en/servers/acme.html"`,
		`hreflang="x-default" href="http://localhost/report/en/servers/acme.html"`,
		`property="og:image" content="http://localhost/report/de/card.png"`)
	contains(t, site["en/index.html"], `"@type":"Article"`, `"@type":"Dataset"`, `"publisher":`, `"contentUrl":"http://localhost/report/data/tools.csv"`,
		"Publisher: Your newsroom", `href="mailto:desk@example.org"`, `<h2 id="corrections">Corrections<`, "Erratum.")
	contains(t, site["404.html"], `href="/report/de/index.html"`)
	if pages := strings.Count(site["sitemap.xml"], "<loc>http://localhost/report/"); pages != 1+2*(7+5+1) {
		t.Errorf("the sitemap has %d pages", pages)
	}
	for name, text := range site {
		if strings.HasSuffix(name, ".svg") || strings.HasSuffix(name, ".xml") {
			if err := xml.Unmarshal([]byte(text), new(struct{})); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	contains(t, readable(site["en/charts/read-write.svg"]), "About half of the tools write", "the original count")
	for _, code := range languages {
		if size, err := png.DecodeConfig(strings.NewReader(site[code+"/card.png"])); err != nil || size.Width != 1200 || size.Height != 630 {
			t.Errorf("the card of %s: %v, %v", code, size, err)
		}
	}
}

func TestAProjectOverridesTheThemeFileByFile(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("templates/_head.html", `{{define "head"}}<link rel="stylesheet" href="{{.Root}}own.css">{{end}}`)
	p.Write("static/own.css", "p {}")
	p.Write("static/icon.svg", "<svg/>")
	p.Write("static/.nojekyll", "")
	p.Build("-strict")
	site := p.Files("site")
	contains(t, site["en/servers/acme.html"], `href="../../own.css"`)
	if _, hosted := site[".nojekyll"]; !hosted || site["icon.svg"] != "<svg/>" || site["css/page.css"] == "" {
		t.Error("the static files were not laid over the built-in ones")
	}
}

func TestANotesHeadingTakesNoAnchorOfItsPage(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("content/en/servers/acme.md", "## Writing {#write}\n\nText.")
	p.Build("-strict")
	contains(t, p.Read("site/en/servers/acme.html"), `<h2 id="note-write">Writing<a class="heading-link" href="#note-write"`)
}

func TestAServerWithOneToolIsSingular(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/servers/fern.toml", fern+tool("poke"))
	p.Build()
	page := readable(p.Read("site/en/servers/fern.html"))
	contains(t, p.Read("site/en/servers/fern.html"), `content="Fern: its one tool writes"`)
	contains(t, page, "1 tool writes")
	lacks(t, page, "1 tools")
}
