package render

import (
	"cmp"
	"html"
	"html/template"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/tally"
)

// Tables of tools are most of the site, so no template runs for each row; docs/speed.md has the figures.
// Go writes a tool's own texts, once for all languages. The other cells come from templates, and many rows share them.

// row is one tool in a table.
type row struct {
	// start opens the row and its first cell, which the note may add to.
	start string
	// The note and the server's cell may be nil.
	note, server, verdict *rowPart
}

// rowPart is a template with its data.
type rowPart struct {
	template string
	data     any
	// html is in the language that was last asked for.
	html     template.HTML
	language *language
}

// ServerCell names a row's server in the explorer. Inferred is set if the row's own list is inferred.
type ServerCell struct {
	Server   *tally.Server
	Inferred bool
}

// VerdictCells is the end of a row on a server's page.
type VerdictCells struct {
	Verdict classify.Verdict
	Columns HintColumns
}

// HintColumns says which hints a table has a column for, in the order of inventory.HintKeys.
type HintColumns [4]bool

// sharedParts makes one part for all rows with equal data.
type sharedParts[T comparable] map[T]*rowPart

func (parts sharedParts[T]) of(templateName string, data T) *rowPart {
	if parts[data] == nil {
		parts[data] = &rowPart{template: templateName, data: data}
	}
	return parts[data]
}

// serverRows returns the rows of a table on a server's page.
func serverRows(server *tally.Server, tools []*classify.Tool, columns HintColumns) []row {
	rows, verdicts := make([]row, len(tools)), sharedParts[VerdictCells]{}
	rewordings := server.SinceCounted().Rewordings()
	for i, tool := range tools {
		rows[i].start = `<tr id="` + rowAnchor(server, tool) + `"><th scope="row">` + code(tool.Name) +
			paragraph("<p>", tool.Description) + paragraph(`<p class="reason">`, tool.Reason)
		rows[i].verdict = verdicts.of("server-verdict", VerdictCells{tool.Verdict, columns})
		if changes := rewordings[tool.Name]; changes != nil && changes[0].Tool != tool { // not in the later list's own row
			rows[i].note = &rowPart{template: "rewordings", data: &changes}
		}
	}
	return rows
}

// explorerRows returns the rows of tools from one of a server's lists.
func explorerRows(server *tally.Server, list *tally.List, tools []*classify.Tool) []row {
	rows, verdicts := make([]row, len(tools)), sharedParts[classify.Verdict]{}
	cell := &rowPart{template: "explorer-server", data: ServerCell{server, list.Inferred}}
	for i, tool := range tools {
		href := address.Server(server.ID) + "#" + rowAnchor(server, tool)
		rows[i].start = `<tr><th scope="row"><a href="` + href + `">` + code(tool.Name) + "</a>" +
			paragraph("<p>", tool.Description)
		rows[i].server, rows[i].verdict = cell, verdicts.of("verdict", withoutWord(tool.Verdict))
	}
	return rows
}

// toolLinks are the items of a list of tools that lead to their rows on the same page.
func toolLinks(tools []*classify.Tool) template.HTML {
	var items strings.Builder
	for _, tool := range tools {
		items.WriteString(`<li><a href="#` + address.Anchor(tool.Name) + `">` + code(tool.Name) + "</a></li>")
	}
	return template.HTML(items.String())
}

func code(text string) string { return "<code>" + html.EscapeString(text) + "</code>" }

func paragraph(startTag, text string) string {
	if text == "" {
		return ""
	}
	return startTag + html.EscapeString(text) + "</p>"
}

// rowAnchor returns the anchor of a tool's row. A tool that a later list changes has a second row, with its own.
func rowAnchor(server *tally.Server, tool *classify.Tool) string {
	if slices.Contains(server.SinceCounted().Changed, tool) {
		return "later-" + address.Anchor(tool.Name)
	}
	return address.Anchor(tool.Name)
}

// join completes the rows in one language.
func (r *renderer) join(rows []row) (template.HTML, error) {
	var failure error
	inLanguage := func(part *rowPart) string {
		if part == nil {
			return ""
		}
		if part.language != r.language {
			cells, err := r.runner.Once(r.Locale, part.template, part.data)
			part.html, part.language, failure = cells, r.language, cmp.Or(failure, err)
		}
		return string(part.html)
	}
	pieces := make([]string, 0, 5*len(rows))
	for _, row := range rows {
		pieces = append(pieces, row.start, inLanguage(row.note), "</th>", inLanguage(row.server), inLanguage(row.verdict))
	}
	return template.HTML(strings.Join(pieces, "")), failure
}
