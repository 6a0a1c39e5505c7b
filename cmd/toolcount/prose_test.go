package main

import (
	"regexp"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestTags(t *testing.T) {
	for _, c := range []struct{ markdown, want string }{
		{`{{total.read}}`, `<p><a class="figure" href="tools.html?class=read&amp;server=counted">129</a></p>`},
		{`{{jira.write}}`, `<a class="figure" href="servers/jira.html#write">24</a>`},
		{`{{notion.read}}`, `37</a><abbr class="mark" title="inferred">*</abbr>`},
		{`{{Words total.servers}} and {{words total.spread}}`, `<p>Four and twelve</p>`},
		{"{{count jira.groups.search_jira\n\"tool\"}}", `>1 tool</a>`},
		{`{{count jira.tools “tool”}}`, `>52 tools</a>`},
		{`{{plural highest.servers one="leads" other="lead"}}, {{plural lowest.servers one="trails" other="trail"}}`, `<p>lead, trails</p>`},
		{`{{day total.checked}}. No list`, `<p>2 November. No list</p>`},
		{`{{total.servers}}. No list`, `<p>4. No list</p>`},
		{`[all {{total.tools}}](tools.html)`, `<a href="tools.html">all 271</a>`},
		{`![{{total.tools}} tools](../icon.svg)`, `alt="271 tools"`},
		{"`{{total.tools}}`", `<code>{{total.tools}}</code>`},
		{`{{jira.tool.getJiraScreen}}`, `<a class="figure" href="servers/jira.html#tool-getJiraScreen"><code>getJiraScreen</code></a>`},
		{"Shown.<!-- 271 {{x}} -->\n\n<!-- hidden -->", "<p>Shown.</p>\n\n</article>"},
		{`{{chart read-write}} All *{{total.tools}}* &amp; more`, `<strong>All 271 &amp; more</strong>`},
		{`{{chart read-write}}`, `<strong>129 of 271 tools only read</strong>`},
		{`## Of {{total.tools}} {#Sum}`, `<h2 id="sum">Of 271</h2>`},
	} {
		t.Run(c.markdown, func(t *testing.T) {
			p := withArticle(t, c.markdown)
			p.Build("-strict")
			_, body, _ := strings.Cut(p.Read("site/en/index.html"), "<article")
			contains(t, body, c.want)
		})
	}
}

func TestBadProseIsStopped(t *testing.T) {
	for _, c := range []struct{ markdown, want string }{
		{"One.\ntwo {{total.raed}}", `:5: unknown figure "total.raed"; did you mean "total.read"?`},
		{`{{jria.read}}`, `:4: unknown figure "jria.read", since there is no server "jria"; did you mean "jira"?`},
		{`{{linear.on.2026-10-14.tools}}`, `:4: unknown figure "linear.on.2026-10-14.tools", since linear has no list of "2026-10-14"; use "2026-10-13" or "2026-11-19"`},
		{`{{done.deletes}}`, `:4: the data does not tell the figure "done.deletes"`},
		{`{{jira.method}}`, `:4: the figure "jira.method" is for claims`},
		{`{{jira.unsure.names}}`, `:4: the list "jira.unsure.names" is empty`},
		{`{{total.read`, `:4: this {{ is not closed`},
		{`{total.read}}`, `:4: a brace is missing here`},
		{`{total.read}`, `:4: a brace is missing here`},
		{`{claim x}Text.`, `:4: a brace is missing here`},
		{`{{total.read_share}} %`, `:4: {{total.read_share}} brings its own percent sign`},
		{`<!-- x --> Text.`, `:4: a comment that begins a line takes the rest of it along`},
		{`{{}}`, `:4: this tag is empty`},
		{`{{cuont total.read "tool"}}`, `:4: unknown tag "cuont"; did you mean "count"?`},
		{`{{count total.read}}`, `:4: cannot read {{count total.read}}; write it like {{count total.tools "tool"}}`},
		{`{{count total.read "tools"}}`, `:4: unknown noun "tools"; did you mean "tool"?`},
		{`{{words total.read_share}}`, `:4: "total.read_share" is not a count`},
		{`{{claim nope}}Text.`, `:4: unknown claim "nope"`},
		{`{{chart read_write}}`, `:4: unknown chart "read_write"; did you mean "read-write"?`},
		{"Text.\n{{chart squares}}", `:5: {{chart …}} must begin a paragraph of its own`},
		{"{{chart squares}}\n\n{{chart squares}}", `:6: the chart "squares" is placed twice`},
		{`[x]({{total.read}})`, `:4: a tag cannot stand in a link's address`},
		{"Text.\n\n    {{total.read}}", `:6: this is indented, so it is code`},
		{`Some <b>bold</b>`, `:4: HTML is not published`},
		{`[x](javascript:alert(1))`, `:4: this kind of address is not published`},
		{`![x](https://example.org/x.png)`, `:4: the site loads nothing from another host`},
		{"##\u00a0Pasted {#a}", `:4: this is not read as a heading`},
		{`##Tight`, `:4: this is not read as a heading`},
		{`## No id`, `:4: this heading needs an id`},
		{"## A {#a}\n\n## B {#a}", `:6: the id "a" is given twice; the first is on line 4`},
		{"", `:1: the file has no text`},
		{"Text.\n[x](gone.html)", `:5: dead link "gone.html": the site has no file en/gone.html`},
		{`[x](servers/jira.html#tool-gone)`, `:4: dead link "servers/jira.html#tool-gone": en/servers/jira.html has no anchor #tool-gone`},
		{`[x](#gone)`, `:4: dead link "#gone"`},
		{`[x](/en/index.html)`, `:4: dead link "/en/index.html": an address that begins with / breaks`},
		{strings.Repeat("[", 100_000), `:4: this is past the limit of 32 levels`},
		{strings.Repeat("[a](", 1000), `:4: this is past the limit of 32 levels`},
		{"- a\n" + strings.Repeat(" ", 200) + "- b", `:5: this is past the limit of 32 levels`},
		{strings.Repeat("> ", 1000) + "x", `:4: this is past the limit of 32 levels`},
	} {
		t.Run(c.want, func(t *testing.T) { stopped(t, withArticle(t, c.markdown), "content/en/article.md"+c.want) })
	}
}

func TestTypedNumbers(t *testing.T) {
	p := withArticle(t, "Of v271, `271`, 271.5 and 99999,\nexactly 129 read.")
	p.Replace("content/en/strings.toml", `"Corrections"`, `"Corrections to the 142"`)
	said := warned(t, p,
		`content/en/article.md:5: warning: the typed number 129 equals the figure total.read; write {{total.read}}, or {{typed 129}}`,
		`content/en/strings.toml:7: warning: the typed number 142 equals the figure total.write`)
	lacks(t, said, "271", "99999")

	p.Replace("content/en/article.md", "129", "{{typed 129}}")
	p.Replace("content/en/strings.toml", "142", "{{typed 142}}")
	p.Build("-strict")
	contains(t, p.Read("site/en/index.html"), "exactly 129 read.")
}

func TestABrokenClaimNamesItsSentenceInEachLanguage(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Replace("data/servers/done.toml", "= 36", "= 46")
	said := stopped(t, p, `rewrite "Den kleinsten Leseanteil hat Done mit 48`, `rewrite "Done has the smallest share of reads, at 48%.`)
	for _, code := range languages {
		place := regexp.MustCompile(`content/` + code + `/article.md:\d+: claim "done_is_lowest" no longer holds: .*`).FindString(said)
		contains(t, place, `lowest.ids is ["clickup"] (ClickUp has 43%, Done has 48%)`, "the condition in data/claims.toml:8")
	}
}

func TestShippedClaimsCanFail(t *testing.T) {
	moreReads := func(id string, n int) func(*sitetest.Project) {
		return func(p *sitetest.Project) {
			p.Append("data/servers/"+id+".toml", strings.ReplaceAll(manyTools(n), "\"\n", "\"\nreadOnlyHint = true\n"))
		}
	}
	for claim, change := range map[string]func(*sitetest.Project){
		"about_half":           moreReads("clickup", 60),
		"all_near_even":        moreReads("notion", 15),
		"monday_outside":       moreReads("monday", 20),
		"others_inside":        moreReads("linear", 20),
		"counted_servers":      func(p *sitetest.Project) { p.Replace("data/servers/todoist.toml", "= false", "= true") },
		"only_jira_permanent":  func(p *sitetest.Project) { p.Replace("data/servers/jira.toml", `"permanent"`, `"trash"`) },
		"linear_outside_count": func(p *sitetest.Project) { p.Replace("data/servers/linear.toml", "= false", "= true") },
		"done_has_no_names":    moreReads("done", 1),
		"few_permanent_deletes": func(p *sitetest.Project) {
			p.Append("data/servers/clickup.toml", strings.NewReplacer("get_", "delete_", "\"\n", "\"\ndeletes = \"permanent\"\n").Replace(manyTools(9)))
		},
	} {
		t.Run(claim, func(t *testing.T) {
			p := germanOnly(t)
			change(p)
			stopped(t, p, `claim "`+claim+`" no longer holds`)
		})
	}
}

func TestTies(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Build()
	contains(t, readable(p.Read("site/en/index.html")), "Jira and Notion lean furthest towards reading, each at 54%")

	p.Append("data/servers/jira.toml", tool("getJiraGoal", `group = "read_jira"`))
	p.Build()
	contains(t, readable(p.Read("site/en/index.html")), "Jira leans furthest towards reading, at 55%")

	// 37 of 87 is less than 28 of 65, but both print as 43%.
	p.Replace("data/servers/done.toml", "= 36", "= 37")
	stopped(t, p, `lowest.ids is ["clickup", "done"]`)
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]string{
		`total.raed > 1`:         `unknown figure "total.raed"; did you mean "total.read"?`,
		`total.read + 1`:         `expected bool, but got int`,
		`total.read >`:           `unexpected token EOF`,
		`1 < 2`:                  `the condition names no figure, so it checks nothing`,
		`done.deletes == 0`:      `the data does not tell the figure "done.deletes"`,
		`total.read == "129"`:    `invalid operation`,
		`total.read > now().Day`: `unknown`,
	} {
		t.Run(condition, func(t *testing.T) {
			p := withArticle(t, "{{claim it}}Text.")
			p.Write("data/claims.toml", "\nit = '"+condition+"'")
			stopped(t, p, `data/claims.toml:2: claim "it": `+want)
		})
	}
}

