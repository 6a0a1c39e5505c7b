package article

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/figure/claim"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally/tallytest"
)

// typeset returns the output and the diagnostics of Markdown that begins on line 4
// of a page. The claim "yes" holds, and "no" does not.
func typeset(t *testing.T, language, markdown string) (output, messages string) {
	t.Helper()
	diags := &diag.List{}
	document := ParsePage("a.md", "+++\ntitle = 'T'\n+++\n"+markdown, diags)
	if document == nil {
		return "", tallytest.Messages(diags)
	}
	figures := sampleFigures(t)
	fsys := fstest.MapFS{"claims.toml": {Data: []byte("yes = 'total.read > 0'\nno = 'total.read == 0'")}}
	claims := claim.Load(fsys, "claims.toml", figures, diags)
	var out strings.Builder
	for _, part := range document.Typeset(Context{Figures: figures, Claims: claims, Locale: locale.Builtin(language), Diags: diags}).Parts {
		out.WriteString(headingLink.ReplaceAllString(string(part.Heading), ""))
		for _, block := range part.Blocks {
			out.WriteString(string(block.HTML))
			if name := block.Chart + block.List; name != "" {
				fmt.Fprintf(&out, "[%s: %s]", name, block.Title)
			}
		}
	}
	return strings.ReplaceAll(popoverAttributes.ReplaceAllString(out.String(), ""), "\n", ""), tallytest.Messages(diags)
}

func sampleFigures(t *testing.T) *figure.Set {
	t.Helper()
	return figure.NewSet(tallytest.Report(t, tallytest.Sample()), nil, nil)
}

// popoverAttributes have tests of their own, as captions.
var popoverAttributes = regexp.MustCompile(` data-\w+(="[^"]*")?`)

// headingLink is tested in a browser.
var headingLink = regexp.MustCompile(`<a class="heading-link"[^>]*></a>`)

type outputCase struct{ markdown, want string }

func checkOutputs(t *testing.T, language string, cases []outputCase) {
	t.Helper()
	for _, c := range cases {
		if got, messages := typeset(t, language, c.markdown); got != c.want || messages != "" {
			t.Errorf("%q:\n got %s\nwant %s\n%s", c.markdown, got, c.want, messages)
		}
	}
}

func TestTags(t *testing.T) {
	link := func(href, text string) string { return `<a class="figure" href="` + href + `">` + text + `</a>` }
	explained := func(name, text string) string { return link(address.Figure(name), text) }
	checkOutputs(t, "en", []outputCase{
		{`{{total.read}}`, "<p>" + link("figures.html#figure-total--read", "126") + "</p>"},
		{`{{acme.write}}`, "<p>" + explained("acme.write", "2") + "</p>"},
		{`{{birch.read}}`, "<p>" + explained("birch.read", "3") + `<abbr class="mark" title="inferred">*</abbr></p>`},
		{`{{Words total.servers}} and {{words total.distance}}`, "<p>" + explained("total.servers", "Three") + " and " + explained("total.distance", "ten") + `<abbr class="mark" title="inferred">*</abbr></p>`},
		{"{{count dune.groups.look\n\"tool\"}}", "<p>" + explained("dune.groups.look", "1 tool") + "</p>"},
		{`{{count acme.tools “tool”}}`, "<p>" + explained("acme.tools", "5 tools") + "</p>"},
		{`{{highest.names}}`, "<p>" + link("servers/acme.html", "Acme") + " and " + link("servers/birch.html", "Birch") + "</p>"},
		{`{{day total.checked}}. No list`, `<p>12 March. No list</p>`},
		{`{{total.servers}}. No list`, "<p>" + explained("total.servers", "3") + ". No list</p>"},
		{`[all {{total.tools}}](tools.html)`, `<p><a href="tools.html">all 281</a></p>`},
		{`![{{total.tools}} tools](../icon.svg)`, `<p><img src="../icon.svg" alt="281 tools"></p>`},
		{"`{{total.tools}}`", `<p><code>{{total.tools}}</code></p>`},
		{`{{acme.tool.getTask}}`, "<p>" + link("servers/acme.html#tool-getTask", "<code>getTask</code>") + "</p>"},
		{"Shown.<!-- 281 {{x}} -->\n\n<!-- hidden -->", "<p>Shown.</p>"},
		{"Of v281, `281` and {{typed 126}}", "<p>Of v281, <code>281</code> and 126</p>"},
		{`{{claim yes}}True.`, `<p>True.</p>`},
		{`{{chart read-write}} All *{{total.tools}}* &amp; more`, `[read-write: All 281 & more]`},
		{`{{chart read-write}}`, `[read-write: ]`},
		{`{{list methods}}`, `[methods: ]`},
		{`## Of {{total.tools}} {#Sum}`, `<h2 id="sum">Of 281</h2>`},
	})
}

