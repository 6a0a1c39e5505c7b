package article

import (
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/locale"
)

// fillTag sets a tag's output, if it has any.
func (t typesetter) fillTag(n *tag) error {
	switch n.verb {
	case when:
		return nil
	case chart, list:
		return t.checkGroup(n.group())
	case typed:
		n.setOutput(run{text: t.Locale.BindPunctuation(bindNumber(n.subject))})
		return nil
	}
	found, err := t.Figures.Lookup(n.subject)
	if err != nil {
		return err
	}
	runs, err := t.runs(n, found)
	if err != nil {
		return err
	}
	t.text.HasFigures = true
	if n.capitalize {
		runs[0].text = t.Locale.Capitalize(runs[0].text)
	}
	switch {
	case n.verb == plural:
	case found.Inferred:
		n.mark = mark{found.Mark(), t.Locale.T("inferred.mark")}
		t.text.Inferred = true
	case found.Quoted:
		n.mark = mark{found.Mark(), t.Locale.T("quoted.mark")}
		t.text.Quoted = true
	}
	if inside(n, ast.KindLink, ast.KindHeading, ast.KindImage) || n.verb == plural {
		for i := range runs {
			runs[i].href = ""
		}
	} else {
		t.link(n.subject, found, runs)
	}
	n.setOutput(runs...)
	return nil
}

// link points a number to its explanation, and records each explanation that the text needs.
func (t typesetter) link(name string, found figure.Figure, runs []run) {
	if _, isNumber := found.Number(); isNumber {
		e := t.Figures.Explain(name)
		runs[0].href, runs[0].attributes = address.Figure(e.Name), t.popover(e)
		t.text.Explained = append(t.text.Explained, e.Name)
	}
	names, _ := found.Value.(figure.Names)
	for _, item := range names {
		if item.Explained != "" {
			t.text.Explained = append(t.text.Explained, item.Explained)
		}
	}
	for i := range runs {
		if runs[i].href != "" {
			runs[i].href = t.Up + runs[i].href
		}
	}
}

// popover returns the attributes from which static/js/popover.js shows an explanation in place.
func (t typesetter) popover(e *figure.Explanation) string {
	c := NewCaption(t.Locale, e)
	if e.Measure == "formula" && !t.Locale.Has(locale.FormulaPrefix+e.Word) { // with no sentence, it names its inputs
		for _, input := range e.Inputs {
			c.What += "\n" + FormatMarked(t.Locale, input.Figure) + " · " + InputName(t.Locale, input)
		}
	}
	attributes := fmt.Sprintf(` data-how="%s" data-what="%s" data-status="%s"`,
		html.EscapeString(c.How), html.EscapeString(c.What), html.EscapeString(c.Status))
	switch {
	case e.Quoted || e.View == "" && len(e.Tools) == 0:
		return attributes + " data-source"
	case e.View != "":
		return attributes + ` data-view="` + html.EscapeString(t.Up+e.View) + `"`
	}
	return attributes
}

// runs formats a figure as the tag asks. Unless it fails, it returns at least one run.
func (t typesetter) runs(n *tag, found figure.Figure) ([]run, error) {
	linked := func(text string) ([]run, error) { return []run{{text: text, href: found.Href}}, nil }
	number, isCount := found.Value.(int)
	date, isDate := found.Value.(civil.Date)
	switch {
	case n.verb == show:
		return t.show(n.subject, found)
	case n.verb == day && isDate:
		return linked(t.Locale.Day(date))
	case n.verb == day:
		return nil, fmt.Errorf("%q is not a date; write {{%s}} alone", n.subject, n.subject)
	case !isCount:
		return nil, fmt.Errorf("%q is not a count; write {{%s}} alone", n.subject, n.subject)
	case n.verb == words:
		return linked(t.Locale.Words(number))
	case n.verb == plural:
		return []run{{text: t.Locale.BindPunctuation(t.pluralForm(n.forms, number))}}, nil
	case !t.Locale.Has(locale.NounPrefix + n.noun):
		return nil, fmt.Errorf("unknown noun %q; %s", n.noun,
			diag.Suggest(n.noun, t.nouns(), "add it under [noun] in "+t.Locale.Path))
	}
	return linked(t.Locale.T(locale.NounPrefix+n.noun, "n", number))
}

