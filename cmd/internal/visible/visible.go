// Package visible replaces control characters with their Unicode pictures, such
// as ␛. XML forbids control characters, and a terminal would act on them.
package visible

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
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
		word := binary.LittleEndian.Uint64(text)
		if (word-spaces)&^word&highBits != 0 && slices.ContainsFunc(text[:8], isControl) {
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

// IsHidden reports whether a character is invisible, or looks like a plain space and is none.
func IsHidden(r rune) bool {
	const blankBraille = '\u2800'
	if r < unicode.MaxASCII {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return r == blankBraille ||
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z, unicode.Variation_Selector,
			unicode.Other_Default_Ignorable_Code_Point)
}

var (
	// Tag characters mirror ASCII, so a model can read a sentence in them that a person cannot see.
	tagRun = regexp.MustCompile(`[\x{E0020}-\x{E007E}]+`)
	// Unseen are spaces around the text or at the end of a line, and runs of them that do not indent one.
	unseenSpace = regexp.MustCompile(`\A[ \t\n]+|[ \t\n]+\z|[ \t]+\n|\n[ \t]+|[ \t]{2,}|\t`)
	spaceMarks  = strings.NewReplacer(" ", "␣", "\t", "⇥", "\n", "↵\n")
)

const tagOffset = 0xE0000

// Reveal is for a text that is compared with another. It spells out all that a reader could not see.
func Reveal(text string) string {
	text = unseenSpace.ReplaceAllStringFunc(text, func(space string) string {
		if indents := len(space) > 1 && space[0] == '\n' && !strings.HasSuffix(text, space); indents {
			return space
		}
		return spaceMarks.Replace(space)
	})
	text = tagRun.ReplaceAllStringFunc(text, func(tags string) string {
		return "⟨U+E00xx: " + strings.Map(func(r rune) rune { return r - tagOffset }, tags) + "⟩"
	})
	var shown strings.Builder
	for _, r := range strings.TrimSuffix(text, "\n") {
		if IsHidden(r) {
			fmt.Fprintf(&shown, "⟨%U⟩", r)
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}
