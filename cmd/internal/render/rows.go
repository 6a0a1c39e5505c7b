package render

import (
	"bytes"
	"html/template"
	"strings"

	"toolcount/cmd/internal/classify"
)

// A table of tools is most of the site, so no template runs for each row in
// each language. A row's first half has no words of ours, and is made once. Its
// second half depends on the verdict alone, and is made once a language.

// row is the first half of a tool's row, with the verdict for the second.
type row struct {
	start   []byte
	verdict classify.Verdict
}

// rowMaker collects rows whose first halves share a buffer.
type rowMaker struct {
	press  *press
	starts bytes.Buffer
	rows   []row
}

func (m *rowMaker) add(templateName string, data any, verdict classify.Verdict) error {
	from := m.starts.Len()
	if err := m.press.templates.ExecuteTemplate(&m.starts, templateName, data); err != nil {
		return m.press.site.templateFault(err)
	}
	// The buffer only grows, so its earlier contents stay valid.
	m.rows = append(m.rows, row{m.starts.Bytes()[from:], verdict})
	return nil
}

// join completes the rows in one language.
func (p *press) join(rows []row) (template.HTML, error) {
	ends, size := make([]template.HTML, len(rows)), 0
	for i, r := range rows {
		var err error
		if ends[i], err = p.once("verdict", r.verdict); err != nil {
			return "", p.site.templateFault(err)
		}
		size += len(r.start) + len(ends[i])
	}
	var out strings.Builder
	out.Grow(size)
	for i, r := range rows {
		out.Write(r.start)
		out.WriteString(string(ends[i]))
	}
	return template.HTML(out.String()), nil
}
