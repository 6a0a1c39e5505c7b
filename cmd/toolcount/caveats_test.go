package main

import (
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestADaggerStaysWhileAnyToolIsOnlyQuoted(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write(fernPath, fern+"deletes = \"trash\"\nunlisted = {read = 30, write = 40}\n"+tool("delete_jar"))
	p.Write("content/en/jars.md", "+++\ntitle = \"Jars\"\n+++\n\n{{fern.read}}\n")
	p.Build()
	contains(t, p.Read("site/en/jars.html"), "we could not check", "†")
	contains(t, p.Read("site/en/servers/fern.html"), "† Wholly or partly quoted", "How many tools delete is not known.")
}

func TestAReportSaysHowMuchRestsOnTheNameRule(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Build()
	// Birch names eight tools, and an editor has decided one of them.
	contains(t, p.Read("site/en/index.html"), "A rule sorted 7 of the 40 tools", `href="method.html#name-rule-error"`)
	contains(t, p.Read("site/en/method.html"), "on 28 of 483 tools (6%)", "4 of 215 writes")
	contains(t, p.Read("site/de/method.html"), "7 der 40 Tools", "28 von 483 Tools")
}

func TestAReportWithoutTheNameRuleDoesNotMentionIt(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Replace("data/servers/birch.toml", "inferred", "counted = false\ninferred")
	p.Write("data/claims.toml", "")
	for _, page := range []string{"article", "method"} {
		p.Write("content/en/"+page+".md", "+++\ntitle = \"Tools\"\ndescription = \"A count.\"\n+++\n\n{{total.tools}} tools.\n")
	}
	p.Build()
	lacks(t, p.Read("site/en/index.html")+p.Read("site/en/method.html"), "name-rule-error")
}
