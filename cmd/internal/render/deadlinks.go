package render

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/render/links"
)

func (s *site) reportDeadLinks() {
	for _, dead := range s.links.Dead() {
		switch pos, typed := s.linkSource(dead); {
		case !typed:
			s.diags.Errorf(pos, "dead link %q: %s%s", diag.Excerpt(dead.Href), dead.Cause,
				cmp.Or(s.Theme.NameOwnTemplates(), "; "+linkFix(dead.Href)))
		case content.IsPicture(dead.Href) && strings.EqualFold(path.Ext(pos.Path), ".md"):
			s.diags.Errorf(pos, "the picture %q is missing: %s; put it in %s/ and give its address from there",
				diag.Excerpt(dead.Href), dead.Cause, path.Dir(pos.Path))
		case dead.Page == rootPath && strings.HasPrefix(dead.Href, "../"):
			s.diags.Errorf(pos, "the link %q leads nowhere from the root page; begin it with {{.Root}}",
				diag.Excerpt(dead.Href))
		default:
			s.diags.Errorf(pos, "dead link %q: %s; %s", diag.Excerpt(dead.Href), dead.Cause, linkFix(dead.Href))
		}
	}
}

func linkFix(href string) string {
	switch file, _, _ := strings.Cut(href, "#"); {
	case strings.HasPrefix(file, "www."):
		return "begin it with https://"
	case strings.Contains(file, "@"):
		return "begin an e-mail address with mailto:"
	case path.Ext(file) == ".md" || path.Ext(file) == ".html" && file != strings.ToLower(file):
		return "a page's address is in lower case and ends in .html"
	}
	return "correct or remove the link"
}

// linkSource is where a link was typed: in Markdown, in a project's template or, failing both, the page that has it.
func (s *site) linkSource(dead links.Dead) (pos diag.Pos, typed bool) {
	for _, e := range s.Languages {
		for _, name := range slices.Sorted(maps.Keys(e.Texts)) {
			if pos, typed := e.Texts[name].Links[dead.Href]; typed && e.Code+"/"+pageOf(name) == dead.Page {
				return pos, true
			}
		}
	}
	tail := strings.TrimLeft(dead.Href, "./")
	for _, file := range slices.Backward(s.Theme.Templates) {
		if before, _, found := strings.Cut(file.Text, tail+`"`); found && tail != "" && file.Own {
			return diag.Pos{Path: file.Path, Line: strings.Count(before, "\n") + 1}, true
		}
	}
	return diag.File(path.Join("site", dead.Page)), false
}
