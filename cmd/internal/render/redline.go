package render

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"

	"toolcount/cmd/internal/visible"
)

// Redline is a text before and after a change, cut to an excerpt round each edit. Hidden characters are spelled out.
type Redline struct {
	Old, New []Run
}

// Run is a stretch of text that the other side has too, or lacks.
type Run struct {
	Text    string
	Differs bool
}

var (
	wordOrSign = regexp.MustCompile(`(?s)⟨[^⟩]*⟩|[\pL\pM\pN_]+|.`)
	sentence   = regexp.MustCompile(`[^.\n]*[.\n]|.+`)
)

// sharedRedlines is redline for templates. It compares two texts once, though each language's page shows them.
func sharedRedlines() func(before, after string) Redline {
	var known sync.Map
	return func(before, after string) Redline {
		r, has := known.Load([2]string{before, after})
		if !has {
			r, _ = known.LoadOrStore([2]string{before, after}, redline(before, after))
		}
		return r.(Redline)
	}
}

func redline(before, after string) Redline {
	var r Redline
	diffs := diffWords(visible.Reveal(before), visible.Reveal(after))
	for i, diff := range diffs {
		switch diff.Type {
		case diffmatchpatch.DiffDelete:
			r.Old = appendEdit(r.Old, diff.Text)
		case diffmatchpatch.DiffInsert:
			r.New = appendEdit(r.New, diff.Text)
		default:
			same := Run{Text: nearEdits(diff.Text, i > 0, i < len(diffs)-1)}
			r.Old, r.New = append(r.Old, same), append(r.New, same)
		}
	}
	return r
}

// diffWords compares by words. The time can grow with their square, so huge texts go by sentences, or whole.
func diffWords(before, after string) []diffmatchpatch.Diff {
	const maxPieces = 12_000
	for _, piece := range []*regexp.Regexp{wordOrSign, sentence} {
		old, now := piece.FindAllString(before, maxPieces), piece.FindAllString(after, maxPieces)
		if max(len(old), len(now)) < maxPieces {
			return diffPieces(old, now)
		}
	}
	return diffPieces([]string{before}, []string{after})
}

// diffPieces gives each piece a character, since those are what the library compares.
func diffPieces(old, now []string) []diffmatchpatch.Diff {
	pieces := slices.Compact(slices.Sorted(slices.Values(slices.Concat(old, now))))
	encode := func(text []string) []rune {
		codes := make([]rune, len(text))
		for i, piece := range text {
			code, _ := slices.BinarySearch(pieces, piece)
			codes[i] = rune(code)
		}
		return codes
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // the same input must give the same bytes
	diffs := differ.DiffMainRunes(encode(old), encode(now), false)
	for i, diff := range diffs {
		var text strings.Builder
		for _, code := range diff.Text {
			text.WriteString(pieces[code])
		}
		diffs[i].Text = text.String()
	}
	return slices.DeleteFunc(diffs, func(diff diffmatchpatch.Diff) bool { return diff.Text == "" })
}

// appendEdit marks a space between two edits with them.
func appendEdit(runs []Run, text string) []Run {
	if n := len(runs); n > 1 && runs[n-1].Text == " " && runs[n-2].Differs {
		text = runs[n-2].Text + " " + text
		runs = runs[:n-2]
	}
	return append(runs, Run{text, true})
}

// nearEdits keeps a few words at each end of an unchanged text that touches an edit.
func nearEdits(text string, followsEdit, precedesEdit bool) string {
	const context, leastCut = 60, 30 // characters
	words := wordOrSign.FindAllString(text, -1)
	start, end := 0, len(words)
	for kept := 0; followsEdit && kept < context && start < end; start++ {
		kept += utf8.RuneCountInString(words[start])
	}
	for kept := 0; precedesEdit && kept < context && start < end; end-- {
		kept += utf8.RuneCountInString(words[end-1])
	}
	if utf8.RuneCountInString(strings.Join(words[start:end], "")) < leastCut {
		return text
	}
	head, tail := strings.Join(words[:start], ""), strings.Join(words[end:], "")
	if followsEdit {
		head = strings.TrimRight(head, " ") + " "
	}
	if precedesEdit {
		tail = " " + strings.TrimLeft(tail, " ")
	}
	return head + "[…]" + tail
}
