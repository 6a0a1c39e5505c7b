// Package visible replaces control characters with their Unicode pictures, such
// as ␛. XML forbids control characters, and a terminal would act on them.
package visible

import (
	"bytes"
	"slices"
	"strings"
)

// String is for a name or a description.
func String(text string) string { return strings.Map(picture, text) }

// Bytes is for a whole file. It returns the same slice if there is nothing to replace.
func Bytes(text []byte) []byte {
	if slices.ContainsFunc(text, isControl) || bytes.Contains(text, []byte("\ufffe")) || bytes.Contains(text, []byte("\uffff")) {
		return bytes.Map(picture, text)
	}
	return text
}

func isControl[C byte | rune](c C) bool { return c < ' ' && c != '\n' && c != '\t' && c != '\r' }

func picture(r rune) rune {
	switch {
	case isControl(r):
		return '\u2400' + r
	case r == '\ufffe' || r == '\uffff':
		return '\ufffd'
	}
	return r
}
