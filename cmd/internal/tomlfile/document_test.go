package tomlfile

import (
	"strings"
	"testing"
	"unicode/utf8"

	"toolcount/cmd/internal/diag"
)

// FuzzDocument wants a file to survive being split, and any text to read back from a key that is set.
func FuzzDocument(f *testing.F) {
	f.Add("# top\na = 1 # one\n\n  # two\n  [[b]] # three\nc = [ # four\n '#', {d = 1},\n]\n# end", "plain")
	f.Add("A = \"\"\"\n[x]\n\"\"\"\n['y z'.w]\nv = 1979-05-27 07:32:00  \n", "\"\\\n\t\r\x00\x7f\u202e😀")
	f.Fuzz(func(t *testing.T, text, value string) {
		// The reader of text has dealt with these before a file is split.
		if strings.ContainsAny(text, "\r\ufeff\ufffd") || !utf8.ValidString(value) {
			return
		}
		var diags diag.List
		if _, ok := Parse("file", text, &diags); !ok {
			return
		}
		doc := Split(text)
		if got := doc.String(); got != text && got != text+"\n" {
			t.Fatalf("became %q", got)
		}
		for _, block := range doc.Blocks[1:] {
			block.Remove()
		}
		doc.Blocks[0].Unset("a")
		doc.Blocks[0].Set("a", Quote(value), 0)
		if table, ok := Parse("file", doc.String(), &diags); !ok || table.Verbatim("a") != value {
			t.Fatalf("%q: %v", doc, diags.Sorted())
		}
	})
}
