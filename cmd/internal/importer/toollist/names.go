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

// readNames reads plain text with one name a line. Text without a single name is no list.
func (f *file) readNames(text string) {
	list := f.newServer("", 1)
	if strings.HasPrefix(spelling.Trim(text), "<") {
		list.errorf(1, "this is an HTML or XML page, not a list of tools; "+
			"save the server's reply to tools/list, or write one name a line")
	} else {
		list.readLines(text)
	}
	switch {
	case len(list.Tools) > 0:
	case list.Diags.Failed() && f.hasExtension(".csv", ".tsv"):
		f.refuseAsOther(1, `no column is headed "Tool"; `+headNames)
	default:
		list.finish()
		f.Diags.Add(list.Diags.Sorted()[0])
		f.isOther = !f.hasExtension(".json", ".jsonl", ".ndjson")
	}
}

// lineLayout is how a line starts.
type lineLayout struct{ isIndented, hasBullet bool }

func (s *Server) readLines(text string) {
	var words []snippet
	var first lineLayout
	number := 0
	for line := range strings.Lines(text) {
		number++
		isIndented := strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
		line = spelling.Trim(line)
		name := spelling.Trim(strings.Trim(withoutBullet(line), "`\""))
		if line == "" || len(s.Tools) == 0 && isColumnHeader(line) || s.notePlaceholder(name, number) {
			continue
		}
		current := lineLayout{isIndented: isIndented, hasBullet: bullet.MatchString(line)}
		if len(s.Tools) == 0 {
			first = current
		}
		switch {
		case s.shouldStop():
			return
		case !isName(name):
			s.errorf(number, `%q is not a tool's name; write one name a line, or head a table's column of names "Tool"`,
				diag.Excerpt(line))
		// Stray spaces are common, so they count only beside a single word such as "jars".
		case current.hasBullet != first.hasBullet, current != first && (isWord(name) || isWord(s.Tools[0].Name)):
			s.errorf(number, "%q is indented or bulleted unlike %q, so one may be a group or a parameter; "+
				"keep only the tools, and start their lines alike", diag.Excerpt(name), diag.Excerpt(s.Tools[0].Name))
			return
		default:
			s.add(inventory.Tool{Name: name, Line: number})
		}
		if headingWord.MatchString(line) {
			words = append(words, snippet{name, number})
		}
	}
	// Words such as "Unauthorized" or "JARS" pass as names only in a list where no name starts in lower case.
	startsInLowerCase := func(tool inventory.Tool) bool { return lowerCase.MatchString(tool.Name) }
	if len(s.Tools) == 1 || slices.ContainsFunc(s.Tools, startsInLowerCase) {
		for _, word := range words {
			s.errorf(word.line, "%q looks like a heading or a message; "+
				"remove it, or put it in `backticks` if it is a tool's name", diag.Excerpt(word.text))
		}
	}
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
