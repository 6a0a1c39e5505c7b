package tomlfile

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/textfile"

	"github.com/BurntSushi/toml"
)

// FuzzOutline holds the outliner to the decoder: whatever passes the limits is
// shallow, and every key that the decoder finds has a line.
func FuzzOutline(f *testing.F) {
	for _, seed := range []string{
		"a = 1\n[b.c]\nd = 'x'\n[[e]]\nf = [{g = 1}, {h = [2]}]\n[[e]]\n[e.i]\nj = 1",
		"a = \"\"\"\n[[x]]\\\"\"\"\"\"\nb = '''\\'''\n\"c.d\" = 1 # [[[\n",
		"a = {b = 1,\n c = \"}\"}\n", "[ a . \"b\" ]\n'c' = 1979-05-27 07:32:00",
		"a = " + strings.Repeat("[", 40), strings.Repeat("a.", 40) + "a = 1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// The reader of text has dealt with these before the outliner runs.
		if strings.ContainsAny(text, "\r\ufeff\ufffd") {
			return
		}
		root, overLimit := outline(text)
		var decoded any
		if overLimit != nil {
			return
		}
		if _, err := toml.Decode(text, &decoded); err == nil {
			compare(t, decoded, root, 0, strings.Count(text, "\n")+1)
		}
	})
}

func compare(t *testing.T, value any, at *place, depth, lines int) {
	if depth > textfile.MaxDepth || at != nil && (at.line < 1 || at.line > lines) {
		t.Fatalf("depth %d, place %+v", depth, at)
	}
	item := func(i int) *place {
		if at == nil || i >= len(at.items) {
			return nil
		}
		return at.items[i]
	}
	switch v := value.(type) {
	case map[string]any:
		for key, child := range v {
			var found *place
			if at != nil {
				found = at.keys[key]
			}
			if isPlain := key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz") == ""; isPlain && at != nil && found == nil {
				t.Fatalf("no line for %q", key)
			}
			compare(t, child, found, depth+1, lines)
		}
	case []map[string]any:
		for i, table := range v {
			compare(t, table, item(i), depth, lines)
		}
	case []any:
		for i, element := range v {
			compare(t, element, item(i), depth+1, lines)
		}
	}
}
