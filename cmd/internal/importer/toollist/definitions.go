package toollist

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
	"toolcount/cmd/internal/spelling"
)

// newDefinition makes a definition of a tool's members.
func newDefinition(description, title, annotatedTitle, schema, output value) definition.Definition {
	if title.text() == "" {
		title = cmp.Or(annotatedTitle, title)
	}
	d := definition.Definition{Title: title.margins().Around(title.text()), Margins: description.margins()}
	if schema.isObject() {
		d.Schema = definition.Canonical(schema.raw)
	}
	if output.isObject() {
		d.Output = definition.Canonical(output.raw)
	}
	return d
}

// margins are what text trims, unless that is no more than a stray space or line break.
func (v value) margins() definition.Margins {
	whole := v.verbatim()
	start, end, _ := strings.Cut(whole, spelling.Trim(whole))
	unlessStray := func(margin string) string {
		if slices.Contains([]string{" ", "\n", "\r\n"}, margin) {
			return ""
		}
		return margin
	}
	return definition.Margins{Start: unlessStray(start), End: unlessStray(end)}
}

// noteAbsences records that what a live server's tool lacks is absent, and not just left out of a copy.
func noteAbsences(tools []inventory.Tool) {
	if !slices.ContainsFunc(tools, func(tool inventory.Tool) bool { return tool.Schema != "" }) {
		return
	}
	for i := range tools {
		tools[i].Schema, tools[i].Untitled = cmp.Or(tools[i].Schema, "{}"), tools[i].Title == ""
		tools[i].Output = cmp.Or(tools[i].Output, definition.NoOutput)
	}
}
