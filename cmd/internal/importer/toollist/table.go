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
	categoryColumn
	unlistedColumn
	incompleteColumn
	readOnlyColumn // the hints, in the order of inventory.HintKeys
	destructiveColumn
	idempotentColumn
	openWorldColumn
)

// headers are the folded headers of each column. Of two in one table, the earlier here wins.
var headers = [...][]string{
	nameColumn: strings.Fields(`toolname toolnames tool mcptool tools toolid werkzeug outil herramienta functionname
		name nom nombre function`),
	titleColumn: strings.Fields("title titel titre título"),
	descriptionColumn: strings.Fields("description tooldescription beschreibung descripción whatitdoes does purpose " +
		"summary"),
	serverColumn: strings.Fields("server serverid servername mcpserver serveur servidor"),
	categoryColumn: strings.Fields(`category categories kategorie kategorien catégorie catégories categorie
		categoría categorías categoria categorias`),
	unlistedColumn:   {"unlisted"},
	incompleteColumn: {"incomplete"},
	readOnlyColumn: strings.Fields(`readonlyhint annotationsreadonlyhint readonly isreadonly nurlesen nurlesend
		schreibgeschützt lectureseule sololectura`),
	destructiveColumn: strings.Fields(`destructivehint annotationsdestructivehint destructive destruktiv destructif
		destructiva`),
	idempotentColumn: strings.Fields("idempotenthint annotationsidempotenthint idempotent"),
	openWorldColumn:  strings.Fields("openworldhint annotationsopenworldhint openworld"),
}

// serverHeaders are those of a table whose "Name" is a server's.
var serverHeaders = strings.Fields(`transport repository serverurl image command url homepage endpoint version
	toolcount toolscount numtools totaltools`)

// ourHeaders are the further columns of a report's tools.csv. They hold what the report concluded, so none is read.
var ourHeaders = strings.Fields(`servername counted inferred checked method access basis evidence disputed group deletes
	descriptionby destructive idempotent openworld accessbyname disputedby allowed deleteschecked withheld`)

var (
	yes = strings.Fields("true yes y 1 x ✓ ✔ ✅ ☑ wahr ja vrai oui verdadero sí si")
	no  = strings.Fields("false no n 0 ❌ ☐ falsch nein faux non falso")
	// accessWords matches a folded cell such as "Read", "read-only", "Read/Write" or "RW".
	accessWords = regexp.MustCompile(`^(reads?|writes?|deletes?|destructive|only|and|r|w|ro|` +
		`nur|lesen|lesend|schreiben|schreibend|lecture|écriture|seule|solo|lectura|escritura)+$`)

	remark        = regexp.MustCompile(`\(.*\)`)
	nameSeparator = regexp.MustCompile(`[\s\pZ]*(?:[,;\n]|<br ?/?>)[\s\pZ]*`)
	countedGroup  = regexp.MustCompile(`(?i)^[^,;_]*\(\d+[\s\pZ]tools\)$`) // "Jars (12 tools)"
	// noServer matches a formula's error in any language, such as #N/A or #BEZUG!, and what is typed for "not known".
	noServer = regexp.MustCompile(`^(#[\p{Lu}\d/¡¿._ ]+[!?]?|Err:\d+|[\pP\s]+|(?i:n/a|tbd))$`)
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
	// isOurs is true of a report's own download. In any other table, a column such as "Access" is the editor's.
	isOurs bool
}

// ignoredHeader is no folded text, and so heads no column.
const ignoredHeader = "-"

func newHeader(cells []string, ignored ...string) header {
	h := header{cells: cells, columns: map[column]int{}}
	for _, cell := range cells {
		folded := foldHeader(cell)
		if slices.ContainsFunc(ignored, func(name string) bool {
			return spelling.Caseless(name) == spelling.Caseless(cell)
		}) {
			folded = ignoredHeader
		}
		h.folded = append(h.folded, folded)
	}
	for c, spellings := range headers {
		for _, spelled := range slices.Backward(spellings) {
			if i := slices.Index(h.folded, spelled); i >= 0 {
				h.columns[column(c)] = i
			}
		}
	}
	h.isOurs = h.has("unlisted") && h.has("access") && h.has("readonlyhint")
	return h
}

// isKnown reports whether the column at an index is read, or is left out on purpose.
func (h header) isKnown(index int) bool {
	for _, i := range h.columns {
		if i == index {
			return true
		}
	}
	return h.folded[index] == ignoredHeader || h.isOurs && slices.Contains(ourHeaders, h.folded[index])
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
	return !h.saysTool() && !h.has(headers[readOnlyColumn]...) && h.has(serverHeaders...)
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
	// spellings has the first spelling of each server's name, since GitHub and Github are one.
	spellings map[string]string
	// warned has the columns that a warning has named.
	warned []int
}

