package render

import (
	"maps"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/render/links"
	"toolcount/cmd/internal/support/diag"
)

func (s *site) reportDeadLinks() {
	for _, dead := range s.links.Dead() {
		s.faults.Errorf(s.linkSource(dead), "dead link %q: %s; correct or remove the link", diag.Excerpt(dead.Href), dead.Cause)
	}
}

// linkSource is where a link was typed: in Markdown, in a template or, failing both, the page that has it.
func (s *site) linkSource(dead links.Dead) diag.Pos {
	for _, e := range s.Languages {
		for _, name := range slices.Sorted(maps.Keys(e.Texts)) {
			if pos, typed := e.Texts[name].Links[dead.Href]; typed && e.Code+"/"+pageOf(name) == dead.Page {
				return pos
			}
		}
	}
	tail := strings.TrimLeft(dead.Href, "./")
	for _, file := range slices.Backward(s.Theme.Templates) {
		if before, _, found := strings.Cut(file.Text, tail+`"`); found && tail != "" {
			return diag.Pos{Path: file.Path, Line: strings.Count(before, "\n") + 1}
		}
	}
	return diag.File(path.Join("site", dead.Page))
}

func pageOf(text string) string {
	if text == content.Article || text == content.Corrections {
		return address.Article
	}
	return text + ".html"
}
