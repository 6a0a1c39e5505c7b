package locale

import (
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

// catalog is one file of labels.
type catalog struct {
	labels map[string]*Label
	// numbers are those that are spelled out. They are nil if the file is silent.
	numbers map[int]string
}

func readCatalog(file *tomlfile.Table) catalog {
	c := catalog{labels: map[string]*Label{}}
	c.readTable(file, "")
	return c
}

func (c *catalog) readTable(table *tomlfile.Table, prefix string) {
	for _, name := range table.Names() {
		label := &Label{Key: prefix + name, Pos: table.Pos(name), forms: map[string][]string{}}
		switch {
		case label.Key == monthsKey:
			if label.Texts = table.Strings(name); len(label.Texts) != 12 {
				table.Errorf(name, "%q has %d names; list the twelve months", monthsKey, len(label.Texts))
				continue
			}
		case label.Key == numbersKey:
			c.readNumbers(table.Table(name))
			continue
		case !table.IsTable(name):
			label.readForm(table, name, other)
		case isPlural(table.Table(name)) && !IsNamingKey(label.Key+"."): // a category may be called "other"
			label.readForms(table.Table(name))
		default:
			c.readTable(table.Table(name), label.Key+".")
			continue
		}
		if label.IsNoun() && label.forms[other] != nil && !showsCount(label.forms[other]) {
			table.Errorf(name, "the noun %q does not show its count; put {n} or {words} in it", name)
		}
		c.labels[label.Key] = label
	}
}

// readNumbers takes each word with its number, since in a plain list one missing word would shift all the others.
func (c *catalog) readNumbers(table *tomlfile.Table) {
	c.numbers = map[int]string{}
	for _, name := range table.Names() {
		n, err := strconv.Atoi(name)
		if err != nil {
			table.Errorf(name, "%q is not a number; write numbers = { 2 = \"two\", 3 = \"three\" }", diag.Excerpt(name))
		}
		c.numbers[n] = table.String(name)
	}
}

func isPlural(table *tomlfile.Table) bool {
	return slices.ContainsFunc(table.Names(), func(name string) bool { return slices.Contains(Forms, name) })
}

func (l *Label) readForms(table *tomlfile.Table) {
	table.Expect(Forms...)
	table.Require(other, `"{n} tools"`)
	for _, form := range Forms {
		if table.Has(form) {
			l.readForm(table, form, form)
		}
	}
	// A form may spell out its number, and "zero" may say something else altogether.
	uncounted := func(form string) []string {
		return slices.DeleteFunc(placeholders(l.forms[form]), func(name string) bool { return name == "n" })
	}
	for form := range l.forms {
		if form != "zero" && table.Has(other) && !slices.Equal(uncounted(form), uncounted(other)) {
			table.Errorf(form, "the forms %q and %q of the label %q show different values; give them the same {placeholders}", form, other, l.Key)
		}
	}
}

func (l *Label) readForm(table *tomlfile.Table, key, form string) {
	text := table.Verbatim(key)
	isSeparator := l.Key == "format.and" || l.Key == "format.comma"
	if !isSeparator {
		text = strings.TrimSpace(text)
	}
	l.Texts, l.forms[form] = append(l.Texts, text), split(text)
	switch {
	case text == "":
		table.Errorf(key, "the label %q is empty; write its text", l.Key)
	case slices.ContainsFunc(l.forms[form], func(piece string) bool { return strings.ContainsAny(piece, "{}") }):
		table.Errorf(key, "the label %q has a stray brace; a label takes {placeholders}, and figures belong in the Markdown files", l.Key)
	}
}
