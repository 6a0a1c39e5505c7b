package render

import (
	"bytes"
	"html/template"
	"strings"

	"toolcount/cmd/internal/classify"
)

// Tables of tools are most of the site, so no template runs for each row in
// each language. A row's first half is made once, unless it uses the
// language. Its second half is cached by the verdict.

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
