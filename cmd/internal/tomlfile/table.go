// Package tomlfile takes a TOML file and returns its tables, with the line of
// every key. It is lenient where the meaning is plain (letter case, "false" in
// quotes, stray spaces) and records an error for everything else, so a reader
// asks for values and checks for errors once, at the end.
package tomlfile

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/textfile"
)

// Table is one table of a file. A table that the file lacks is an empty one.
type Table struct {
	path   string
	diags  *diag.List
	place  *place
	values map[string]any
	// spellings maps a key to the way that the file spells it, where that differs.
	spellings map[string]string
	// top is nil for the top table itself, and expected has the keys given to Expect.
	top      *Table
	expected []string
}

// Read returns the top table of a file, or false if the file is not TOML.
func Read(fsys fs.FS, path string, diags *diag.List) (*Table, bool) {
	text, ok := textfile.Read(fsys, path, diags)
	if !ok {
		return nil, false
	}
	return Parse(path, text, diags)
}

// Parse is Read for text that is already in memory.
func Parse(path, text string, diags *diag.List) (*Table, bool) {
	root, overLimit := outline(text)
	if overLimit != nil {
		diags.Limitf(diag.Pos{Path: path, Line: overLimit.line}, "%s", overLimit.message)
		return nil, false
	}
	var decoded any
	if _, err := toml.Decode(text, &decoded); err != nil {
		line, message := explain(err, text)
		diags.Errorf(diag.Pos{Path: path, Line: line}, "%s", message)
		return nil, false
	}
	values, _ := decoded.(map[string]any)
	return &Table{path: path, diags: diags, place: root, values: values}, true
}

// explain adds a fix to the decoder's message for a syntax error.
func explain(err error, text string) (line int, message string) {
	syntax, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return 1, "this is not valid TOML: " + err.Error()
	}
	start := min(max(syntax.Position.Start, 0), len(text))
	line = strings.Count(text[:start], "\n") + 1
	source, _, _ := strings.Cut(text[strings.LastIndexByte(text[:start], '\n')+1:], "\n")
	fix := `write key = value, with text in "quotes", true or false in lower case, and dates as 2026-10-28`
	switch {
	case strings.Contains(syntax.Message, "already"):
		fix = "remove one, or add the [[table]] line that is missing above it"
	case strings.Contains(syntax.Message, "escape"):
		fix = `double each backslash, or put the text in 'single quotes'`
	case strings.ContainsAny(source, "“”„‘’"):
		fix = `use straight "quotes", not typographic ones`
	case strings.HasPrefix(source, "```"):
		fix = "remove the lines of ``` that were copied with the text"
	case strings.Contains(source, "\u00a0"):
		fix = "replace the no-break space on this line with a plain one"
	case strings.Contains(syntax.Message, "top-level item to end") && strings.Count(source, `"`) > 3:
		fix = `text that has "quotes" in it goes in 'single quotes'`
	}
	return line, "this is not valid TOML: " + diag.Excerpt(strings.TrimSuffix(syntax.Message, ".")) + "; " + fix
}

// Expect names the keys that the table may have. They are then found in any
// letter case, and each other key is an error.
func (t *Table) Expect(keys ...string) {
	t.expected = keys
	exact := 0
	for _, key := range keys {
		if t.Has(key) {
			exact++
		}
	}
	if exact == len(t.values) {
		return
	}
	t.normalizeKeys(func(spelled string) (string, bool) {
		i := slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, spelled) })
		if i < 0 {
			t.Errorf(spelled, "unknown %s %q; %s", t.noun(spelled), diag.Excerpt(spelled),
				diag.SuggestAmong(spelled, keys))
			return "", false
		}
		return keys[i], true
	})
}

// Names is for a table whose keys the editor chooses. It returns them in lower
// case, in which they are then found, and in the order of the file.
func (t *Table) Names() []string {
	plain := func(spelled string) string { return strings.ToLower(strings.TrimSpace(spelled)) }
	keys := t.keysInOrder()
	if !slices.ContainsFunc(keys, func(key string) bool { return plain(key) != key }) {
		return keys
	}
	t.normalizeKeys(func(spelled string) (string, bool) { return plain(spelled), true })
	return t.keysInOrder()
}

