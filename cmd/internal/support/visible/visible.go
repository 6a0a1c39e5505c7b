// Package visible replaces control characters with their Unicode pictures, such
// as ␛. XML forbids control characters, and a terminal would act on them.
package visible

import (
	"bytes"
	"strings"
)

// String is for a name or a description.
func String(text string) string { return strings.Map(picture, text) }

// Bytes is for a whole file. It returns the same slice if there is nothing to replace.
func Bytes(text []byte) []byte {
	if hasControl(text) || bytes.Contains(text, []byte("\ufffe")) || bytes.Contains(text, []byte("\uffff")) {
		return bytes.Map(picture, text)
	}
	return text
}

// hasControl is a plain loop, since slices.ContainsFunc would make a call for each byte of the site.
func hasControl(text []byte) bool {
	for _, c := range text {
		if isControl(rune(c)) {
			return true
		}
	}
	return false
}

func isControl(c rune) bool { return c < ' ' && c != '\n' && c != '\t' && c != '\r' }

func picture(r rune) rune {
	switch {
	case isControl(r):
		return '\u2400' + r
	case r == '\ufffe' || r == '\uffff':
		return '\ufffd'
	}
	return r
}
