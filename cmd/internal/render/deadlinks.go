package render

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/render/links"
	"toolcount/cmd/internal/support/diag"
)

// checkPages reports dead links and broken HTML that the escaper let through.
// Broken HTML hides links and anchors, so it is then the cause to report. Alone
// it is only a notice, since browsers forgive much and the pages may be usable.
func (s *site) checkPages() {
	deadLinks, broken := s.links.Dead(), s.templates.markupFaults()
	if len(deadLinks) > 0 && len(broken) > 0 {
		s.faults.Add(broken...)
		return
	}
	for _, fault := range broken {
		s.faults.Noticef(fault.Pos, "%s", fault.Message)
	}
	for _, dead := range deadLinks {
		pos, typed := s.linkSource(dead)
		switch d, id := s.templates.droppedID(dead.Href); {
		case d != nil && !typed:
			s.faults.Errorf(d.start(), "links lead to the %s that the built-in %q has and this one lacks; put it back", id, d.Name)
		case content.IsPicture(dead.Href) && strings.EqualFold(path.Ext(pos.Path), ".md"):
			s.faults.Errorf(pos, "the picture %q is missing: %s; put it in %s/ and give its address from there", diag.Excerpt(dead.Href), dead.Cause, path.Dir(pos.Path))
		case dead.Page == rootPath && typed && s.templates.definitions["head"].file.Path == pos.Path && strings.HasPrefix(dead.Href, "../"):
			// A hook may count on being in a language's folder, and then still works on every other page.
			s.faults.Noticef(pos, "the link %q leads nowhere from the root page; begin it with {{.Root}}", diag.Excerpt(dead.Href))
		default:
			s.faults.Errorf(pos, "dead link %q: %s; %s", diag.Excerpt(dead.Href), dead.Cause, linkMend(dead.Href))
		}
	}
}

func linkMend(href string) string {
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

var idAttribute = regexp.MustCompile(`\bid="([^"{]*)(\{\{[^"]*)?"`)

// droppedID finds an override that lacks an id which could be the link's anchor.
func (s *templateSet) droppedID(href string) (_ *definition, attribute string) {
	_, anchor, _ := strings.Cut(href, "#")
	for _, d := range s.sorted() {
		builtin := s.builtin[d.Name]
		if anchor == "" || !d.file.Own || builtin == nil {
			continue
		}
		for _, id := range idAttribute.FindAllStringSubmatch(builtin.Root.String(), -1) {
			fixed, computed := id[1], id[2] != ""
			if (anchor == fixed || computed && strings.HasPrefix(anchor, fixed)) && !strings.Contains(d.Root.String(), id[0]) {
				return d, id[0]
			}
		}
	}
	return nil, ""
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
