package visible

import (
	"testing"
	"unicode/utf8"
)

// FuzzBytes holds the quick scan to the plain one.
func FuzzBytes(f *testing.F) {
	for _, seed := range []string{"", "a line\nand größer", "12345678\x1b[31m and more", "0123456\x00", "\uffff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, want := string(Bytes([]byte(text))), String(text); utf8.ValidString(text) && got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
