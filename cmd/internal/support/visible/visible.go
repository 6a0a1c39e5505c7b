// Package visible takes text and gives it with Unicode's pictures in place of
// control characters, which XML forbids and a terminal would obey.
package visible

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// String is for a name or a description.
func String(text string) string { return strings.Map(picture, text) }

// Bytes is for a whole file. It gives the same slice back if that is clean, as nearly all are.
func Bytes(text []byte) []byte {
	if !hasControl(text) && !bytes.Contains(text, []byte("\xef\xbf")) {
		return text
	}
	return bytes.Map(picture, text)
}

func isControl(r rune) bool { return r < ' ' && r != '\n' && r != '\t' && r != '\r' }

func picture(r rune) rune {
	switch {
	case isControl(r):
		return '\u2400' + r
	case r == '\ufffe' || r == '\uffff':
		return '\ufffd'
	}
	return r
}

// hasControl looks at eight bytes at once, since every byte of the site passes through here.
func hasControl(text []byte) bool {
	const ones = 0x0101010101010101
	for len(text) > 0 {
		if len(text) >= 8 {
			if word := binary.LittleEndian.Uint64(text); (word-' '*ones)&^word&(0x80*ones) == 0 {
				text = text[8:]
				continue
			}
		}
		chunk := text[:min(8, len(text))]
		for _, c := range chunk {
			if isControl(rune(c)) {
				return true
			}
		}
		text = text[len(chunk):]
	}
	return false
}
