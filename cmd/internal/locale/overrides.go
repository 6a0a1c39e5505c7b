package locale

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

// Load lays a project's strings.toml, if it exists, over the built-in labels. It returns nil if the file is not TOML.
func Load(fsys fs.FS, path string, exists bool, code string, diags *diag.List) *Locale {
	l := Builtin(code)
	l.Path, l.diags = path, diags
	if exists {
		file, ok := tomlfile.Read(fsys, path, diags)
		if !ok {
			return nil
		}
		l.override(readCatalog(file))
	}
	l.noteEnglishLabels()
	return l
}

func (l *Locale) override(own catalog) {
	if own.numbers != nil {
		l.numbers = own.numbers
	}
	for _, key := range slices.Sorted(maps.Keys(own.labels)) {
		label := own.labels[key]
		l.checkPlaceholders(label)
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

// NoticeUnused tells of each label of the project's own that no page has shown. It may be a slip for a built-in one.
func (l *Locale) NoticeUnused(isShown func(key string) bool) {
	for _, label := range l.overrides {
		if l.builtin.labels[label.Key] != nil || label.IsNoun() || label.IsNaming() || isShown(label.Key) {
			continue
		}
		notOverridden := slices.DeleteFunc(slices.Sorted(maps.Keys(l.builtin.labels)), func(key string) bool {
			return slices.Contains(l.overrides, l.labels[key])
		})
		fix := diag.Suggest(label.Key, notOverridden, `"toolcount labels" prints the keys that they use`)
		l.diags.Noticef(label.Pos, "no page shows the label %q; %s", diag.Excerpt(label.Key), fix)
	}
}

func (l *Locale) checkPlaceholders(label *Label) {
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
			if slices.Contains(given, name) {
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