// Spelling is a key as the file has it.
func (t *Table) Spelling(key string) string { return cmp.Or(t.spellings[key], key) }

func (t *Table) normalizeKeys(canonical func(spelled string) (string, bool)) {
	values, spellings := make(map[string]any, len(t.values)), map[string]string{}
	for _, spelled := range t.keysInOrder() {
		key, known := canonical(spelled)
		if !known {
			continue
		}
		if first, taken := spellings[key]; taken {
			t.Errorf(spelled, "%q is given twice; the first is %q on line %d, so remove one",
				spelled, first, t.Pos(first).Line)
			continue
		}
		values[key], spellings[key] = t.values[spelled], t.Spelling(spelled)
	}
	t.values, t.spellings = values, spellings
}

func (t *Table) keysInOrder() []string {
	type placed struct {
		key  string
		line int
	}
	all := make([]placed, 0, len(t.values))
	for key := range t.values {
		all = append(all, placed{key, t.Pos(key).Line})
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.key, b.key)) })
	keys := make([]string, len(all))
	for i, p := range all {
		keys[i] = p.key
	}
	return keys
}

func (t *Table) noun(key string) string {
	switch t.values[key].(type) {
	case map[string]any, []map[string]any:
		return "table"
	}
	return "key"
}

// Has reports whether the file has the key.
func (t *Table) Has(key string) bool {
	_, found := t.values[key]
	return found
}

// Pos is the line of a key, or the table's start if it lacks the key.
func (t *Table) Pos(key string) diag.Pos { return diag.Pos{Path: t.path, Line: t.placeOf(key).line} }

func (t *Table) placeOf(key string) *place {
	if found := t.place.keys[t.Spelling(key)]; found != nil {
		return found
	}
	return &place{line: t.place.line}
}

// Errorf records an error on the line of a key.
func (t *Table) Errorf(key, format string, args ...any) {
	// A line added at the end of a file falls into its last table.
	if t.top != nil && slices.Contains(t.top.expected, key) && !slices.Contains(t.expected, key) {
		format, args = "%q is read as part of the table above it; move this line above the file's first [table]", []any{key}
	}
	t.diags.Errorf(t.Pos(key), format, args...)
}

// Require records an error if the key is absent or blank. The example shows a good value.
func (t *Table) Require(key, example string) {
	if t.isBlank(key) {
		t.Errorf(key, "%q is missing; add a line such as %s = %s", key, key, example)
	}
}

func (t *Table) isBlank(key string) bool {
	text, isText := t.values[key].(string)
	return !t.Has(key) || isText && spelling.Trim(text) == ""
}

// IsTable reports whether the key holds a table.
func (t *Table) IsTable(key string) bool {
	_, is := t.values[key].(map[string]any)
	return is
}

// Table returns the table under a key.
func (t *Table) Table(key string) *Table {
	if t.Has(key) && !t.IsTable(key) {
		t.Errorf(key, "%q must be one table; write [%s] on a line above its keys", key, key)
	}
	values, _ := t.values[key].(map[string]any)
	return t.child(t.placeOf(key), values)
}

// Tables returns the tables of an array, such as [[tools]].
func (t *Table) Tables(key string) []*Table {
	all, ok := t.values[key].([]map[string]any)
	if inline, isList := t.values[key].([]any); isList {
		all, ok = elements[map[string]any](inline)
	}
	if t.Has(key) && !ok {
		t.Errorf(key, "%q must be a list of tables; write [[%s]], with two brackets, above each", key, key)
	}
	array := t.placeOf(key)
	tables := make([]*Table, len(all))
	for i, values := range all {
		at := array
		if i < len(array.items) {
			at = array.items[i]
		}
		tables[i] = t.child(at, values)
	}
	return tables
}

func (t *Table) child(at *place, values map[string]any) *Table {
	return &Table{path: t.path, diags: t.diags, place: at, values: values, top: cmp.Or(t.top, t)}
}

func elements[T any](list []any) ([]T, bool) {
	typed := make([]T, len(list))
	for i, element := range list {
		var ok bool
		if typed[i], ok = element.(T); !ok {
			return nil, false
		}
	}
	return typed, true
}
