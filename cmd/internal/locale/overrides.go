package locale

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

// Load lays a project's strings.toml, if it exists, over the built-in labels.
// The templates' texts tell which further keys and placeholders the project
// uses. It returns nil if the file is not TOML.
func Load(fsys fs.FS, path string, exists bool, code string, templates []string, diags *diag.List) *Locale {
	l := Builtin(code)
	l.Path, l.diags = path, diags
	if exists {
		file, ok := tomlfile.Read(fsys, path, diags)
		if !ok {
			return nil
		}
		l.override(readCatalog(file), templates)
	}
	l.noteEnglishLabels()
	return l
}

func (l *Locale) override(own catalog, templates []string) {
	if own.numbers != nil {
		l.numbers = own.numbers
	}
	calls := sync.OnceValue(func() labelCalls { return findLabelCalls(templates) })
	isOverridden := func(key string) bool { return own.labels[key] != nil }
	notOverridden := slices.DeleteFunc(slices.Collect(maps.Keys(l.builtin.labels)), isOverridden)
	for _, key := range slices.Sorted(maps.Keys(own.labels)) {
		if label := own.labels[key]; l.checkKey(label, notOverridden, calls) {
			l.checkPlaceholders(label, calls)
			l.warnOfUnmarked(label)
			for _, pieces := range label.forms {
				for i := 0; i < len(pieces); i += 2 {
					pieces[i] = l.BindPunctuation(pieces[i])
				}
			}
			l.labels[key] = label
			l.overrides = append(l.overrides, label)
		}
	}
}

// checkKey leaves out a key that looks like a slip for a built-in one. Any other key may be the project's own.
func (l *Locale) checkKey(label *Label, notOverridden []string, calls func() labelCalls) bool {
	if l.builtin.labels[label.Key] != nil || label.IsNoun() || label.IsNaming() || calls()[label.Key] != nil {
		return true
	}
	if suggestion := diag.Suggest(label.Key, notOverridden, ""); suggestion != "" {
		l.diags.Noticef(label.Pos, "unknown label %q; %s", diag.Excerpt(label.Key), suggestion)
		return false
	}
	if calls().values(label.Key) == nil {
		l.diags.Noticef(label.Pos, `no page shows the label %q; "toolcount labels" prints the keys that they use`,
			diag.Excerpt(label.Key))
	}
	return true
}

func (l *Locale) checkPlaceholders(label *Label, calls func() labelCalls) {
	var given []string
	switch builtin := l.builtin.labels[label.Key]; {
	case label.IsNoun():
		given = []string{"n"}
	case label.IsNaming():
	case label.Key == "format.day":
		given = l.builtin.labels["format.date"].Placeholders()
	case builtin != nil:
		given = builtin.Placeholders()
	default:
		return // only the template that shows it knows its values
	}
	for _, pieces := range label.forms {
		for _, name := range placeholders(pieces) {
			if slices.Contains(given, name) || slices.Contains(calls().values(label.Key), name) {
				continue
			}
			fix := "it takes none, so remove it"
			if len(given) > 0 {
				fix = diag.SuggestAmong(name, given)
			}
			l.diags.Errorf(label.Pos, "the label %q has no value for {%s}; %s", label.Key, name, fix)
		}
	}
}

func (l *Locale) noteEnglishLabels() {
	var lacking []string
	for key, label := range l.builtin.labels {
		if l.labels[key] == nil && key != nameKey && !label.IsNoun() {
			lacking = append(lacking, key)
		}
	}
	if len(lacking) > 0 {
		slices.Sort(lacking)
		l.diags.Noticef(diag.File(l.Path),
			`%q lacks %d of the labels, which appear in English (%s); "toolcount labels" prints them to translate`,
			l.Code, len(lacking), diag.Excerpt(strings.Join(lacking, ", ")))
	}
}

// labelCalls has, for each quoted word in the templates, the quoted words of the same actions.
// For {{t "byline" "author" .Name}}, "byline" has "author".
type labelCalls map[string][]string

var (
	action     = regexp.MustCompile(`(?s)\{\{.*?\}\}`)
	quotedWord = regexp.MustCompile("[\"`][\\w.-]+[\"`]")
)

func findLabelCalls(templates []string) labelCalls {
	calls := labelCalls{}
	for _, text := range action.FindAllString(strings.Join(templates, "\n"), -1) {
		words := quotedWord.FindAllString(text, -1)
		for i, word := range words {
			words[i] = word[1 : len(word)-1]
		}
		for _, word := range words {
			calls[word] = append(calls[word], words...)
		}
	}
	return calls
}

// values also finds a key that a template puts together, as in (print "method." .Method).
func (c labelCalls) values(key string) []string {
	values := slices.Clone(c[key])
	for i, r := range key {
		if r == '.' || r == '_' {
			values = append(values, c[key[:i+1]]...)
		}
	}
	return values
}
