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
	// Href and Cell are for the explorer.
	Href string
	Cell ServerCell
}

// ServerCell names a row's server. Inferred is set if the row's own list is inferred.
type ServerCell struct {
	Server   *tally.Server
	Inferred bool
}

// row is the first half of a tool's row, with the verdict for the second.
type row struct {
	// start is in the source language.
	start []byte
	// localized is set if each other language needs its own start.
	localized *rowStart
	verdict   classify.Verdict
}

// rowStart is what the first half of a row is made from.
type rowStart struct {
	template string
	data     *ToolRow
}

// rowBuilder collects rows whose first halves share a buffer.
type rowBuilder struct {
	renderer *renderer
	starts   bytes.Buffer
	rows     []row
}

func (b *rowBuilder) add(templateName string, data *ToolRow, verdict classify.Verdict) error {
	from := b.starts.Len()
	localized, err := b.renderer.runner.Run(&b.starts, b.renderer.Locale, templateName, data)
	if err != nil {
		return err
	}
	// Later writes only append, so this part of the buffer stays valid.
	added := row{start: b.starts.Bytes()[from:], verdict: verdict}
	if localized {
		added.localized = &rowStart{templateName, data}
	}
	b.rows = append(b.rows, added)
	return nil
}

// laterRows makes the first halves of the rows of a later list's tools, for the server's page or the explorer.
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
	ends, size := make([]template.HTML, len(rows)), 0
	for i, row := range rows {
		var err error
		if ends[i], err = r.runner.Once(r.Locale, "verdict", row.verdict); err != nil {
			return "", err
		}
		size += len(row.start) + len(ends[i])
	}
	var out strings.Builder
	out.Grow(size)
	for i, row := range rows {
		if own := row.localized; own == nil || r.language == r.site.languages[0] {
			out.Write(row.start)
		} else if _, err := r.runner.Run(&out, r.Locale, own.template, own.data); err != nil {
			return "", err
		}
		out.WriteString(string(ends[i]))
	}
	return template.HTML(out.String()), nil
}
