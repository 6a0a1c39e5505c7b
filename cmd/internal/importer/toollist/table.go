package toollist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
)

type column int

const (
	nameColumn column = iota
	titleColumn
	descriptionColumn
	serverColumn
	unlistedColumn
	readOnlyColumn // the hints, in the order of inventory.HintKeys
	destructiveColumn
	idempotentColumn
	openWorldColumn
)

// headers are the folded headers of each column. Of two in one table, the earlier here wins.
var headers = [...][]string{
	nameColumn:        strings.Fields("toolname toolnames tool mcptool tools toolid werkzeug outil herramienta functionname name nom nombre function"),
	titleColumn:       strings.Fields("title titel titre título"),
	descriptionColumn: strings.Fields("description tooldescription beschreibung descripción whatitdoes does purpose summary"),
	serverColumn:      strings.Fields("server serverid servername mcpserver serveur servidor"),
	unlistedColumn:    {"unlisted"},
	readOnlyColumn:    strings.Fields("readonlyhint annotationsreadonlyhint readonly isreadonly nurlesen nurlesend schreibgeschützt lectureseule sololectura"),
	destructiveColumn: strings.Fields("destructivehint annotationsdestructivehint destructive destruktiv destructif destructiva"),
	idempotentColumn:  strings.Fields("idempotenthint annotationsidempotenthint idempotent"),
	openWorldColumn:   strings.Fields("openworldhint annotationsopenworldhint openworld"),
}

var (
	yes = strings.Fields("true yes y 1 x ✓ ✔ ✅ ☑ wahr ja vrai oui verdadero sí si")
	no  = strings.Fields("false no n 0 ❌ ☐ falsch nein faux non falso")

	remark        = regexp.MustCompile(`\(.*\)`)
	nameSeparator = regexp.MustCompile(`[\s\pZ]*(?:[,;\n]|<br ?/?>)[\s\pZ]*`)
)

const unlistedCause = "it counts unlisted tools, whose names are not known"

func foldHeader(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, remark.ReplaceAllString(text, ""))
}

// header is the first row of a table, in a spreadsheet or in Markdown.
type header struct {
	cells, folded []string
	columns       map[column]int
}

func newHeader(cells []string) header {
	h := header{cells: cells, columns: map[column]int{}}
	for _, cell := range cells {
		h.folded = append(h.folded, foldHeader(cell))
	}
	for c, spellings := range headers {
		for _, spelled := range slices.Backward(spellings) {
			if i := slices.Index(h.folded, spelled); i >= 0 {
				h.columns[column(c)] = i
			}
		}
	}
	return h
}

func (h header) cell(row []string, c column) string {
	if i, has := h.columns[c]; has && i < len(row) {
		return row[i]
	}
	return ""
}

func (h header) has(folded ...string) bool {
	return slices.ContainsFunc(h.folded, func(cell string) bool { return slices.Contains(folded, cell) })
}

func (h header) hasNames() bool { return h.cell(h.folded, nameColumn) != "" }

// saysTool is false if the names, under a header such as "Name", could be those of anything.
func (h header) saysTool() bool {
	return h.hasNames() && !slices.Contains([]string{"name", "nom", "nombre"}, h.cell(h.folded, nameColumn))
}

func (h header) isOfServers() bool {
	return !h.saysTool() && !h.has(headers[readOnlyColumn]...) && (h.has(serverKeys...) || h.has(sharedKeys...) || h.has(countKeys...))
}

// checkHeader refuses two columns with one header, since either could be meant.
func (f *file) checkHeader(h header, line int) {
	for i, folded := range h.folded {
		for _, first := range h.columns {
			if i > first && folded == h.folded[first] {
				f.errorf(line, "two columns are headed %q; rename or remove one", diag.Excerpt(h.cells[i]))
			}
		}
	}
}

// table reads rows by their header.
type table struct {
	*file
	header
	server []string // of the row above, since a merged cell is saved only in its first row
	// accountedFor has the columns that are read, or that a warning has named.
	accountedFor map[int]bool
}

