package visible

import (
	"strings"
	"testing"
)

func TestControlCharactersBecomePictures(t *testing.T) {
	for text, want := range map[string]string{
		"":                   "",
		"größer\r\n\tand on": "größer\r\n\tand on",
		"red: \x1b[31m":      "red: ␛[31m",
		"\x00":               "␀",
		"\ufffe\uffff":       "\ufffd\ufffd",
	} {
		if got := String(text); got != want {
			t.Errorf("String(%q) = %q, want %q", text, got, want)
		}
		if got := string(Bytes([]byte(text))); got != want {
			t.Errorf("Bytes(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAControlCharacterIsFoundInAnyPlace(t *testing.T) {
	const text = "größer\nthan two words"
	for control := range rune(' ') {
		for i := range text {
			with := text[:i] + string(control) + text[i:]
			if got := string(Bytes([]byte(with))); strings.ContainsFunc(got, isControl) || got != String(with) {
				t.Errorf("Bytes(%q) = %q", with, got)
			}
		}
	}
}
