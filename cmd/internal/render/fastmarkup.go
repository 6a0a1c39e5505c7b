package render

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"toolcount/cmd/internal/chart"
)

// This markup is in Go for speed: each server has it in each language, and a
// template would escape each of its many values by reflection. docs/speed.md has the figures.

// bars draws the segments of a bar, and then their labels on top.
func bars(marks []chart.Mark) template.HTML {
	var segments, labels strings.Builder
	for _, m := range marks {
		if m.Width == 0 {
			continue
		}
		segments.WriteString(segment(m))
		if m.Label != "" {
			labels.WriteString(segmentLabel(m))
		}
	}
	return template.HTML(segments.String() + labels.String())
}

func segment(m chart.Mark) string {
	tip, title := html.EscapeString(m.Tip), ""
	if tip != "" {
		title = "<title>" + tip + "</title>"
	}
	rect := fmt.Sprintf(`<rect class="%s" x="%s" width="%s" height="100%%">%s</rect>`, m.Tone, m.X, m.Width, title)
	if m.Href == "" {
		return rect
	}
	return fmt.Sprintf(`<a href="%s" aria-label="%s">%s</a>`, html.EscapeString(m.Href), tip, rect)
}

func segmentLabel(m chart.Mark) string {
	class, place := "inside on-"+string(m.Tone), `dx="6"`
	if m.IsTight {
		class += " tight"
	}
	if m.AtEnd {
		place = `x="100%" dx="-6" text-anchor="end"`
	}
	return fmt.Sprintf(`<text class="%s" y="50%%" dy="5" %s>%s</text>`, class, place, html.EscapeString(m.Label))
}

// languageLinks are the entries of the language switch.
func languageLinks(alternates []Alternate) template.HTML {
	var links strings.Builder
	for _, a := range alternates {
		current := ""
		if a.Language.Current {
			current = ` aria-current="true"`
		}
		fmt.Fprintf(&links, "\n"+`<a href="%s" lang="%s" hreflang="%[2]s"%s>%s</a>`,
			html.EscapeString(a.Href), html.EscapeString(a.Language.Code), current, html.EscapeString(a.Language.Name))
	}
	return template.HTML(links.String())
}