// pluralForm picks the form for a count. As in labels, "zero" applies to 0 in every language.
func (t typesetter) pluralForm(forms map[string]string, n int) string {
	if text, has := forms["zero"]; has && n == 0 {
		return text
	}
	if text, has := forms[t.Locale.Plural(n)]; has {
		return text
	}
	return forms["other"]
}

func (t typesetter) show(name string, found figure.Figure) ([]run, error) {
	switch value := found.Value.(type) {
	case bool, figure.Word, figure.IDs, figure.Numbers:
		return nil, fmt.Errorf("the figure %q is for claims, not for readers; say it in words, under a {{claim …}}", name)
	case figure.Names:
		if len(value) == 0 {
			return nil, fmt.Errorf("the list %q is empty; rewrite the sentence, or put it under a {{when …}}", name)
		}
		return t.names(value, found.Href), nil
	case figure.Category:
		return []run{{text: t.Locale.Category(string(value)), href: found.Href}}, nil
	}
	return []run{{text: t.Locale.Format(found.Value), href: found.Href, lang: found.Lang}}, nil
}

// names lists servers or tools. A long list ends in "and 33 more", which leads to them all if they have a page.
func (t typesetter) names(names figure.Names, href string) []run {
	const longest, keptOfLonger = 12, 7
	var items []run
	for _, name := range names {
		item := run{text: name.Text, href: name.Href, isCode: name.IsTool}
		if !name.IsTool && len(names) > 1 { // the style sheet isolates code
			item.text = t.Locale.InOwnOrder(name.Text)
		}
		items = append(items, item)
	}
	if len(items) > longest {
		items = append(items[:keptOfLonger], run{text: t.Locale.T("group.more", "n", len(names)-keptOfLonger), href: href})
	}
	var runs []run
	for i, item := range items {
		runs = append(runs, run{text: t.Locale.Separator(i, len(items))}, item)
	}
	return runs
}

func (t typesetter) nouns() []string {
	var nouns []string
	for _, key := range t.Locale.Keys() {
		if noun, isNoun := strings.CutPrefix(key, locale.NounPrefix); isNoun {
			nouns = append(nouns, noun)
		}
	}
	return nouns
}

// setOutput sets the output, and keeps it as a child too, for titles and the text of images.
func (t *tag) setOutput(runs ...run) {
	t.runs = runs
	var plain []byte
	for _, r := range runs {
		plain = append(plain, r.text...)
	}
	child := ast.NewString(append(plain, t.mark.sign...))
	child.SetRaw(true)
	t.AppendChild(t, child)
}

type tagRenderer struct{}

func (tagRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(kindTag, renderTag)
	// Any HTML other than comments was rejected while parsing.
	registry.Register(ast.KindRawHTML, renderNothing)
	registry.Register(ast.KindHTMLBlock, renderNothing)
}

func renderNothing(util.BufWriter, []byte, ast.Node, bool) (ast.WalkStatus, error) {
	return ast.WalkSkipChildren, nil
}

func renderTag(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	n := node.(*tag)
	for _, r := range n.runs {
		markup := html.EscapeString(r.text)
		if r.lang != "" {
			markup = fmt.Sprintf(`<span lang="%s">%s</span>`, html.EscapeString(r.lang), markup)
		}
		if r.isCode {
			markup = "<code>" + markup + "</code>"
		}
		if r.href != "" {
			markup = fmt.Sprintf(`<a class="figure" href="%s"%s>%s</a>`, html.EscapeString(r.href), r.attributes, markup)
		}
		fmt.Fprint(w, markup)
	}
	if n.mark.sign != "" {
		fmt.Fprintf(w, `<abbr class="mark" title="%s">%s</abbr>`, html.EscapeString(n.mark.meaning), n.mark.sign)
	}
	return ast.WalkSkipChildren, nil
}
