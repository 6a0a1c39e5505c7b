package templating

import (
	"maps"
	"slices"
	"text/template/parse"

	"toolcount/cmd/internal/diag"
)

// noteUnused returns a notice for each of the project's definitions that replaces nothing and that nothing calls.
func (s *Set) noteUnused(all []*definition, diags *diag.List) {
	known := slices.Collect(maps.Keys(s.builtin))
	for _, d := range all {
		if d.file.Own && d.computesAName() {
			return // it may call any of them
		}
		for _, c := range d.calls() {
			known = append(known, c.target)
		}
	}
	for _, d := range all {
		switch {
		case d.isEmpty() || slices.Contains(known, d.Name):
		case d.Name == d.file.Name:
			diags.Noticef(d.pos(d.Root.Pos), "the text outside a {{define}} is not used, since no built-in template is named %q; %s",
				d.Name, diag.Suggest(d.Name, known, "rename the file, or put the text in a {{define}}"))
		default:
			diags.Noticef(d.start(), "this {{define %q}} is not used, since it replaces no built-in template and nothing calls it; %s",
				diag.Excerpt(d.Name), diag.Suggest(d.Name, known, "correct its name, or remove it"))
		}
	}
}

// computesAName reports whether a definition has a once whose name is not a literal.
func (d *definition) computesAName() bool {
	computed := 0
	walk(func(node parse.Node) {
		if function, ok := node.(*parse.IdentifierNode); ok && function.Ident == "once" {
			computed++
		} else if _, ok := literalArgument(node, "once"); ok {
			computed--
		}
	}, d.Root)
	return computed > 0
}
