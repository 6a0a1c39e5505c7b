package render

import (
	"bytes"
	"html/template"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/tally"
)

// Tables of tools are most of the site, so no template runs for each row in
// each language. A row's first half is made once, unless it uses the
// language. Its second half is cached by the verdict.

// ToolRow is the data of the first half of a tool's row.
type ToolRow struct {
	Name, Description, Reason string
	Anchor                    string
	// Rewordings are the texts that a later list has in place of the tool's.
	Rewordings []tally.Change
	// Href and Cell are for the explorer.
	Href string
	Cell ServerCell
}

// ServerCell names a row's server. Inferred is set if the row's own list is inferred.
type ServerCell struct {
	Server   *tally.Server
	Inferred bool
}

// row is the first half of a tool's row, with its second.
type row struct {
	// start is in the source language.
	start []byte
	// localized is set if each other language needs its own start.
	localized *rowStart
	end       *rowEnd
}

// rowEnd is the second half of all a table's rows that have one verdict.
type rowEnd struct {
	template string
	data     any
	// html is in the language that was last asked for.
	html     template.HTML
	language *language
}

// VerdictCells is the data of the second half of a row on a server's page.
type VerdictCells struct {
	Verdict classify.Verdict
	Columns HintColumns
}

// HintColumns says which hints a table has a column for, in the order of inventory.HintKeys.
type HintColumns [4]bool

// rowStart is what the first half of a row is made from.
type rowStart struct {
	template string
	data     *ToolRow
}

// rowBuilder collects rows whose first halves share a buffer.
type rowBuilder struct {
	renderer *renderer
	// columns is nil in the explorer, whose tables have all.
	columns *HintColumns
	starts  bytes.Buffer
	ends    map[classify.Verdict]*rowEnd
	rows    []row
}

func (b *rowBuilder) add(templateName string, data *ToolRow, verdict classify.Verdict) error {
	from := b.starts.Len()
	localized, err := b.renderer.runner.Run(&b.starts, b.renderer.Locale, templateName, data)
	if err != nil {
		return err
	}
	// Later writes only append, so this part of the buffer stays valid.
	added := row{start: b.starts.Bytes()[from:], end: b.end(verdict)}
	if localized {
		added.localized = &rowStart{templateName, data}
	}
	b.rows = append(b.rows, added)
	return nil
}

func (b *rowBuilder) end(verdict classify.Verdict) *rowEnd {
	end := b.ends[verdict]
	if end != nil {
		return end
	}
	end = &rowEnd{template: "verdict", data: verdict}
	if b.columns != nil {
		end.template, end.data = "server-verdict", VerdictCells{verdict, *b.columns}
	}
	if b.ends == nil {
		b.ends = map[classify.Verdict]*rowEnd{}
	}
	b.ends[verdict] = end
	return end
}

// laterRows makes the first halves of the rows of a later list's tools, for the explorer.
func (r *renderer) laterRows(templateName string, server *tally.Server, tools []*classify.Tool) ([]row, error) {
	rows := rowBuilder{renderer: r}
	for _, tool := range tools {
		anchor := laterAnchor(server, tool)
		data := &ToolRow{
			Name: tool.Name, Description: tool.Description, Reason: tool.Reason, Anchor: anchor,
			Href: address.Server(server.ID) + "#" + anchor, Cell: ServerCell{server, server.Later().Inferred},
		}
		if err := rows.add(templateName, data, tool.Verdict); err != nil {
			return nil, err
		}
	}
	return rows.rows, nil
}

// laterAnchor returns the anchor of a later tool's row. A changed tool's counted row has the plain one.
func laterAnchor(server *tally.Server, tool *classify.Tool) string {
	if slices.Contains(server.SinceCounted().Changed, tool) {
		return "later-" + address.Anchor(tool.Name)
	}
	return address.Anchor(tool.Name)
}

// join completes the rows in one language.
func (r *renderer) join(rows []row) (template.HTML, error) {
	size := 0
	for _, row := range rows {
		if end := row.end; end.language != r.language {
			html, err := r.runner.Once(r.Locale, end.template, end.data)
			if err != nil {
				return "", err
			}
			end.html, end.language = html, r.language
		}
		size += len(row.start) + len(row.end.html)
	}
	var out strings.Builder
	out.Grow(size)
	for _, row := range rows {
		if own := row.localized; own == nil || r.language == r.site.languages[0] {
			out.Write(row.start)
		} else if _, err := r.runner.Run(&out, r.Locale, own.template, own.data); err != nil {
			return "", err
		}
		out.WriteString(string(row.end.html))
	}
	return template.HTML(out.String()), nil
}