func (t *table) readRow(row []string, line int) {
	filled := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })
	if len(filled) == 0 || slices.Equal(row, t.cells) {
		return
	}
	name := t.cell(row, nameColumn)
	if stated := statedTotal(strings.Join(filled, " "), line); stated.tools > 0 && len(filled) <= 2 && strings.HasPrefix(foldHeader(filled[0]), "total") {
		if _, isOfSeveral := t.columns[serverColumn]; !isOfSeveral {
			list := t.list(t.server, line)
			list.total = list.total.max(stated)
		}
		return
	}
	if server := t.cell(row, serverColumn); server != "" {
		t.server = []string{server}
	}
	list := t.list(t.server, line)
	if _, hasServers := t.columns[serverColumn]; hasServers {
		list.isNamed = true
		t.noteCategories(list, row, line)
	}
	switch {
	case slices.Contains(yes, strings.ToLower(t.cell(row, unlistedColumn))):
		list.noteGap(line, unlistedCause)
	case list.notePlaceholder(cmp.Or(name, filled[0]), line):
	case len(filled) == 1 && len(t.cells) > 1 && (name == "" || isHeading(name)):
		list.startGroup()
		t.warnSkipped(line, filled[0], "it is alone in its row, like a heading or a note")
	case foldedName.MatchString(name) && !strings.Contains(name, "_"):
		list.noteFoldedGroup(name, line)
	case name == "":
		list.errorf(line, "this row has nothing under %q; name its tool, or remove the row", diag.Excerpt(t.cell(t.cells, nameColumn)))
	default:
		t.warnOfUnknownMarks(row, line)
		t.readTools(list, row, line)
	}
}

// warnOfUnknownMarks names each column of yes and no that may be the missing hint, since a write would pass for a read.
func (t *table) warnOfUnknownMarks(row []string, line int) {
	if _, hasHint := t.columns[readOnlyColumn]; hasHint {
		return
	}
	if t.accountedFor == nil {
		t.accountedFor = map[int]bool{}
		for _, i := range t.columns {
			t.accountedFor[i] = true
		}
	}
	for i, cell := range row[:min(len(row), len(t.cells))] {
		mark := foldMark(cell)
		isMark := (slices.Contains(yes, mark) || slices.Contains(no, mark)) && mark != "0" && mark != "1" // those may be counts
		if isMark && !t.accountedFor[i] {
			t.accountedFor[i] = true
			t.warnSkipped(line, t.cells[i], `no column is known by that header; if its yes and no say whether a tool only reads, head it "Read only"`)
		}
	}
}

// isHeading is true of "Jars" and "Jar tools", but not of "GetJar".
func isHeading(text string) bool {
	return capitalized.MatchString(text) || !isName(text) && !lowerCase.MatchString(text) && !strings.Contains(text, "_")
}

// namesInCell splits "get_jar, add_jar (beta)".
func namesInCell(cell string) []string {
	return nameSeparator.Split(strings.TrimSpace(remark.ReplaceAllString(cell, "")), -1)
}

// readTools reads a row's tool, or the tools of the group that it stands for.
func (t *table) readTools(list *savedList, row []string, line int) {
	cell := t.cell(row, nameColumn)
	names := namesInCell(cell)
	for _, name := range names {
		tool := inventory.Tool{Name: strings.Trim(name, "`"), Line: line}
		if !isName(tool.Name) && !placeholder.MatchString(name) {
			list.errorf(line, "%q is not a tool's name; put one name under %q, or remove the row", diag.Excerpt(cell), diag.Excerpt(t.cell(t.cells, nameColumn)))
			return
		}
		if len(names) == 1 {
			tool.Title, tool.Description = t.cell(row, titleColumn), t.cell(row, descriptionColumn)
		}
		tool.Declared = eachHint(func(i int) inventory.Flag {
			c := readOnlyColumn + column(i)
			return list.readMark(t.cell(row, c), t.cell(t.cells, c), line)
		})
		list.addTool(tool)
	}
}

// foldMark also drops the selector that makes a tick an emoji.
func foldMark(cell string) string { return strings.ToLower(strings.TrimSuffix(cell, "\ufe0f")) }

// readMark reads a hint as people fill it in.
func (l *savedList) readMark(cell, label string, line int) inventory.Flag {
	switch mark := foldMark(cell); {
	case slices.Contains(yes, mark):
		return inventory.True
	case slices.Contains(no, mark):
		return inventory.False
	case strings.Trim(mark, "-–—") != "":
		l.errorf(line, "%q under %q is neither yes nor no; write true or false, or leave it empty", diag.Excerpt(cell), diag.Excerpt(spelling.Trim(label)))
	}
	return inventory.Absent
}
