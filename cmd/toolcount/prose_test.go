package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

const notePath = "content/en/servers/cedar.md"

// withNote returns the fixture in English, with the Markdown as the note on Cedar's page.
func withNote(t *testing.T, markdown string) *sitetest.Project {
	p := englishOnly(t)
	p.Write(notePath, markdown+"\n")
	return p
}

func TestTagsReachThePage(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Append("data/claims.toml", "never = 'total.read == 0'\n")
	p.Append("content/en/article.md", `
## Of {{total.tools}} {#Sum}

{{total.read}}

{{acme.write}} {{birch.read}} {{acme.tool.getAuditLog}}

[all {{total.tools}}](tools.html) ![{{total.tools}} tools](../icon.svg)

{{when never}}Dropped {{dune.deletes}}.
`)
	p.Replace("content/en/article.md", "About half of the tools write", "All *{{total.tools}}* &amp; more")
	p.Build("-strict")
	page := p.Read("site/en/index.html")
	contains(t, page,
		`<h2 id="sum">Of 40<a class="heading-link" href="#sum" aria-label="Link to this section"></a></h2>`,
		`<p><a class="figure" href="figures.html#figure-total--read" data-how="19 of the 40 counted tools"`,
		`data-view="tools.html?class=read&amp;server=counted">19</a></p>`,
		`data-view="servers/acme.html#write">5</a>`,
		`6</a><abbr class="mark" title="inferred">*</abbr>`,
		`<a class="figure" href="servers/acme.html#tool-getAuditLog"><code>getAuditLog</code></a>`,
		`<a href="tools.html">all 40</a>`, `alt="40 tools"`, `<strong>All 40 &amp; more</strong>`)
	lacks(t, page, "Dropped")
	contains(t, readable(page), "Birch leads with 55%", "We have no name for 15 tools")
}

func TestErrorsInProseAreStopped(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ markdown, want string }{
		{"One.\ntwo {{total.raed}}", `:2: unknown figure "total.raed"; did you mean "total.read"?`},
		{`{{total.read`, `:1: this {{ is not closed`},
		{`{{claim nope}}Text.`, `:1: unknown claim "nope"`},
		{"Text.\n[x](gone.html)", `:2: dead link "gone.html": the site has no file en/servers/gone.html`},
		{`[x](acme.html#tool-gone)`, `:1: dead link "acme.html#tool-gone": en/servers/acme.html has no anchor #tool-gone`},
		{`[x](#gone)`, `:1: dead link "#gone"`},
		{`[x](/en/index.html)`, `:1: dead link "/en/index.html": an address that begins with / breaks`},
	} {
		t.Run(c.want, func(t *testing.T) { stopped(t, withNote(t, c.markdown), notePath+c.want) })
	}
}

func TestATypedFigureGetsAWarning(t *testing.T) {
	t.Parallel()
	p := withNote(t, "Exactly 19 read.")
	warned(t, p, notePath+`:1: warning: the number 19 is typed, so it will not follow the data; write a figure in its place, or {{typed 19}}`)

	p.Replace(notePath, "19", "{{typed 19}}")
	p.Build("-strict")
	contains(t, p.Read("site/en/servers/cedar.html"), "Exactly 19 read.")
}

func TestATypedFigureInALabelGetsAWarning(t *testing.T) {
	t.Parallel()
	p := germanOnly(t)
	p.Replace("content/de/strings.toml", `"Korrekturen"`, `"Korrekturen der 142"`)
	warned(t, p, `content/de/strings.toml:7: warning: the number 142 is typed`)

	p.Replace("content/de/strings.toml", "142", "{{typed 142}}")
	clean(t, p)
}

func TestErrorsInClaimsAreReported(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Append("data/claims.toml", "idle = 'total.read > 0'\n")
	contains(t, p.Build().Stderr, `data/claims.toml:4: notice: claim "idle" guards no sentence`)

	p.Replace("data/claims.toml", "total.unlisted", "total.raed")
	stopped(t, p, `data/claims.toml:3: claim "some_unlisted": unknown figure "total.raed"; did you mean "total.read"?`)
}

func TestNamesStayTextInProse(t *testing.T) {
	t.Parallel()
	p := withNote(t, "{{fern.name}}")
	p.Write("data/servers/fern.toml", strings.Replace(fern, "Fern", `*stars* {{total.read}} <img onerror=x> \u001b[31m`, 1)+tool("a"))
	p.Build()
	contains(t, p.Read("site/en/servers/cedar.html"), ">*stars* {{total.read}} &lt;img onerror=x&gt; ␛[31m</a>")
	for name, text := range p.Files("site") {
		if !strings.HasPrefix(name, "vendor/") && !strings.HasSuffix(name, ".png") {
			lacks(t, text, "\x1b")
		}
	}
	contains(t, p.Run(checkCommand, "-figures").Stdout, `<img onerror=x> \x1b[31m`)
}

func TestTheReportsFactsAreQuotedInEachLanguage(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Append("data/report.toml", "[facts]\ntrial_date = 2026-03-11\napp = \"<App> 1.2\"\n")
	for _, language := range []string{"en", "de"} {
		p.Append("content/"+language+"/method.md", "\n{{report.facts.app}}, {{report.facts.trial_date}}\n")
	}
	p.Build("-strict=false")
	contains(t, p.Read("site/en/method.html"), "&lt;App&gt; 1.2, 11 March 2026")
	contains(t, p.Read("site/de/method.html"), "&lt;App&gt; 1.2, 11. März 2026")
}
