package locale

import (
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/tomlfile"
)

// Load reads a language's strings.toml. It gives nil if the file is not TOML.
func Load(fsys fs.FS, path, code string, faults *diag.List) *Locale {
	file, ok := tomlfile.Read(fsys, path, faults)
	if !ok {
		return nil
	}
	tag := language.Make(code)
	l := &Locale{
		Code: code, Path: path, tag: tag, printer: message.NewPrinter(tag),
		labels: map[string]*Label{}, numbers: map[int]string{}, faults: faults,
	}
	l.readTable(file, "")
	if months := l.labels[monthsKey]; months == nil {
		faults.Errorf(diag.File(path), "the label %q is missing; add it", monthsKey)
	} else if len(months.Texts) != 12 {
		faults.Errorf(months.Pos, "%q has %d names; list the twelve months", monthsKey, len(months.Texts))
	}
	return l
}

// Labels gives every label, in the order of their keys.
func (l *Locale) Labels() []*Label {
	return slices.SortedFunc(maps.Values(l.labels), func(a, b *Label) int { return strings.Compare(a.Key, b.Key) })
}

func (l *Locale) readTable(table *tomlfile.Table, prefix string) {
	for _, name := range table.Names() {
		label := &Label{Key: prefix + name, Pos: table.Pos(name), forms: map[string][]string{}}
		switch {
		case label.Key == monthsKey:
			label.Texts = table.Strings(name)
		case label.Key == numbersKey:
			l.readNumbers(table.Table(name))
			continue
		case !table.IsTable(name):
			label.readForm(table, name, other)
		case isPlural(table.Table(name)):
			label.readForms(table.Table(name))
		default:
			l.readTable(table.Table(name), label.Key+".")
			continue
		}
		if strings.HasPrefix(label.Key, NounPrefix) && label.forms[other] != nil && !showsCount(label.forms[other]) {
			table.Errorf(name, "the noun %q does not show its count; put {n} or {words} in it", name)
		}
		l.labels[label.Key] = label
	}
}

// readNumbers takes each word with its number, since in a plain list one missing word would shift all the others.
func (l *Locale) readNumbers(table *tomlfile.Table) {
	for _, name := range table.Names() {
		n, err := strconv.Atoi(name)
		if err != nil {
			table.Errorf(name, "%q is not a number; write numbers = { 2 = \"two\", 3 = \"three\" }", diag.Excerpt(name))
		}
		l.numbers[n] = table.String(name)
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
