package article

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally/tallytest"
)

// typesetFront returns a page's title, its first block's text or title, and its diagnostics. A no-break space shows as ~.
func typesetFront(t *testing.T, language, title, markdown string) (gotTitle, text, messages string) {
	t.Helper()
	diags := &diag.List{}
	page := ParsePage("a.md", "+++\ntitle = '''"+title+"'''\n+++\n"+markdown, diags).
		Typeset(Context{Figures: sampleFigures(t), Locale: locale.Builtin(language), Diags: diags})
	block := page.Parts[0].Blocks[0]
	show := strings.NewReplacer("\u00a0", "~", "\n", " ").Replace
	return show(page.Title), show(strings.TrimSpace(anyTag.ReplaceAllString(string(block.HTML), "") + block.Title)), tallytest.Messages(diags)
}

func TestSpaces(t *testing.T) {
	for _, c := range []struct {
		language, typed, want string
		isMarkdown            bool
	}{
		{"zh", "罐子\n很大。\nJira", "罐子很大。Jira", false},
		{"ja", "サーバー\nは\n{{total.tools}}\n個", "サーバーは281個", false},
		{"zh", "他说\n“好” 罐子\nJira\nand", "他说“好” 罐子 Jira and", false},
		{"ko", "도구\n목록", "도구 목록", false},
		{"en", "One\n{{total.tools}}\n“two” : x", "One 281 “two” : x", false},
		{"zh", "罐子\n**很大**\n[工具](tools.html)\n<!-- x -->", "罐子很大工具", true},
		{"fr", "Quoi ? « Oui » ; non\n: {{total.tools}} !", "Quoi~? «~Oui~»~; non~: 281~!", false},
		{"fr-CA", "«\n{{total.tools}}  » a: b \\* &#233; !", "«~281~» a: b * é~!", false},
		{"fr", "**Note** : « *oui* » `a ? b : c` ; `:q`", "Note~: «~oui~» a ? b : c~; :q", true},
		{"fr", `{{plural total.tools other="voici :"}}`, "voici~:", false},
	} {
		_, text, messages := typesetFront(t, c.language, "T", c.typed)
		if text != c.want || messages != "" {
			t.Errorf("%q:\n got %s\nwant %s\n%s", c.typed, text, c.want, messages)
		}
		if c.isMarkdown {
			continue
		}
		if title, text, _ := typesetFront(t, c.language, c.typed, "{{chart squares}} "+c.typed); title != c.want || text != c.want {
			t.Errorf("%q: the title is %q and the chart's %q, want %q", c.typed, title, text, c.want)
		}
	}
}

func TestFrenchLeavesAddressesAndHardBreaks(t *testing.T) {
	checkOutputs(t, "fr", []outputCase{
		{"[Où ?](<a ?b>)  \nici", "<p><a href=\"a%20?b\">Où\u00a0?</a><br>ici</p>"},
		{"```\na ? b\n```", "<pre><code>a ? b</code></pre>"},
	})
}

func TestEmphasisBesideChinesePunctuation(t *testing.T) {
	checkOutputs(t, "zh", []outputCase{
		{"**提醒：**罐子", "<p><strong>提醒：</strong>罐子</p>"},
		{"**提醒：**Jira", "<p><strong>提醒：</strong>Jira</p>"},
		{"是**「甲」**和*“乙”*的", "<p>是<strong>「甲」</strong>和<em>“乙”</em>的</p>"},
		{"**甲**，**乙**。", "<p><strong>甲</strong>，<strong>乙</strong>。</p>"},
		{"*甲，**乙**丙*", "<p><em>甲，<strong>乙</strong>丙</em></p>"},
		{"共**{{typed 7}}**个", "<p>共<strong>7</strong>个</p>"},
		{"甲*，乙*。", "<p>甲*，乙*。</p>"},
	})
}

func TestMarkdownInATitleIsReported(t *testing.T) {
	const want = `a.md:2: warning: readers would see "**B**": a title or description takes tags, but no Markdown`
	if _, _, got := typesetFront(t, "en", "A\n**B**", "Text"); !strings.HasPrefix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}
