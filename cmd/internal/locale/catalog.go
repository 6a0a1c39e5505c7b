package locale

import (
	"embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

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
			label.Texts = table.Strings(name)
			if len(label.Texts) != 12 {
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
			table.Errorf(form, "the forms %q and %q of the label %q show different values; "+
				"give them the same {placeholders}", form, other, l.Key)
		}
	}
}

func (l *Label) readForm(table *tomlfile.Table, key, form string) {
	text := table.Verbatim(key)
	isSeparator := l.Key == "format.and" || l.Key == "format.comma"
	if !isSeparator {
		text = strings.TrimSpace(text)
	}
	l.Texts = append(l.Texts, text)
	l.forms[form] = split(text)
	switch {
	case text == "":
		table.Errorf(key, "the label %q is empty; write its text", l.Key)
	case slices.ContainsFunc(l.forms[form], func(piece string) bool { return strings.ContainsAny(piece, "{}") }):
		table.Errorf(key,
			"the label %q has a stray brace; a label takes {placeholders}, and figures belong in the Markdown files", l.Key)
	}
}

//go:embed labels/*.toml
var builtinFiles embed.FS

// BuiltinLanguages are those whose labels come with the program.
var BuiltinLanguages = []string{"de", "en", "es", "fr"}

// builtinCatalogs parse a language's labels when they are first needed.
var builtinCatalogs = map[string]func() catalog{}

func init() {
	for _, code := range BuiltinLanguages {
		builtinCatalogs[code] = sync.OnceValue(func() catalog { return parseBuiltin(code, &diag.List{}) })
	}
}

// Preload parses the built-in labels of some languages before they are needed.
func Preload(codes []string) {
	for _, code := range codes {
		builtin, _ := builtinFor(code)
		builtinCatalogs[builtin]()
	}
}

func parseBuiltin(code string, diags *diag.List) catalog {
	file, _ := tomlfile.Parse("built-in "+code+".toml", BuiltinText(code), diags)
	return readCatalog(file)
}

// builtinFor names the built-in language that serves a code: "de" for "de-AT", and "en" where there is none.
func builtinFor(code string) (builtin string, isSame bool) {
	base, _ := language.Make(code).Base()
	if slices.Contains(BuiltinLanguages, base.String()) {
		return base.String(), true
	}
	return "en", false
}

// BuiltinText returns the built-in labels that serve a language, in the format of strings.toml.
func BuiltinText(code string) string {
	builtin, _ := builtinFor(code)
	text, _ := builtinFiles.ReadFile("labels/" + builtin + ".toml")
	return string(text)
}

// Builtin returns a language with no labels of a project's own.
func Builtin(code string) *Locale {
	tag := language.Make(code)
	builtin, isSame := builtinFor(code)
	l := &Locale{Code: code, tag: tag, direction: DirectionOf(code), diags: &diag.List{}}
	l.printer = message.NewPrinter(numberTag(tag))
	l.builtin = builtinCatalogs[builtin]()
	l.labels = maps.Clone(l.builtin.labels)
	if isSame {
		l.numbers = l.builtin.numbers
	} else {
		l.english = Builtin("en")
		maps.DeleteFunc(l.labels, func(_ string, label *Label) bool { return label.hasWords() })
	}
	if code != builtin {
		delete(l.labels, nameKey) // so that "de-AT" is not just "Deutsch"
	}
	return l
}
