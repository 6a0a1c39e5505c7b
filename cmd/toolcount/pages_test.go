package main

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"image/png"
	"regexp"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestServerPages(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Build()
	page := func(id string) string { return readable(p.Read("site/en/servers/" + id + ".html")) }
	contains(t, page("jira"), "28 of 52 tools only read (54%)", "A second method disagrees on three tools",
		"getJiraScreen counts as a write. By its name, it only reads.", "third-party transcription", "hints not recorded", "destructive unknown")
	contains(t, page("notion"), "As of about 28 October 2026 (inferred).", "2 tools whose names are not known", "“fetch” in the name")
	contains(t, page("done"), "36 tools whose names are not known", "destructive 13", "How many tools delete is not known.",
		"We know of no named tool that only reads beyond doubt.")
	contains(t, page("monday"), "Not part of the headline total.", "get_form Reads a form only reads by the server’s hint yes no no (default) no")
}

func TestUnknownIsNotDrawnAsZero(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Build()
	want := "Jira,3,0,0,\r\nNotion*,0,2,1,\r\nClickUp*,0,0,2,16 (on 14 November)\r\nDone,,,,13\r\n"
	contains(t, p.Read("site/en/charts/deletes.csv"), want)
	contains(t, readable(p.Read("site/en/charts/deletes.svg")), "Done trash, number unknown", "Jira not recorded")
}

func TestAChartOfManyServersLeavesTheRestToItsTable(t *testing.T) {
	p := sitetest.Shipped(t)
	p.AddServers(50, 40)
	p.Build()
	chart := regexp.MustCompile(`(?s)id="chart-shares".*?</figure>`).FindString(p.Read("site/en/index.html"))
	if dots, rows := strings.Count(chart, "<circle"), strings.Count(chart, `<th scope="row">`); dots != 36 || rows != 57 {
		t.Errorf("%d dots and %d rows", dots, rows)
	}
	contains(t, chart, "21 more servers are in the table.")
	contains(t, p.Read("site/en/tools.html"), "too many tools for one table", `href="servers/synthetic-0049.html"`)
	contains(t, p.Read("site/en/method.html"), "Synthetic 0049")
}

func TestShippedHistory(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Build()
	page := readable(p.Read("site/en/changes.html"))
	contains(t, page,
		"First seen on 14 November 2026: new clickup_delete_chat_message",
		"four tools have no names, so we cannot tell which of the newly named tools are new. First seen on 5 November 2026: newly named notion-create-suggested-edit",
		"Our method changed here")
	lacks(t, page, "hint changed", "reclassified", "new notion-view-version")
}

func TestKindsOfChange(t *testing.T) {
	p := sitetest.Shipped(t)
	before := strings.Replace(acme, "10-28", "10-01", 1)
	p.Write("data/snapshots/acme/2026-10-01.toml", before+
		tool("flips", "readOnlyHint = true")+tool("gone")+tool("hardens", "destructiveHint = false")+tool("overruled")+tool("same"))
	p.Write("data/snapshots/acme/2026-09-01.toml", strings.NewReplacer("10-01", "09-01", "annotations", "verbs").Replace(before)+
		tool("flips", `description = "Creates it"`))
	p.Write("data/servers/acme.toml", acme+
		tool("add_x")+tool("a_read", "readOnlyHint = true")+tool("flips", "readOnlyHint = false")+tool("hardens", "destructiveHint = true")+
		tool("overruled", `access = "read"`, `reason = "Harmless."`)+tool("same", "readOnlyHint = false")+tool("delete_x"))
	p.Build()
	_, history, _ := strings.Cut(p.Read("site/en/changes.html"), `id="history-acme"`)
	contains(t, readable(history),
		"new delete_x writes deletes new add_x writes reclassified by the vendor flips writes new a_read only reads "+
			"hint changed hardens destructiveHint → yes removed gone writes Sources",
		"reclassified by us flips only reads")
}

