package render

import (
	"bytes"
	"html/template"
	"strings"

	"toolcount/cmd/internal/classify"
)

// A table of tools is most of the site, so no template runs for each row in
// each language. A row's first half has no labels, and is made once. Its
// second half depends on the verdict alone, and is made once a language.

// row is the first half of a tool's row, with the verdict for the second.
type row struct {
	start   []byte
	verdict classify.Verdict
}

// rowBuilder collects rows whose first halves share a buffer.
type rowBuilder struct {
	renderer *renderer
	starts   bytes.Buffer
	rows     []row
}

func (m *rowBuilder) add(templateName string, data any, verdict classify.Verdict) error {
	from := m.starts.Len()
	if err := m.renderer.templates.ExecuteTemplate(&m.starts, templateName, data); err != nil {
		return m.renderer.site.templateFault(err)
	}
	// The buffer only grows, so its earlier contents stay valid.
	m.rows = append(m.rows, row{m.starts.Bytes()[from:], verdict})
	return nil
}

// join completes the rows in one language.
func (r *renderer) join(rows []row) (template.HTML, error) {
	ends, size := make([]template.HTML, len(rows)), 0
	for i, row := range rows {
		var err error
		if ends[i], err = r.once("verdict", row.verdict); err != nil {
			return "", r.site.templateFault(err)
		}
		size += len(row.start) + len(ends[i])
	}
	var out strings.Builder
	out.Grow(size)
	for i, row := range rows {
		out.Write(row.start)
		out.WriteString(string(ends[i]))
	}
	return template.HTML(out.String()), nil
}
