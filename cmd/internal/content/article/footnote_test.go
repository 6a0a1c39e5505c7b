package article

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
)

var anyTag = regexp.MustCompile(`<[^>]*>`)

// shorten writes a reference as ^1, a footnote as "#1 Text" and a back link as ↩, and drops all other markup.
func shorten(html string) string {
	marked := strings.NewReplacer("<sup", "^<sup", "<li id", " #<li id", "</span><div>", " ", "\u00a0", "", "\ufe0e", "").Replace(html)
	return anyTag.ReplaceAllString(marked, "")
}

func TestFootnoteMarkup(t *testing.T) {
	checkOutputs(t, "de", []outputCase{{
		"Eins.[^a]\n\n[^a]: *Dazu*.",
		`<p>Eins.<sup class="footnote-ref"><a id="fnref:1:1" href="#fn:1" role="doc-noteref" aria-label="Fußnote 1">1</a></sup></p>` +
			`<ol class="footnotes" role="list" aria-label="Fußnoten"><li id="fn:1"><span>1</span><div><p><em>Dazu</em>.` + "\u00a0" +
			`<a class="footnote-back" href="#fnref:1:1" role="doc-backlink" aria-label="Zurück zum Text bei Fußnote 1">` + "↩\ufe0e</a></p></div></li></ol>",
	}})
}

func TestFootnotes(t *testing.T) {
	for _, c := range []outputCase{
		{"[^b]: B\n[^a]: A\n\nOne[^a] two[^b] three[^A]", "One^1 two^2 three^1 #1 A↩↩ #2 B↩"},
		{"One![^a] [sic][^a]\n[^a]: {{claim yes}}Of {{total.tools}}", "One!^1 [sic]^1 #1 Of 281↩↩"},
		{"One[^a]\n\n[^a]: A\n\n    More[^b]\n\n[^b]: B[^a]", "One^1 #1 AMore^2↩↩ #2 B^1↩"},
		{"## H[^a] {#h}\n\n| x[^a] |\n|---|\n\n> Q\n> [^a]: A", "H^1x^1Q #1 A↩↩"},
		{"{{when no}}One[^a]\n\nTwo[^b]\n\n[^a]: {{claim no}}A\n[^b]: B", "Two^1 #1 B↩"},
		{"{{when no}}One[^a]\n\nTwo\n\n[^a]: A", "Two"},
		{"One[^a]\n## {{when no}}H {#h}\nTwo[^a]\n\n[^a]: A", "One^1 #1 A↩"},
		{"`[^a]` \\[^a]", "[^a] [^a]"},
		{strings.Repeat("x[^a]", 200) + "\n\n[^a]: A", strings.Repeat("x^1", 200) + " #1 A" + strings.Repeat("↩", 200)},
	} {
		if got, messages := typeset(t, "en", c.markdown); shorten(got) != c.want || messages != "" {
			t.Errorf("%q:\n got %s\nwant %s\n%s", c.markdown, shorten(got), c.want, messages)
		}
	}
	if got, _ := typeset(t, "ar-EG", "نص[^a]\n\n[^a]: هامش"); shorten(got) != "نص^١ #١ هامش↩" {
		t.Errorf("in Arabic: %s", shorten(got))
	}
}

func TestBadFootnotesAreReported(t *testing.T) {
	checkMessages(t, []outputCase{
		{"One\ntwo[^a]", `5: warning: readers would see "[^a]": this footnote has no text`},
		{"One\n\n[^a]: A", `6: notice: nothing refers to the footnote [^a]`},
		{"One[^a]\n\n[^a]: A\n[^a]: B", `7: the footnote [^a] is defined twice; the first is on line 6`},
		{"One[^a]\n\n[^a]:", `6: the footnote [^a] is empty`},
		{"One[^a]\n\n[^a]: {{claim no}}None.", `6: claim "no" no longer holds`},
		{"One[^a]\n\n[^a]: <b>A</b>", `6: HTML is not published`},
		{"One[^a]\n\n[^a]: {{chart squares}}", `6: a footnote cannot hold {{chart …}}`},
		{"[One[^a]](tools.html)\n\n[^a]: A", `4: a footnote cannot be in the text of a link`},
		{"{{chart squares}} One[^a]\n\n[^a]: A", `4: a chart's title cannot have a footnote`},
	})
}

func TestANotesFootnotesHaveTheirOwnIDs(t *testing.T) {
	diags := &diag.List{}
	parts := ParseNote("n.md", "[^a]\n\n[^a]: `A`", diags).Typeset(Context{Figures: sampleFigures(t), Locale: locale.Builtin("en"), Diags: diags}).Parts
	got := regexp.MustCompile(`[\w-]+:[\d:]+`).FindAllString(string(parts[0].Blocks[0].HTML+parts[1].Blocks[0].HTML), -1)
	if want := []string{"note-fnref:1:1", "note-fn:1", "note-fn:1", "note-fnref:1:1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFootnoteIsTranslatedWithTheSectionThatRefersToIt(t *testing.T) {
	const lead, note, rest = "One[^a]\n\n", "[^a]: Of {{total.tools}}\n\n", "## H {#h}\nTwo\n\n"
	for _, markdown := range []string{note + lead + rest, lead + note + rest, lead + rest + note} {
		var got []string
		for _, section := range ParseNote("n.md", markdown, &diag.List{}).Sections {
			got = append(got, strings.Join(strings.Fields(section.Words), " "))
			for _, use := range section.Uses {
				got = append(got, use.Name)
			}
		}
		if want := []string{"One[^a] Of {{ total.tools map[]}}", "[^a]", "{{total.tools}}", "H Two"}; !slices.Equal(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", markdown, got, want)
		}
	}
}

func TestAFootnotesPictureIsLinked(t *testing.T) {
	var asked []string
	ParseNote("n.md", "One[^a]\n\n[^a]: ![A](a.png)", &diag.List{}).LinkPictures(func(href string) (Picture, bool) {
		asked = append(asked, href)
		return Picture{}, false
	})
	if !slices.Equal(asked, []string{"a.png"}) {
		t.Errorf("asked about %q", asked)
	}
}

func TestFootnoteLinksLeadSomewhereInAnyText(t *testing.T) {
	pieces := []string{
		"[^a]", "[^b]", "\n[^a]: ", "\n[^b]:", "\n", "\n\n", "    ", "\t", "> ", "- ", "**", "~~", "!", " :", "罐", "x", "[", "](y)", "|", "\n|-|\n", "{{typed x}}",
	}
	random, figures := rand.New(rand.NewPCG(1, 2)), sampleFigures(t)
	target := regexp.MustCompile(`href="#(note-fn[^"]*)"`)
	for range 1000 {
		var markdown, html strings.Builder
		for range 14 {
			markdown.WriteString(pieces[random.IntN(len(pieces))])
		}
		diags := &diag.List{}
		document := ParseNote("n.md", markdown.String(), diags)
		if document == nil {
			continue
		}
		for _, part := range document.Typeset(Context{Figures: figures, Locale: locale.Builtin("fr"), Diags: diags}).Parts {
			for _, block := range part.Blocks {
				html.WriteString(string(block.HTML))
			}
		}
		for _, link := range target.FindAllStringSubmatch(html.String(), -1) {
			if !diags.Failed() && strings.Count(html.String(), `id="`+link[1]+`"`) != 1 {
				t.Fatalf("%q: #%s has no single target in %s", markdown.String(), link[1], html.String())
			}
		}
	}
}
