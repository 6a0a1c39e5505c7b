package main

import (
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// withCategories puts acme, birch and elm in "office", and acme and cedar in "developer-tools".
func withCategories(t *testing.T, selections string) *sitetest.Project {
	p := englishOnly(t)
	for id, categories := range map[string]string{"acme": `"Office", "Developer tools"`, "birch": `"office"`, "cedar": `"developer-tools"`, "elm": `"office", "other"`} {
		name := "data/servers/" + id + ".toml"
		p.Write(name, "categories = ["+categories+"]\n"+p.Read(name))
	}
	p.Write("data/selections.toml", selections)
	return p
}

func TestCategoriesAndSelectionsHaveAGroupsFigures(t *testing.T) {
	t.Parallel()
	expectFigures(t, withCategories(t, `
[biggest]
by  = "write"
top = 2
[large]
where = 'tools >= total.median.tools and not inferred'
[office]
of    = "all"
where = '"office" in categories'
by    = "read_share"
[best]
of  = "report.office"
by  = "read"
top = 1
[deleting]
where = "deletes > 0"
`), map[string]string{
		"total.category.office.tools": "21", "all.category.office.servers": "3", "total.category.other.servers": "0",
		"total.category.developer-tools.names": "Acme, Cedar", "total.categories": "2",
		"total.median.tools": "11", "total.median.read_share": "47%", "total.median.write_share": "53%", "all.median.tools": "10",
		"total.category.other.median.tools": "unknown",

		"report.biggest.names": "Dune, Acme, Birch", "report.biggest.write": "17", // Acme and Birch tie
		"report.biggest.category.office.names": "Acme, Birch",
		"report.large.names":                   "Dune",
		"report.office.names":                  "Elm, Birch, Acme", "report.best.names": "Birch",
		"report.deleting.ids": `["acme", "birch", "cedar"]`,
	})
}

func TestHasGuardsASelectionAsItDoesAClaim(t *testing.T) {
	t.Parallel()
	p := withCategories(t, "[reading]\nof = \"all\"\nwhere = 'has(tool.get_fern) and tool.get_fern.access == \"read\"'\n")
	p.Write(fernPath, fern+tool("get_fern", "readOnlyHint = true"))
	expectFigures(t, p, map[string]string{"report.reading.ids": `["fern"]`})
}

func TestASelectionSaysWhatItDidNotDecide(t *testing.T) {
	t.Parallel()
	p := withCategories(t, "[biggest]\nby = \"write\"\ntop = 2\n[deleting]\nby = \"deletes\"\n")
	contains(t, p.Build("-strict=false").Stderr,
		`data/selections.toml:3: notice: the selection "biggest" has 3 servers and not 2, since these tie at 5: acme, birch`,
		`data/selections.toml:5: warning: the selection "deleting" leaves out the servers for which the data does not tell "deletes": dune`)
}

func TestGroupsExplainThemselvesAndLeadToTheirTools(t *testing.T) {
	t.Parallel()
	p := withCategories(t, "[biggest]\nwhere = \"tools >= 10\"\nby = \"write\"\ntop = 1\n")
	p.Write("content/en/strings.toml", "[category]\noffice = \"Office work\"\nother = \"The rest\"\nofice = \"Typo\"\n")
	p.Append("data/claims.toml", "office_reads = 'total.category.office.read_share > report.biggest.read_share'\n")
	p.Append("content/en/article.md", "\n{{claim office_reads}}{{total.category.office.name}}: {{total.category.office.write}}, {{report.biggest.write}}, {{all.category.other.name}}.\n")
	contains(t, p.Build("-strict").Stderr, `strings.toml:4: notice: no page shows this label: unknown category "ofice"; did you mean "office"?`)
	article := p.Read("site/en/index.html")
	contains(t, readable(article), "Office work: 10, 7, The rest.")
	contains(t, article, "the counted servers in the category “Office work”", "1 selected server",
		"tools.html?class=write&amp;server=total.category.office", "tools.html?class=write&amp;server=report.biggest")
	contains(t, p.Read("site/en/tools.html"), `<option value="all.category.office" data-category="Office work">category: Office work<`, `<option value="report.biggest" hidden>`)
	contains(t, p.Read("site/js/explorer-index.js"), `"sets":["dune","counted","report.biggest"]`)
}

func TestALongListOfNamesIsCut(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.AddServers(14, 2)
	p.Append("content/en/article.md", "\nBesides: {{uncounted.names}}.\n")
	p.Build()
	contains(t, p.Read("site/en/index.html"), ` and <a class="figure" href="tools.html?server=uncounted">8 more</a>.`)
}

func TestAFaultyGroupIsOneErrorAtItsLine(t *testing.T) {
	t.Parallel()
	for selection, message := range map[string]string{
		`where = "tools >= 1000"`:      `selections.toml:1: the selection "some" has no server`,
		`where = "tols >= 10"`:         `selections.toml:2: selection "some": the server birch has no figure "tols"; did you mean "tools"?`,
		`where = "not has(tols)"`:      `selections.toml:2: selection "some": the server birch has no figure "tols"; did you mean "tools"?`,
		`where = "tools >="`:           `selections.toml:2: selection "some": unexpected token EOF`,
		`where = "tools"`:              `selections.toml:2: selection "some": the result is a number`,
		`by = "name"`:                  `selections.toml:2: selection "some": "name" is not a number`,
		`top = 3`:                      `selections.toml:2: selection "some": "top" needs a ranking`,
		`of = "totl"`:                  `selections.toml:2: selection "some": unknown group of servers "totl"; did you mean "total"?`,
		`of = "total.category.offise"`: `selections.toml:2: selection "some": unknown category "offise"; did you mean "office"?`,
		`ids = ["acme", "birhc"]`:      `selections.toml:2: selection "some": no server has the id "birhc"; did you mean "birch"?`,
		"of = 'total'\nids = ['elm']":  `selections.toml:3: selection "some": the server elm is not in the group "total"`,
		`order = "ascending"`:          `selections.toml:2: selection "some": "order" needs a ranking`,
		`order = "up"`:                 `selections.toml:2: selection "some": "order" must be "ascending" or "descending"`,
		`wehre = "tools > 1"`:          `selections.toml:2: unknown key "wehre"`,
	} {
		t.Run(selection, func(t *testing.T) {
			t.Parallel()
			p := withCategories(t, "[some]\n"+selection+"\n")
			p.Append("content/en/article.md", "\n{{report.some.names}}\n")
			lacks(t, stopped(t, p, message), "article.md")
		})
	}
	p := withCategories(t, "")
	p.Append("content/en/article.md", "\n{{total.category.offise.tools}}\n")
	stopped(t, p, "article.md:", `unknown category "offise"; did you mean "office"?`)
}

func TestAGuardedSelectionMayBeEmpty(t *testing.T) {
	t.Parallel()
	p := withCategories(t, "[huge]\nwhere = \"tools >= 1000\"\n")
	p.Append("data/claims.toml", "some_huge = 'report.huge.servers > 0'\n")
	p.Append("content/en/article.md", "\n{{when some_huge}}{{report.huge.names}}\n")
	clean(t, p)
}

func TestReadersSeeACategoryAsItIsTyped(t *testing.T) {
	t.Parallel()
	p := withCategories(t, "")
	p.Write("content/en/strings.toml", "category.office = \"At work\"\n")
	p.Build()
	contains(t, p.Read("site/en/servers.html"),
		`<option value="developer-tools">Developer tools</option>`, `<option value="office">At work</option>`)
}

func TestASelectionTakesIDsAndAnOrder(t *testing.T) {
	t.Parallel()
	expectFigures(t, withCategories(t, `
[pair]
ids = ["Acme", "elm"] # elm is not counted
[fewest]
ids   = ["dune", "acme", "birch"]
by    = "write"
order = "ascending"
top   = 1
`), map[string]string{"report.pair.ids": `["acme", "elm"]`, "report.fewest.names": "Acme, Birch"})
}