func filledCells(row []string) []string {
	return slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })
}

// isTotal is true of a last row such as "Total, 12".
func isTotal(filled []string) bool {
	return strings.HasPrefix(foldHeader(filled[0]), "total") && len(filled) <= 2 &&
		statedTotal(strings.Join(filled, " "), 0).tools > 0
}

func (t *table) readRow(row []string, line int) {
	filled := filledCells(row)
	if len(filled) == 0 || slices.Equal(row, t.cells) {
		return
	}
	if isTotal(filled) {
		if _, hasServers := t.columns[serverColumn]; !hasServers {
			list := t.list(t.server, line)
			list.total = list.total.max(statedTotal(strings.Join(filled, " "), line))
		}
		return
	}
	name, list := t.cell(row, nameColumn), t.listOf(row, line)
	if isYes(t.cell(row, incompleteColumn)) {
		list.noteGap(line, "it says %q", t.cell(t.cells, incompleteColumn))
	}
	switch {
	case isYes(t.cell(row, unlistedColumn)):
		list.noteGap(line, unlistedCause)
	case list.notePlaceholder(cmp.Or(name, filled[0]), line):
	case len(filled) == 1 && len(t.cells) > 1 && (name == "" || isHeading(name)):
		list.startGroup()
		t.warnSkipped(line, filled[0], "it is alone in its row, like a heading or a note")
	case countedGroup.MatchString(name):
		list.noteGap(line, "the group %q has no list of tools", diag.Excerpt(name))
	case name == "":
		list.errorf(line, "this row has nothing under %q; name its tool, or remove the row",
			diag.Excerpt(t.cell(t.cells, nameColumn)))
	default:
		t.warnOfMarks(row, line)
		t.readTools(list, row, line)
	}
}

// listOf returns the list of the row's server, and notes its categories.
func (t *table) listOf(row []string, line int) *savedList {
	if _, hasServers := t.columns[serverColumn]; !hasServers {
		return t.list(t.server, line)
	}
	name := t.cell(row, serverColumn)
	if name != "" {
		if t.spellings == nil {
			t.spellings = map[string]string{}
		}
		key := spelling.Caseless(name)
		t.spellings[key] = cmp.Or(t.spellings[key], name)
		t.server = []string{t.spellings[key]}
	}
	list := t.list(t.server, line)
	list.isNamed = true
	if noServer.MatchString(name) {
		list.errorf(line, "%q under %q is no server's name; correct the cell, or remove the row",
			diag.Excerpt(name), diag.Excerpt(t.cell(t.cells, serverColumn)))
	}
	t.noteCategories(list, row, line)
	return list
}

// warnOfMarks names the unknown columns with a yes, no, read or write that do not stop the import:
// those of a Markdown table, and those that also hold other text.
func (t *table) warnOfMarks(row []string, line int) {
	if _, hasHint := t.columns[readOnlyColumn]; hasHint {
		return
	}
	for i, cell := range row[:min(len(row), len(t.cells))] {
		isCount := cell == "0" || cell == "1"
		if !isCount && !t.isKnown(i) && isMark(cell) && !slices.Contains(t.warned, i) {
			t.warned = append(t.warned, i)
			t.warnSkipped(line, t.cells[i], `that column is not known; if it says which tools only read, head it "Read only"`)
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
			list.errorf(line, "%q is not a tool's name; put one name under %q, or remove the row",
				diag.Excerpt(cell), diag.Excerpt(t.cell(t.cells, nameColumn)))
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

func isYes(cell string) bool { return slices.Contains(yes, foldMark(cell)) }

func isNo(cell string) bool { return slices.Contains(no, foldMark(cell)) }

// isMark is true of yes, no, read and write, also with a remark in brackets.
func isMark(cell string) bool {
	word := foldHeader(cell)
	return isYes(cell) || isNo(cell) || isYes(word) || isNo(word) || accessWords.MatchString(word)
}

// readMark reads a hint as people fill it in.
func (l *savedList) readMark(cell, label string, line int) inventory.Flag {
	switch {
	case isYes(cell):
		return inventory.True
	case isNo(cell):
		return inventory.False
	case strings.Trim(cell, "-–—") != "":
		l.errorf(line, "%q under %q is neither yes nor no; write true or false, or leave it empty",
			diag.Excerpt(cell), diag.Excerpt(spelling.Trim(label)))
	}
	return inventory.Absent
}
