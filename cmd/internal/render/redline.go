package render

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"toolcount/cmd/internal/support/visible"
)

// Redline is a text before and after a change, with its hidden characters spelled out.
type Redline struct {
	Old, New []Run
	// Long is set if the two are better folded away.
	Long bool
}

// Run is a stretch of text that the other side has too, or lacks.
type Run struct {
	Text    string
	Differs bool
}

var wordOrSign = regexp.MustCompile(`(?s)⟨[^⟩]*⟩|[\pL\pM\pN_]+|.`)

func redline(before, after string) Redline {
	const longCharacters, longLines = 700, 14
	before, after = visible.Reveal(before), visible.Reveal(after)
	old, now := wordOrSign.FindAllString(before, -1), wordOrSign.FindAllString(after, -1)
	oldStays, nowStays := commonWords(old, now)
	return Redline{
		Old: runs(old, oldStays), New: runs(now, nowStays),
		Long: utf8.RuneCountInString(before+after) > longCharacters || strings.Count(before+after, "\n") > longLines,
	}
}

// commonWords finds the longest common subsequence. If very much differs, only the two ends count as common.
func commonWords(a, b []string) (inA, inB []bool) {
	const maxCells = 1 << 20
	inA, inB = make([]bool, len(a)), make([]bool, len(b))
	start, n, m := 0, len(a), len(b)
	for ; start < min(n, m) && a[start] == b[start]; start++ {
		inA[start], inB[start] = true, true
	}
	for ; start < min(n, m) && a[n-1] == b[m-1]; n, m = n-1, m-1 {
		inA[n-1], inB[m-1] = true, true
	}
	a, b = a[start:n], b[start:m]
	if len(a)*len(b) > maxCells {
		return inA, inB
	}
	width := len(b) + 1
	longest := make([]int32, (len(a)+1)*width)
	for i := range slices.Backward(a) {
		for j := range slices.Backward(b) {
			if at := i*width + j; a[i] == b[j] {
				longest[at] = longest[at+width+1] + 1
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case a[i] == b[j]:
			inA[start+i], inB[start+j] = true, true
			i, j = i+1, j+1
		case longest[at+width] >= longest[at+1]:
			i++
		default:
			j++
		}
	}
	return inA, inB
}

func runs(words []string, stays []bool) []Run {
	// A space between two marked words is marked with them.
	for i := 1; i+1 < len(words); i++ {
		stays[i] = stays[i] && (words[i] != " " || stays[i-1] || stays[i+1])
	}
	var joined []Run
	for start, end := 0, 1; start < len(words); end++ {
		if end == len(words) || stays[end] != stays[start] {
			joined, start = append(joined, Run{strings.Join(words[start:end], ""), !stays[start]}), end
		}
	}
	return joined
}
