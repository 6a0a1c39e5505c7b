package sheet

import (
	"math"
	"regexp"
	"strings"

	"toolcount/cmd/internal/diag"
)

// separatorLine is the first line by which Excel is told the separator. Saved again, it may have quotes and empty
// cells.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=([^\n"])"?[,;\t]*\n`)

// Layout says how to read a CSV or TSV file.
type Layout struct {
	// Score is that of the header.
	Score     int
	separator string
	header    int // its index among the rows
}

// FindLayout tries each separator, and reports whether one gives a header. The best header wins.
func FindLayout(text string, score Score) (best Layout, found bool) {
	separators := []string{",", ";", "\t"}
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		separators = match[1:]
	}
	for _, separator := range separators {
		rows, _ := split(text, separator, maxTitleRows)
		if i, n := findHeader(rows, score); n > best.Score {
			best = Layout{n, separator, i}
		}
	}
	return best, best.Score > 0
}

// FromText reads the text in which the layout was found. After an error, the sheet lacks rows.
func FromText(path, text string, layout Layout, diags *diag.List) *Sheet {
	rows, openQuote := split(text, layout.separator, math.MaxInt)
	if openQuote > 0 {
		diags.Errorf(diag.Pos{Path: path, Line: openQuote},
			`a cell opens with a quote, but does not end with one; close it, and write a quote inside it as ""`)
	}
	s := newSheet(rows, layout.header)
	width := len(s.Header.Cells)
	for i, row := range s.Rows {
		if len(row.Cells) <= width {
			continue
		}
		if !isEmpty(row.Cells[width:]) {
			diags.Errorf(diag.Pos{Path: path, Line: row.Number},
				`this row has more cells than the header on line %d; put text that holds %q in "quotes"`,
				s.Header.Number, layout.separator)
			s.Rows = s.Rows[:i]
			break
		}
		s.Rows[i].Cells = row.Cells[:width]
	}
	return s
}

// scanner splits text into cells. Package csv cannot: it either refuses a cell such as `"Fresh" jars`,
// or lets that cell swallow the rows below.
type scanner struct {
	text, separator string
	line            int
}

// split returns the first rows that are not empty, and the line of a quote that is left open, if it meets one.
func split(text, separator string, most int) (rows []Row, openQuote int) {
	s := scanner{separatorLine.ReplaceAllLiteralString(text, "\n"), separator, 1}
	for ; s.text != "" && len(rows) < most; s.line++ {
		row := Row{Number: s.line}
		for more := true; more; s.text, more = strings.CutPrefix(s.text, s.separator) {
			cell, ok := s.cell()
			if !ok {
				return rows, s.line
			}
			row.Cells = append(row.Cells, clean(cell))
		}
		s.text = strings.TrimPrefix(s.text, "\n")
		if !isEmpty(row.Cells) {
			rows = append(rows, row)
		}
	}
	return rows, 0
}

// cell reads up to the end of a cell. Quotes that do not enclose the whole cell are text.
func (s *scanner) cell() (cell string, ok bool) {
	inside, isQuoted := strings.CutPrefix(strings.TrimLeft(s.text, " "), `"`)
	if isQuoted {
		cell, rest, isClosed := cutAtQuote(inside)
		rest = strings.TrimLeft(rest, " ")
		if isClosed && (rest == "" || rest[0] == '\n' || strings.HasPrefix(rest, s.separator)) {
			s.text = rest
			s.line += strings.Count(cell, "\n")
			return strings.ReplaceAll(cell, `""`, `"`), true
		}
	}
	end := strings.IndexAny(s.text, s.separator+"\n")
	if end < 0 {
		end = len(s.text)
	}
	cell, s.text = s.text[:end], s.text[end:]
	return cell, !isQuoted || strings.Count(cell, `"`)%2 == 0
}

// cutAtQuote cuts text around the first quote that is not doubled.
func cutAtQuote(text string) (before, after string, found bool) {
	for after = text; ; after = after[1:] {
		_, after, found = strings.Cut(after, `"`)
		if !found {
			return text, "", false
		}
		if !strings.HasPrefix(after, `"`) {
			return text[:len(text)-len(after)-1], after, true
		}
	}
}
