package figure

import (
	"maps"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tally"
)

// TagTexts returns how the editors typed each tag, by its name.
func (s *Set) TagTexts() map[string]string { return s.tags }

// CheckTag returns an error, in an editor's words, unless some tool has the tag.
func (s *Set) CheckTag(tag string) error {
	if s.tags[tag] != "" {
		return nil
	}
	fix := diag.Suggest(tag, slices.Sorted(maps.Keys(s.tags)), `add it to a tool's "tags", or rewrite this`)
	return diag.Unknownf("tag "+tag, "no tool has the tag %q; %s", diag.Excerpt(tag), fix)
}

// withTags adds a figure for each of the report's tags to the scope of a group or a list, even where it is zero.
func (s *Set) withTags(figures scope, about subject) scope {
	named, countsTools := figures["named"]
	if !countsTools || about.list == nil && about.group.Name == "" {
		return figures
	}
	counts, link := about.group.Count, groupLink(about.group)
	if about.list != nil {
		counts, link = about.list.Count, serverLink(about.server)
		if about.list != about.server.List { // the explorer does not show it
			link = func(address.Filter) string { return named.Href }
		}
	}
	for tag := range s.tags {
		measure := tally.TagMeasure(tag)
		count := countFigure(counts, measure.Name, link)
		count.Inferred = named.Inferred
		figures[measure.Name] = count
		if about.list != nil {
			names := func() Names { return toolNames(about.list.Select(measure.Has), datedLink(about.server, about.list)) }
			figures[measure.Name+".names"] = Figure{Value: ifKnown(count.Value != nil, names), Href: count.Href}
		}
	}
	return figures
}
