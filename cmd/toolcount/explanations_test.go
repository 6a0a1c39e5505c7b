package main

import "testing"

func TestAFormulaIsExplainedInWords(t *testing.T) {
	t.Parallel()
	p := withNote(t, "{{report.rest}} remain.")
	p.Write("data/figures.toml", "rest = 'total.write - acme.write'\n")
	p.Build("-strict")
	contains(t, p.Read("site/en/servers/cedar.html"), `data-how="16 = 21 − 5"`, "Calculated from other figures\n21 · Tools that write · the counted servers\n5 · Tools that write · Acme")
	contains(t, p.Read("site/en/figures.html"), `<bdi>Tools that write · the counted servers</bdi>`)
	lacks(t, p.Read("site/en/figures.html"), "total.write - acme.write")

	p.Write("content/en/strings.toml", "[formula]\nrest = \"writes outside <Acme>\"\nrset = \"a slip\"\n")
	contains(t, p.Build("-strict").Stderr, `data/figures.toml has no formula "rset"`)
	contains(t, p.Read("site/en/servers/cedar.html"), `data-what="Writes outside &lt;Acme&gt;"`)
	contains(t, p.Read("site/en/figures.html"), "<p>Writes outside &lt;Acme&gt;</p>")
}

func TestTheFiguresPageExplainsOnlyItsOwnMarks(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("content/en/article.md", "+++\ntitle = \"Tools\"\ndescription = \"A count.\"\n+++\n\n{{acme.write}} write.\n")
	p.Write("content/en/method.md", "+++\ntitle = \"Method\"\ndescription = \"How.\"\n+++\n\nWe counted.\n")
	p.Remove("content/en/servers")
	p.Build()
	lacks(t, p.Read("site/en/figures.html"), `class="footnote"`)

	p.Write(notePath, "{{dune.write}} write.\n")
	p.Build()
	contains(t, p.Read("site/en/figures.html"), `class="footnote">† Quoted or measured:`)
	lacks(t, p.Read("site/en/figures.html"), `class="footnote">*`)
}

func TestAChartMarksAQuotedServer(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Build()
	contains(t, p.Read("site/en/index.html"), `Dune</a><abbr class="mark" title="quoted or measured, not counted">†</abbr>`)
	contains(t, p.Read("site/en/charts/read-write.svg"), ">Dune†<", "† Wholly or partly quoted from a source, not counted.")
	lacks(t, p.Read("site/en/charts/read-write.csv"), "†")
}

func TestAFormulaOfAMeasuredNumberIsNotCalledInferred(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Replace("data/servers/acme.toml", "[groups]", "[facts]\ntokens = 900\n\n[groups]")
	p.Write("data/figures.toml", "per_tool = 'round(acme.facts.tokens / acme.tools)'\n")
	p.Write("content/en/cost.md", "+++\ntitle = \"Cost\"\n+++\nA tool costs {{report.per_tool}} tokens.\n")
	p.Build()
	page := p.Read("site/en/cost.html")
	contains(t, readable(page), "A tool costs 90† tokens.")
	contains(t, page, "Calculated, with quoted or measured parts")
}
