package toollist

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/sheet"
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

// ourHeaders are the further columns of a report's tools.csv. They hold what the report concluded, so none is read.
var ourHeaders = strings.Fields(`servername counted inferred checked method access basis evidence disputed group deletes
	descriptionby destructive idempotent openworld accessbyname disputedby allowed deleteschecked withheld`)

var (
	yes = strings.Fields("true yes y 1 x ✓ ✔ ✅ ☑ wahr ja vrai oui verdadero sí si")
	no  = strings.Fields("false no n 0 ❌ ☐ falsch nein faux non falso")
	// accessWords matches a folded cell such as "Read", "read-only", "Read/Write" or "RW".
	accessWords = regexp.MustCompile(`^(reads?|writes?|deletes?|destructive|only|and|r|w|ro|` +
		`nur|lesen|lesend|schreiben|schreibend|lecture|écriture|seule|solo|lectura|escritura)+$`)

	remark = regexp.MustCompile(`\(.*\)`)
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

// findColumns returns the index of each column that a header has.
func findColumns(cells []string) map[column]int {
	columns, folded := map[column]int{}, each(cells, foldHeader)
	for c, spellings := range headers {
		for _, spelled := range slices.Backward(spellings) {
			if i := slices.Index(folded, spelled); i >= 0 {
				columns[column(c)] = i
			}
		}
	}
	return columns
}

// table reads the rows of a spreadsheet or of Markdown by their header.
type table struct {
	*file
	header  sheet.Row
	folded  []string // empty for a column that is to be ignored
	columns map[column]int
	// isOurs is true of a report's own download. In any other table, a column such as "Access" is the editor's.
	isOurs bool
	server string // of the row above, since a merged cell is saved only in its first row
}

func (f *file) newTable(header sheet.Row) *table {
	t := &table{file: f, header: sheet.Row{Number: header.Number}}
	ignored := each(f.options.IgnoreColumns, spelling.Caseless)
	for i, cell := range header.Cells {
		cell = cmp.Or(cell, fmt.Sprint("column ", i+1))
		folded := cmp.Or(foldHeader(cell), cell)
		if slices.Contains(ignored, spelling.Caseless(cell)) {
			folded = ""
		}
		t.header.Cells, t.folded = append(t.header.Cells, cell), append(t.folded, folded)
	}
	t.columns = findColumns(t.folded)
	t.isOurs = t.has(unlistedColumn) && slices.Contains(t.folded, "access") && slices.Contains(t.folded, "readonlyhint")
	return t
}

func (t *table) has(c column) bool {
	_, has := t.columns[c]
	return has
}

func (t *table) cell(row sheet.Row, c column) string {
	if i, has := t.columns[c]; has && i < len(row.Cells) {
		return row.Cells[i]
	}
	return ""
}

func (t *table) heading(c column) string   { return t.cell(t.header, c) }
func (t *table) name(row sheet.Row) string { return strings.Trim(t.cell(row, nameColumn), "`") }

// checkColumns refuses two columns with one header, since either could be meant, and an unknown one that may say
// which tools write, since without it a write would pass for a read. It names the other unknown ones that are filled.
func (t *table) checkColumns(rows []sheet.Row) {
	isRead, readHeadings := make([]bool, len(t.folded)), map[string]bool{}
	for _, i := range t.columns {
		isRead[i], readHeadings[t.folded[i]] = true, true
	}
	marks, others := make([]int, len(t.folded)), make([]int, len(t.folded))
	for _, row := range rows {
		for i, cell := range row.Cells {
			switch {
			case cell == "" || isRead[i]:
			case isMark(cell):
				marks[i]++
			case others[i] == 0 && !placeholder.MatchString(cell) && totalIn(row).tools == 0:
				others[i]++
			}
		}
	}
	var unread []string
	for i, name := range t.header.Cells {
		switch {
		case isRead[i], t.folded[i] == "", t.isOurs && slices.Contains(ourHeaders, t.folded[i]):
		case readHeadings[t.folded[i]]:
			t.errorf(t.header.Number, "two columns are headed %q; rename or remove one", diag.Excerpt(name))
		case others[i] > 0:
			unread = append(unread, name)
		case marks[i] > 0:
			t.errorf(t.header.Number, `the column %q is not known, and may say which tools write; `+
				`head it "Read only", with yes for each tool that only reads, or add -ignore-column %[1]q`, name)
		}
	}
	if unread != nil {
		notice := "these columns are not read: " + quoted(unread)
		t.Diags.Addf(t.path+notice, diag.Notice, diag.Pos{Path: t.path, Line: t.header.Number}, "%s", notice)
	}
}

// serverOf returns the list of the row's server, and notes its categories.
func (t *table) serverOf(row sheet.Row) *Server {
	name := t.cell(row, serverColumn)
	t.server = cmp.Or(name, t.server)
	list := t.serverNamed(t.server, row.Number)
	if noServer.MatchString(name) {
		list.errorf(row.Number, "%q under %q is no server's name; correct the cell, or remove the row",
			diag.Excerpt(name), diag.Excerpt(t.heading(serverColumn)))
	}
	if list.IsNamed {
		t.noteCategories(list, row)
	}
	return list
}

// tool returns what a row says of the tool of that name. An unclear hint is an error in the list.
func (t *table) tool(name string, row sheet.Row, list *Server) inventory.Tool {
	tool := inventory.Tool{Name: name, Line: row.Number, Description: t.cell(row, descriptionColumn)}
	tool.Title = t.cell(row, titleColumn)
	tool.Declared = eachHint(func(i int) inventory.Flag {
		c := readOnlyColumn + column(i)
		cell := t.cell(row, c)
		flag := readMark(cell)
		if flag == inventory.Absent && strings.Trim(cell, "-–—") != "" {
			list.errorf(row.Number, "%q under %q is neither yes nor no; write true or false, or leave it empty",
				diag.Excerpt(cell), diag.Excerpt(t.heading(c)))
		}
		return flag
	})
	return tool
}

func filledCells(row sheet.Row) []string {
	return slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
}

// totalIn reads a last row such as "Total, 12". It is zero for any other.
func totalIn(row sheet.Row) total {
	if filled := filledCells(row); len(filled) <= 2 && strings.HasPrefix(foldHeader(filled[0]), "total") {
		return statedTotal(strings.Join(filled, " "), row.Number)
	}
	return total{}
}

// readMark reads yes and no as people fill them in.
func readMark(cell string) inventory.Flag {
	switch mark := strings.ToLower(strings.TrimSuffix(cell, "\ufe0f")); { // the selector makes a tick an emoji
	case slices.Contains(yes, mark):
		return inventory.True
	case slices.Contains(no, mark):
		return inventory.False
	}
	return inventory.Absent
}

// isMark is true of yes, no, read and write, also with a remark in brackets.
func isMark(cell string) bool {
	word := foldHeader(cell)
	return cmp.Or(readMark(cell), readMark(word)) != inventory.Absent || accessWords.MatchString(word)
}
