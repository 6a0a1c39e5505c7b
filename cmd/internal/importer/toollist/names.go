package toollist

import (
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
)

const maxNameLength = 128 // as the specification advises

var (
	bullet      = regexp.MustCompile(`^([-*+–][\s\pZ]|[•◦▪·]|\d+[.)][\s\pZ])`)
	capitalized = regexp.MustCompile(`^\p{Lu}\p{Ll}+$`)
	lowerCase   = regexp.MustCompile(`^\p{Ll}`)
	headingWord = regexp.MustCompile(`^\p{Lu}(\p{Ll}+|\p{Lu}+)$`)
	nameLike    = regexp.MustCompile(`^[\pN_]*\pL[\pL\pM\pN_]*([-./:]+[\pL\pM\pN_]+)*$`)
)

// lineLayout is how a line starts.
type lineLayout struct{ isIndented, hasBullet bool }

// readNames reads plain text with one name a line.
func (l *savedList) readNames(text string) {
	if strings.HasPrefix(spelling.Trim(text), "<") {
		l.errorf(1,
			"this is an HTML or XML page, not a list of tools; save the server's reply to tools/list, or write one name a line")
		return
	}
	var words []inventory.Tool
	var first lineLayout
	number := 0
	for line := range strings.Lines(text) {
		number++
		isIndented := strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
		if line = spelling.Trim(line); line == "" {
			continue
		}
		name := spelling.Trim(strings.Trim(withoutBullet(line), "`\""))
		if len(l.Tools) == 0 && isColumnHeader(line) || l.notePlaceholder(name, number) {
			continue
		}
		current := lineLayout{isIndented: isIndented, hasBullet: bullet.MatchString(line)}
		if len(l.Tools) == 0 {
			first = current
		}
		switch {
		case !isName(name):
			l.errorf(number, `%q is not a tool's name; write one name a line, or head a table's column of names "Tool"`,
				diag.Excerpt(line))
		// Stray spaces are common, so they count only beside a single word such as "jars".
		case current.hasBullet != first.hasBullet, current != first && (isWord(name) || isWord(l.Tools[0].Name)):
			l.errorf(number, "%q is indented or bulleted unlike %q, so one may be a group or a parameter; "+
				"keep only the tools, and start their lines alike", diag.Excerpt(name), diag.Excerpt(l.Tools[0].Name))
			return
		default:
			l.add(inventory.Tool{Name: name, Line: number})
		}
		if headingWord.MatchString(line) {
			words = append(words, inventory.Tool{Name: name, Line: number})
		}
		if l.shouldStop() {
			return
		}
	}
	l.refuseHeadings(words)
}

// withoutBullet also takes off a number, as in "2. get_jar".
func withoutBullet(text string) string {
	return spelling.Trim(bullet.ReplaceAllString(spelling.Trim(text), ""))
}

// isColumnHeader is true of what heads a spreadsheet's only column.
func isColumnHeader(line string) bool {
	known := []string{"name", "names", "tool", "tools", "toolname", "toolnames"}
	return !strings.Contains(line, "`") && slices.Contains(known, foldHeader(line))
}

func isWord(name string) bool { return !strings.ContainsAny(name, "_-./:") }

func isName(text string) bool {
	// "null" is what jq prints for a key that is not there.
	return len(text) <= maxNameLength && nameLike.MatchString(text) && !strings.Contains(text, "://") && text != "null"
}

// refuseHeadings reports capitalized words such as "Unauthorized" or "JARS".
// They pass as names only in a list where no name starts in lower case.
func (l *savedList) refuseHeadings(words []inventory.Tool) {
	startsInLowerCase := func(tool inventory.Tool) bool { return lowerCase.MatchString(tool.Name) }
	if len(l.Tools) > 1 && !slices.ContainsFunc(l.Tools, startsInLowerCase) {
		return
	}
	for _, word := range words {
		l.errorf(word.Line,
			"%q looks like a heading or a message; remove it, or put it in `backticks` if it is a tool's name",
			diag.Excerpt(word.Name))
	}
}
