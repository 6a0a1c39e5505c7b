package render

import (
	"bytes"
	"html/template"
	"strings"

	"toolcount/cmd/internal/classify"
)

// Tables of tools are most of the site, so no template runs for each row in
// each language. A row's first half is made once, unless an override uses the
// language in it. Its second half is cached by the verdict.

// row is the first half of a tool's row, with the verdict for the second.
type row struct {
	start []byte
	// localized is set in place of start if each language needs its own.
	localized *cacheKey
	verdict   classify.Verdict
}

// rowBuilder collects rows whose first halves share a buffer.
type rowBuilder struct {
	renderer *renderer
	starts   bytes.Buffer
	rows     []row
}

func (b *rowBuilder) add(templateName string, data *ToolRow, verdict classify.Verdict) error {
	from := b.starts.Len()
	localized, err := b.renderer.run(&b.starts, templateName, data)
	switch {
	case err != nil:
		return b.renderer.site.templates.fail(templateName, err)
	case localized:
		b.starts.Truncate(from)
		b.rows = append(b.rows, row{localized: &cacheKey{templateName, data}, verdict: verdict})
	default:
		// Later writes only append, so this part of the buffer stays valid.
		b.rows = append(b.rows, row{start: b.starts.Bytes()[from:], verdict: verdict})
	}
	return nil
}

// join completes the rows in one language.
func (r *renderer) join(rows []row) (template.HTML, error) {
	ends, size := make([]template.HTML, len(rows)), 0
	for i, row := range rows {
		var err error
		if ends[i], err = r.cached(cacheKey{"verdict", row.verdict}); err != nil {
			return "", r.site.templates.fail("verdict", err)
		}
		size += len(row.start) + len(ends[i])
	}
	var out strings.Builder
	out.Grow(size)
	for i, row := range rows {
		out.Write(row.start)
		if start := row.localized; start != nil {
			if _, err := r.run(&out, start.name, start.data); err != nil {
				return "", r.site.templates.fail(start.name, err)
			}
		}
		out.WriteString(string(ends[i]))
	}
	return template.HTML(out.String()), nil
}