func TestDownloads(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Write("data/servers/acme.toml", acme+tool("=1+1", `description = "@SUM(A1), \"größer\"\nnext"`))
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
	if want := [3]int{271, 129, 90}; inCSV != want || inJSON != want {
		t.Errorf("the CSV adds up to %v and the JSON to %v", inCSV, inJSON)
	}
	contains(t, strings.Join(rows[1], "|"), "|'=1+1|", "|'@SUM(A1), \"größer\"\nnext|")
	if records[0]["name"] != "=1+1" {
		t.Errorf("the JSON has %v", records[0])
	}
	contains(t, strings.Join(strings.Fields(p.Read("site/data/summary.json")), " "),
		`"total": { "tools": 271, "read": 129, "write": 142, "read_percent": 48, "write_percent": 52 }`,
		`"id": "done", "name": "Done", "counted": true,`, `"read_percent": 42, "write_percent": 58, "unlisted": 86 }`)
}

func TestSharing(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Build()
	site := p.Files("site")
	lacks(t, site["fr/index.html"], "canonical", "og:image", `rel="alternate"`, "publisher", "licen")
	if _, faked := site["sitemap.xml"]; faked {
		t.Error("there is a sitemap with no base URL")
	}

	p.Replace("data/report.toml", "# publisher", "publisher")
	p.Replace("data/report.toml", "# contact", "contact")
	for _, code := range languages {
		p.Write("content/"+code+"/corrections.md", "Erratum.")
	}
	p.Build("-base-url", "http://localhost/report")
	site = p.Files("site")
	contains(t, site["fr/servers/jira.html"],
		`<link rel="canonical" href="http://localhost/report/fr/servers/jira.html">`,
		`hreflang="es" href="http://localhost/report/es/servers/jira.html"`,
		`hreflang="x-default" href="http://localhost/report/de/servers/jira.html"`,
		`property="og:image" content="http://localhost/report/fr/card.png"`)
	contains(t, site["en/index.html"], `"@type":"Article"`, `"@type":"Dataset"`, `"contentUrl":"http://localhost/report/data/tools.csv"`,
		"Publisher: Your newsroom", `href="mailto:desk@example.org"`, `<h2 id="corrections">Corrections</h2>`, "Erratum.")
	contains(t, site["404.html"], `href="/report/es/index.html"`)
	if pages := strings.Count(site["sitemap.xml"], "<loc>http://localhost/report/"); pages != 1+4*(4+7) {
		t.Errorf("the sitemap has %d pages", pages)
	}
	for name, text := range site {
		if strings.HasSuffix(name, ".svg") || strings.HasSuffix(name, ".xml") {
			if err := xml.Unmarshal([]byte(text), new(struct{})); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	contains(t, readable(site["en/charts/read-write.svg"]), "On every server, about half the tools write", "Source: the original count")
	for _, code := range languages {
		if size, err := png.DecodeConfig(strings.NewReader(site[code+"/card.png"])); err != nil || size.Width != 1200 || size.Height != 630 {
			t.Errorf("the card of %s: %v, %v", code, size, err)
		}
	}
}

func TestAProjectOverridesTheThemeFileByFile(t *testing.T) {
	p := germanOnly(t)
	p.Write("templates/_head.html", `{{define "head"}}<link rel="stylesheet" href="{{.Root}}own.css">{{end}}`)
	p.Write("static/own.css", "p {}")
	p.Write("static/icon.svg", "<svg/>")
	p.Write("static/.nojekyll", "")
	p.Build("-strict")
	site := p.Files("site")
	contains(t, site["de/servers/jira.html"], `href="../../own.css"`)
	if _, hosted := site[".nojekyll"]; !hosted || site["icon.svg"] != "<svg/>" || site["css/page.css"] == "" {
		t.Error("the static files were not laid over the built-in ones")
	}
}

func TestANotesHeadingTakesNoAnchorOfItsPage(t *testing.T) {
	p := germanOnly(t)
	p.Write("content/de/servers/jira.md", "## Schreiben {#write}\n\nText.")
	p.Build("-strict")
	contains(t, p.Read("site/de/servers/jira.html"), `<h2 id="note-write">Schreiben</h2>`)
}

func TestAServerWithOneToolIsSingular(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Write("data/servers/acme.toml", acme+tool("poke"))
	p.Build()
	page := readable(p.Read("site/en/servers/acme.html"))
	contains(t, page, "Acme: its one tool writes", "1 tool writes")
	lacks(t, page, "1 tools")
}