func TestWhenLeavesTextOut(t *testing.T) {
	p := withArticle(t, "{{when yes}}Kept.\n\n{{when no}}Dropped {{done.deletes}}.\n\n## {{when no}}Hidden {#hidden}\n\nAlso hidden.")
	p.Write("data/claims.toml", "yes = 'total.read > 0'\nno = 'total.read == 0'\nidle = 'total.read > 0'")
	warned(t, p, `data/claims.toml:3: warning: claim "idle" guards no sentence`)
	p.Build()
	page := p.Read("site/en/index.html")
	contains(t, page, "<p>Kept.</p>")
	lacks(t, page, "Dropped", "Hidden", "Also hidden")
}

func TestNamesStayTextInProse(t *testing.T) {
	p := withArticle(t, "{{acme.name}}")
	p.Write("data/servers/acme.toml", strings.Replace(acme, "Acme", `*stars* {{total.read}} <img onerror=x> \u001b[31m`, 1)+tool("a"))
	p.Build()
	contains(t, p.Read("site/en/index.html"), ">*stars* {{total.read}} &lt;img onerror=x&gt; ␛[31m</a>")
	for name, text := range p.Files("site") {
		if !strings.HasPrefix(name, "vendor/") && !strings.HasSuffix(name, ".png") {
			lacks(t, text, "\x1b")
		}
	}
	contains(t, p.Run(checkCommand, "-figures").Stdout, `<img onerror=x> \x1b[31m`)
}
