package render

import (
	"bytes"
	"html/template"
	"strings"
)

// Lists of tools are most of the site, so no template runs for each row in
// each language. A row's first half is made once, unless it uses the
// language. Its second half is cached by its data, such as the verdict.

// half is a template with its data.
type half struct {
	template string
	data     any
}

// row is one tool in a table or a list.
type row struct {
	// start is in the source language.
	start []byte
	// localized is set if each other language needs its own start.
	localized *half
	end       half
}

// rowBuilder collects rows whose first halves share a buffer.
type rowBuilder struct {
	renderer *renderer
	starts   bytes.Buffer
	rows     []row
}

func (b *rowBuilder) add(start, end half) error {
	from := b.starts.Len()
	localized, err := b.renderer.runner.Run(&b.starts, b.renderer.Locale, start.template, start.data)
	if err != nil {
		return err
	}
	// Later writes only append, so this part of the buffer stays valid.
	added := row{start: b.starts.Bytes()[from:], end: end}
	if localized {
		added.localized = new(start)
	}
	b.rows = append(b.rows, added)
	return nil
}

// join completes the rows in one language.
func (r *renderer) join(rows []row) (template.HTML, error) {
	ends, size := make([]template.HTML, len(rows)), 0
	for i, row := range rows {
		var err error
		if ends[i], err = r.runner.Once(r.Locale, row.end.template, row.end.data); err != nil {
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
