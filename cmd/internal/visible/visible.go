// Package visible replaces control characters with their Unicode pictures, such
// as ␛. XML forbids control characters, and a terminal would act on them.
package visible

import (
	"bytes"
	"encoding/binary"
	"slices"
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

// hasControl reads the whole site, so it passes over eight bytes at once if none is below a space.
func hasControl(text []byte) bool {
	const spaces, highBits = 0x2020202020202020, 0x8080808080808080
	for ; len(text) >= 8; text = text[8:] {
		if word := binary.LittleEndian.Uint64(text); (word-spaces)&^word&highBits != 0 && slices.ContainsFunc(text[:8], isControl) {
			return true
		}
	}
	return slices.ContainsFunc(text, isControl)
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