func TestPlural(t *testing.T) {
	const zero, one, two = "{{plural acme.unlisted ", "{{plural lowest.servers ", "{{plural highest.servers "
	for language, formOfZero := range map[string]string{"en": "many", "fr": "one"} {
		checkOutputs(t, language, []outputCase{
			{zero + `zero="none" one="one" other="many"}}`, "<p>none</p>"},
			{zero + `zero="" other="many"}}.`, "<p>.</p>"},
			{zero + `one="one" other="many"}}`, "<p>" + formOfZero + "</p>"},
			{one + `zero="none" one="one" other="many"}}`, "<p>one</p>"},
			{one + `other="many"}}`, "<p>many</p>"},
			{two + `zero="none" one="one" other="many"}}`, "<p>many</p>"},
		})
	}
}

func TestWhenLeavesTextOut(t *testing.T) {
	checkOutputs(t, "en", []outputCase{
		{"{{when yes}}Kept.\n\n{{when no}}Dropped {{cedar.deletes}}.", "<p>Kept.</p>"},
		{"Kept.\n## {{when no}}A {#a}\nHidden.", "<p>Kept.</p>"},
		{"## {{when yes}}A {#a}\n### B {#b}", `<h2 id="a">A</h2><h3 id="b">B</h3>`},
		{
			"## {{when no}}A {#a}\n### B {#b}\n{{claim no}}{{cedar.deletes}}\n#### C {#c}\n### {{when yes}}D {#d}\n## E {#e}\n### F {#f}",
			`<h2 id="e">E</h2><h3 id="f">F</h3>`,
		},
		{"## {{when no}}A {#a}\n### {{when no}}B {#b}\n### C {#c}\n## D {#d}", `<h2 id="d">D</h2>`},
		{"### {{when no}}A {#a}\n#### B {#b}\n### C {#c}", `<h3 id="c">C</h3>`},
		{"### {{when no}}A {#a}\n## B {#b}\n#### C {#c}", `<h2 id="b">B</h2><h4 id="c">C</h4>`},
	})
}

func TestBadProseIsReported(t *testing.T) {
	checkMessages(t, []outputCase{
		{"One.\ntwo {{total.raed}}", `5: unknown figure "total.raed"; did you mean "total.read"?`},
		{`{{cedar.deletes}}`, `4: the data does not tell the figure "cedar.deletes"`},
		{`{{acme.method}}`, `4: the figure "acme.method" is for claims`},
		{`{{acme.unsure.names}}`, `4: the list "acme.unsure.names" is empty`},
		{`{{total.read`, `4: this {{ is not closed`},
		{`{total.read}}`, `4: a brace is missing here`},
		{`{total.read}`, `4: a brace is missing here`},
		{`{claim x}Text.`, `4: a brace is missing here`},
		{`{{total.read_share}} %`, `4: {{total.read_share}} brings its own percent sign`},
		{`<!-- x --> Text.`, `4: a comment that begins a line takes the rest of it along`},
		{`{{}}`, `4: this tag is empty`},
		{`{{cuont total.read "tool"}}`, `4: unknown tag "cuont"; did you mean "count"?`},
		{`{{count total.read}}`, `4: cannot read {{count total.read}}; write it like {{count total.tools "tool"}}`},
		{`{{count total.read "tools"}}`, `4: unknown noun "tools"; did you mean "tool"?`},
		{`{{words total.read_share}}`, `4: "total.read_share" is not a count`},
		{`{{day total.read}}`, `4: "total.read" is not a date`},
		{`{{claim nope}}Text.`, `4: unknown claim "nope"`},
		{`## {{when nope}}A {#a}`, `4: unknown claim "nope"`},
		{`{{claim no}}None read.`, `4: claim "no" no longer holds: total.read is 126; rewrite "None read." and the condition in claims.toml:2`},
		{`Text {{when yes}}`, `4: {{when …}} shows or hides a paragraph or a section`},
		{"Text.\n{{chart squares}}", `5: {{chart …}} must begin a paragraph of its own`},
		{`[x]({{total.read}})`, `4: a tag cannot be in a link's address`},
		{"Text.\n\n    {{total.read}}", `6: this is indented, so it is code`},
		{`Some <b>bold</b>`, `4: HTML is not published`},
		{`[x](javascript:alert(1))`, `4: this kind of address is not published`},
		{`![x](https://example.org/x.png)`, `4: the site loads nothing from another host`},
		{"##\u00a0Pasted {#a}", `4: this is not read as a heading`},
		{`##Tight`, `4: this is not read as a heading`},
		{`## No id`, `4: this heading needs an id`},
		{`## A {#front}`, `4: the id "front" is taken by the page itself`},
		{"## A {#a}\n\n## B {#a}", `6: the id "a" is given twice; the first is on line 4`},
		{"", `1: the file has no text`},
	})
}

func checkMessages(t *testing.T, cases []outputCase) {
	t.Helper()
	for _, c := range cases {
		if _, messages := typeset(t, "en", c.markdown); !strings.HasPrefix(messages, "a.md:"+c.want) {
			t.Errorf("%q:\n got %s\nwant a.md:%s", c.markdown, messages, c.want)
		}
	}
}
