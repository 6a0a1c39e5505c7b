package article

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestUnsupportedMarkupIsReported(t *testing.T) {
	const see = "warning: readers would see "
	checkMessages(t, []outputCase{
		{"- one\n- [x] two", `5: ` + see + `"[x]": task lists`},
		{"One\n==two *and* three==", `5: ` + see + `"==two and three==": highlighting`},
		{"One^[a note]", `4: ` + see + `"^[a note]": inline notes`},
		{"::: tip\nOne\n:::", `4: ` + see + `"::: tip": boxes`},
		{"> [!NOTE]\n> One", `4: ` + see + `"[!NOTE]": boxes`},
		{"!!! note\n    One", `4: ` + see + `"!!! note": boxes`},
		{"See [[Other page]]", `4: ` + see + `"[[Other page]]": wiki links`},
		{"See [the list][1]", `4: ` + see + `"[the list][1]": this link's reference`},
		{"See [it](my page.html)", `4: ` + see + `"[it](my page.html)": this is not read as a link`},
		{"One\ntwo **three", `5: ` + see + `"**three": this bold`},
		{"**Note:**this", `4: ` + see + `"**Note:**": this bold`},
		{"A ** loose ** one", `4: ` + see + `"** loose **": this bold`},
		{"**{{total.tools}}**th", `4: ` + see + `"**…**": this bold`},
		{"One ~~two", `4: ` + see + `"~~two": this strike`},
		{"Term\n: Meaning", `5: ` + see + `": Meaning": definition lists`},
		{"Term\n\n: Meaning", `6: ` + see + `": Meaning": definition lists`},
		{"$$\na = b\n$$", `4: ` + see + `"$$`},
		{`So $\alpha$ is`, `4: ` + see + `"$\\alpha$": maths`},
		{"| a | b |\n| c | d |", `4: ` + see + `"| a | b |": this is not read as a table`},
		{"a | b | c\n--- | ---", `5: ` + see + `"--- | ---": this is not read as a table`},
		{"{% include x %}", `4: ` + see + `"{% include x %}": template tags`},
		{"One {.wide}", `4: ` + see + `"{.wide}": classes`},
		{"![A](a.png){width=300px}", `4: ` + see + `"{width=300px}": classes`},
		{`![A](C:\Pictures\a.png)`, `4: this is a path on your computer`},
		{"One<br>two", `4: HTML is not published; to break a line, end it with a backslash`},
		{`{{< figure src="a.png" >}}`, `4: unknown tag "<"`},
		{"{{chart squares}} See [it](tools.html)", `4: warning: a chart's title is plain text`},
		{"{{chart squares}}\n![A](a.png)", `5: warning: a chart's title is plain text`},
	})
}

func TestOrdinaryProseIsNotTakenForMarkup(t *testing.T) {
	for _, markdown := range []string{
		"A star* and * another, 61 * 62, 61**62, get_* and list_*", "snake_case and mcp__acme__get_task", "He [sic] said [61][62], a[i][j] […]",
		"From $61 to $62, or US$63; rated $$ or $$$", "$HOME_DIR and $PATH", "a == b, and c==d or e==f", "About ~61 or ~62", "f**k, 61** and ***", "** Estimated",
		`\*\*bold\*\* \[^a] \[\[x\]\] \==a\== \$\$x\$\$`, "`**a` `[[b]]` `==c==`", "```\n::: a\n| a |\n| b |\n```", "One | two\nthree | four",
		"[x] marks the spot", "[sic](tools.html) and [a][b]\n\n[b]: tools.html", "Really!!! Yes: it is", "{{when no}}**Hidden", "One <!-- **a -->",
	} {
		if _, messages := typeset(t, "en", markdown); messages != "" {
			t.Errorf("%q: %s", markdown, messages)
		}
	}
}

func TestGermanIsNotTakenForMarkup(t *testing.T) {
	checkOutputs(t, "de", []outputCase{
		{"Leser*innen und Autor*in, *alle Nutzer*innen*", "<p>Leser*innen und Autor*in, <em>alle Nutzer*innen</em></p>"},
		{"Das ist *innen* und un*inter*essant", "<p>Das ist <em>innen</em> und un<em>inter</em>essant</p>"},
	})
	for markdown, isNoted := range map[string]bool{"Das war am\n1. Januar so.": true, "Am\n1\\. Januar": false, "1. Jira\n2. Maileingang": false} {
		if _, messages := typeset(t, "de", markdown); strings.Contains(messages, "read as a numbered list") != isNoted {
			t.Errorf("%q: %s", markdown, messages)
		}
	}
}

func TestStrike(t *testing.T) {
	checkOutputs(t, "en", []outputCase{
		{"It is ~~red~~ blue", "<p>It is <del>red</del> blue</p>"},
		{"a~b or c~d", "<p>a~b or c~d</p>"},
	})
}

func TestYAMLFrontMatterIsNamed(t *testing.T) {
	for want, parse := range map[string]func(string, string, *diag.List) *Document{
		"a.md:1: the file must begin with front matter": ParsePage, "a.md:1: a note has no front matter; remove the part between the --- lines": ParseNote,
	} {
		diags := &diag.List{}
		parse("a.md", "---\ntitle: T\n---\nText", diags)
		if got := tallytest.Messages(diags); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
