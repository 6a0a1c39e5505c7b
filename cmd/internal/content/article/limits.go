package article

import (
	"strings"

	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/textfile"
)

const maxParagraph = 64 << 10

// withinLimits refuses what would take the Markdown parser quadratic time.
func withinLimits(path, body string, faults *diag.List) bool {
	pos := diag.Pos{Path: path}
	var current paragraph
	for line := range strings.Lines(body) {
		pos.Line++
		if strings.TrimSpace(line) == "" {
			current = paragraph{}
			continue
		}
		switch current.add(line); {
		case max(current.deepest, blockDepth(line)) > textfile.MaxDepth:
			faults.Errorf(pos, "this is past the limit of %d levels of nesting; flatten it", textfile.MaxDepth)
			return false
		case current.size > maxParagraph:
			faults.Errorf(pos, "this paragraph is past the limit of %d KiB; split it with a blank line", maxParagraph>>10)
			return false
		}
	}
	return true
}

// paragraph measures the lines since the last blank one.
type paragraph struct{ size, open, deepest int }

func (p *paragraph) add(line string) {
	p.size += len(line)
	for _, c := range []byte(line) {
		switch c {
		case '[', '(':
			p.open++
			p.deepest = max(p.deepest, p.open)
		case ']', ')':
			p.open = max(p.open-1, 0)
		}
	}
}

// blockDepth is about how many quotes and lists a line stands in.
func blockDepth(line string) int {
	const indentPerLevel = 4
	content := strings.TrimLeft(line, " \t>-+*.)0123456789")
	markers := line[:len(line)-len(content)]
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	return max(strings.Count(markers, ">"), len(strings.Fields(markers)), indent/indentPerLevel)
}
