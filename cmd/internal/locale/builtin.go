package locale

import (
	"embed"
	"maps"
	"slices"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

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
	l := &Locale{Code: code, tag: tag, printer: message.NewPrinter(tag), builtin: builtinCatalogs[builtin](), diags: &diag.List{}}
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
