package toollist

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/diag"
)

// Gap is the place at which a list shows that it lacks tools. That of a live list has no line.
type Gap struct {
	Line  int
	Cause string // completes "the list is incomplete, since"

	EndsPage bool // a further page would close it
}

// HasGap reports whether the server has tools that the list lacks.
func (l *List) HasGap() bool { return l.Gap != Gap{} }

func (s *Server) noteGap(line int, format string, args ...any) {
	if s.Gap == (Gap{}) || s.Gap.EndsPage {
		s.Gap = Gap{Line: line, Cause: fmt.Sprintf(format, args...)}
	}
}

// placeholder matches what stands for tools that are not named, as in "...", "TBD", "and 20 more" or "get_*".
var placeholder = regexp.MustCompile(`^(?:[^\pL\pN]+|TODO|<.*>|\S+[_.]\*|[^,;]*(?:…|\.\.\.)|` +
	`[^\pL\pN]*(?i:tb[adc]|n/a|etc|(?:more )?coming soon|` +
	`(?:(?:and|plus) )?(?:\d+\+?|many) (?:more|others?|additional|further)\b.*|` +
	`(?:and|plus) (?:more|others|so on)\b.*|more tools\b.*)[^\pL\pN]*)$`)

// notePlaceholder reports whether text is a placeholder, which makes the list incomplete.
func (s *Server) notePlaceholder(text string, line int) bool {
	if !placeholder.MatchString(text) {
		return false
	}
	s.noteGap(line, "%q stands for tools that it does not name", diag.Excerpt(text))
	return true
}

// foldedName matches a group in the place of a tool, as in "Jars (12 tools)".
var foldedName = regexp.MustCompile(`(?i)^[^,;]*\(\d+[\s\pZ]tools\)$`)

// total is the number of tools that a list says it has.
type total struct{ tools, line int }

// noteTotal keeps the highest number that a list states.
func (s *Server) noteTotal(stated total) {
	if stated.tools > s.total.tools {
		s.total = stated
	}
}

var totalInWords = regexp.MustCompile(`(?i)\b\d+ of (\d+) tools\b|\btools \((\d+)\)|\((\d+) tools\)|^total(?: ` +
	`tools(?: now)?)?:? +(\d+)\b|\b(?:provides|offers|exposes|has) (\d+) tools\b|\b(\d+) tools (?:in )?total\b`)

// statedTotal reads a title, heading or last row such as "Tools (12)" or "Total: 12".
func statedTotal(text string, line int) total {
	match := totalInWords.FindStringSubmatch(text)
	if match == nil {
		return total{}
	}
	tools, _ := strconv.Atoi(cmp.Or(match[1:]...))
	return total{tools, line}
}

// Keys by which JSON says that there is more, folded.
var (
	morePagesKeys = strings.Fields("nextcursor nextpagetoken nexttoken nextpage hasmore hasnextpage")
	moreToolsKeys = strings.Fields("toolsgenerated truncated istruncated toolstruncated partial ispartial incomplete " +
		"dynamic")
	totalKeys  = slices.Concat(countKeys, strings.Fields("total count totalcount totalitems"))
	pagingKeys = strings.Fields("pagination paging pageinfo meta metadata counts")
)

// readCompleteness notes what an object around the tools says of their completeness.
func (s *Server) readCompleteness(v value) {
	for _, member := range v.object().members {
		folded, said := foldKey(member.key), strings.ToLower(cmp.Or(member.text(), member.raw))
		isSet := !slices.Contains([]string{"null", "false", "0", `""`}, said)
		switch {
		case slices.Contains(pagingKeys, folded) && !slices.Contains(pagingKeys, foldKey(v.key)):
			s.readCompleteness(member)
		case slices.Contains(totalKeys, folded):
			tools, _ := strconv.Atoi(said) // what is no number states nothing
			s.noteTotal(total{tools, member.line})
		case folded == "nextcursor" && isSet && !member.isText():
			s.errorf(member.line, `"nextCursor" is %s, but must be text; put it in "quotes", or remove it`,
				diag.Excerpt(member.raw))
		case slices.Contains(morePagesKeys, folded) && isSet && s.Gap == Gap{}:
			s.Gap = Gap{Line: member.line, Cause: fmt.Sprintf("it ends in %q", member.key), EndsPage: true}
		case slices.Contains(moreToolsKeys, folded) && isSet:
			s.noteGap(member.line, "it says %q", member.key)
		}
	}
}

// startPage closes the gap that the page before left open.
func (s *Server) startPage(line int) {
	if s.pages == MaxPages {
		s.errorf(line, "the list is past the limit of 1,000 pages; join them")
	}
	if s.pages++; s.Gap.EndsPage {
		s.Gap = Gap{}
	}
}
