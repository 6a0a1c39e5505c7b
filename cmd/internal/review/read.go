package review

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/sheet"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/textfile"
)

// Entry is what a sheet asks for one tool or, if it names none, for one server.
type Entry struct {
	pos          diag.Pos
	server, tool string
	// cells are the filled ones, by heading.
	cells map[string]string
}

func (e *Entry) fail(diags *diag.List, format string, args ...any) {
	diags.Errorf(e.pos, "row %d: %s", e.pos.Line, fmt.Sprintf(format, args...))
}

// Read returns the rows of a saved sheet in which something is filled in.
func Read(path string, data []byte, diags *diag.List) []*Entry {
	sheets := readSheets(path, data, diags)
	if len(sheets) == 0 && !diags.Failed() {
		diags.Errorf(diag.File(path),
			`this has no header with "Server" and a column to fill in, such as "Access" or "Name"; `+
				`start from a sheet that "toolcount review -out FILE" writes`)
	}
	var entries []*Entry
	for _, s := range sheets {
		place := path
		if len(sheets) > 1 {
			place = fmt.Sprintf("%s (%s)", path, s.Name)
		}
		entries = append(entries, readEntries(place, s, diags)...)
	}
	return mergeRepeats(entries, diags)
}

func readSheets(path string, data []byte, diags *diag.List) []*sheet.Sheet {
	if sheet.IsWorkbook(data) {
		sheets, _ := sheet.FromWorkbook(path, data, score, diags)
		return sheets
	}
	text, _ := textfile.Decode(bytes.NewReader(data), path, diags)
	layout, found := sheet.FindLayout(text, score)
	if !found {
		return nil
	}
	return []*sheet.Sheet{sheet.FromText(path, text, layout, diags)}
}

func score(cells []string) int {
	headings := headingsOf(cells)
	if !slices.Contains(headings, serverHeading) {
		return 0
	}
	n := 0
	for _, heading := range headings {
		if isOfTool(heading) || isOfServer(heading) {
			n++
		}
	}
	return n
}

// headingsOf returns a header with our own headings as we spell them.
func headingsOf(cells []string) []string {
	headings := slices.Clone(cells)
	for i, cell := range cells {
		if at := slices.IndexFunc(knownHeadings, func(h string) bool { return strings.EqualFold(h, cell) }); at >= 0 {
			headings[i] = knownHeadings[at]
		} else if lower := strings.ToLower(cell); strings.HasPrefix(lower, factPrefix) {
			headings[i] = lower
		}
	}
	return headings
}

func readEntries(path string, s *sheet.Sheet, diags *diag.List) []*Entry {
	headings := headingsOf(s.Header.Cells)
	if !checkHeader(diag.Pos{Path: path, Line: s.Header.Number}, headings, s.Rows, diags) {
		return nil
	}
	var entries []*Entry
	for _, row := range s.Rows {
		e := &Entry{pos: diag.Pos{Path: path, Line: row.Number}, cells: map[string]string{}}
		for i, cell := range row.Cells {
			switch heading := headings[i]; {
			case heading == serverHeading:
				e.server = strings.ToLower(cell)
			case heading == toolHeading:
				e.tool = cell
			case cell != "" && (isOfTool(heading) || isOfServer(heading)):
				e.cells[heading] = cell
			}
		}
		switch {
		case len(e.cells) == 0:
		case e.server == "":
			e.fail(diags, "the cell Server is empty; fill in the server's id")
		case e.tool == "" && slices.Contains(headings, toolHeading):
			e.fail(diags, "the cell Tool is empty; fill in the tool's name")
		default:
			entries = append(entries, e)
		}
	}
	return entries
}

// checkHeader reports whether the rows can be read. It lets no filled column be passed over in silence.
func checkHeader(pos diag.Pos, headings []string, rows []sheet.Row, diags *diag.List) bool {
	errorsBefore, hasTools := diags.Count(diag.Error), slices.Contains(headings, toolHeading)
	for i, heading := range headings {
		isFilled := slices.ContainsFunc(rows, func(row sheet.Row) bool { return i < len(row.Cells) && row.Cells[i] != "" })
		isRead := heading == serverHeading || heading == toolHeading || isOfTool(heading) || isOfServer(heading)
		switch {
		case isRead && slices.Index(headings, heading) < i:
			diags.Errorf(pos, "the column %q is there twice; keep one", diag.Excerpt(heading))
		case !isFilled:
		case isOfTool(heading) && !hasTools:
			diags.Errorf(pos, `the column %q needs the column "Tool"; put that back`, heading)
		case isOfServer(heading) && hasTools:
			diags.Errorf(pos, "the column %q belongs in the sheet of servers; write that with -servers", diag.Excerpt(heading))
		case isRead || slices.Contains(knownHeadings, heading) || strings.HasPrefix(heading, presentPrefix):
		default:
			adviseOfColumn(pos, i, headings, diags)
		}
	}
	return diags.Count(diag.Error) == errorsBefore
}

// adviseOfColumn refuses a heading that seems a slip for a missing one. Any other column is the editor's own.
func adviseOfColumn(pos diag.Pos, i int, headings []string, diags *diag.List) {
	heading, fillable, fix := headings[i], toolHeadings, ""
	if !slices.Contains(headings, toolHeading) {
		fillable, fix = serverHeadings, `; to record a number, head it like "facts.tokens"`
	}
	missing := slices.DeleteFunc(slices.Clone(fillable), func(h string) bool { return slices.Contains(headings, h) })
	if suggestion := diag.Suggest(heading, missing, ""); suggestion != "" {
		diags.Errorf(pos, "unknown column %q; %s", diag.Excerpt(heading), suggestion)
		return
	}
	diags.Noticef(pos, "column %d, %q, is not read%s", i+1, diag.Excerpt(heading), fix)
}

// mergeRepeats makes one entry of the rows that name the same thing, which must not contradict each other.
func mergeRepeats(entries []*Entry, diags *diag.List) []*Entry {
	var merged []*Entry
	firsts := map[[2]string]*Entry{}
	for _, e := range entries {
		key := [2]string{e.server, e.tool}
		first, isRepeat := firsts[key]
		if !isRepeat {
			firsts[key] = e
			merged = append(merged, e)
			continue
		}
		for heading, cell := range e.cells {
			if other := first.cells[heading]; other != "" && !strings.EqualFold(other, cell) {
				e.fail(diags, "%q has another value for %s in row %d; keep one",
					diag.Excerpt(cmp.Or(e.tool, e.server)), heading, first.pos.Line)
			}
			first.cells[heading] = cell
		}
	}
	return merged
}

// isClear is also true of the dashes that a spreadsheet makes of a hyphen.
func isClear(cell string) bool { return cell == clearMark || cell == "–" || cell == "—" }

// splitList returns the items of a cell.
func splitList(cell string) []string {
	if isClear(cell) {
		return nil
	}
	var items []string
	for _, item := range strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(",;\n，；、", r) }) {
		if item = spelling.Trim(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
