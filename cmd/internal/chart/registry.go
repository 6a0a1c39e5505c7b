package chart

import (
	"fmt"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/tally"
)

// registry is the one list of the charts that {{chart ID}} can place. To add
// a chart, write its build function and add a line here.
var registry = []entry{
	{id: "read-write", byDefault: tally.Total, build: plain(Builder.readWrite)},
	{id: "squares", byDefault: tally.Total, build: plain(Builder.squares)},
	{id: "deletes", byDefault: tally.Total, build: plain(Builder.deletes)},
	{id: "shares", byDefault: tally.All, build: plain(Builder.shares)},
	{id: "distribution", byDefault: tally.Total, build: plain(Builder.distribution)},
	{id: "categories", byDefault: tally.Total, build: Builder.categories},
	{id: History, byDefault: tally.All, build: Builder.movement},
	{id: "bars", byDefault: tally.Total, takesValue: true, build: Builder.bars},
	{id: "tags", byDefault: tally.Total, build: Builder.tags},
}

type entry struct {
	id string
	// byDefault is the group that the chart shows if its tag names none.
	byDefault string
	// build is called only for a group that has servers.
	build buildFunc
	// takesValue says that the tag must name the number to draw.
	takesValue bool
}

type buildFunc func(b Builder, group tally.Group, value string) (*Chart, error)

// plain adapts a chart that takes no value, and can show any group.
func plain(build func(Builder, tally.Group) *Chart) buildFunc {
	return func(b Builder, group tally.Group, _ string) (*Chart, error) { return build(b, group), nil }
}

// IDs lists the charts that Markdown can place.
func IDs() []string { return mapped(registry, func(e entry) string { return e.id }) }

// CheckID returns an error, worded for an editor, if no chart has the id.
func CheckID(id string) error {
	_, err := lookup(id)
	return err
}

func lookup(id string) (entry, error) {
	i := slices.IndexFunc(registry, func(e entry) bool { return e.id == id })
	if i < 0 {
		return entry{}, fmt.Errorf("unknown chart %q; %s", diag.Excerpt(id), diag.SuggestAmong(id, IDs()))
	}
	return registry[i], nil
}

// Name is what a chart's anchor and files are called. It leaves out the chart's
// default group, whether or not the tag names that group.
func Name(id, value, group string) string {
	name := id
	if value != "" {
		name += "-" + address.Slug(value)
	}
	if e, err := lookup(id); err != nil || group == "" || group == e.byDefault {
		return name
	}
	return name + "-of-" + address.Slug(group)
}

// Build returns the chart with the id, for its default group.
func (b Builder) Build(id, value string, report *tally.Report) (*Chart, error) {
	e, _ := lookup(id) // BuildOf reports an unknown one
	group, _ := report.Group(e.byDefault)
	return b.BuildOf(id, value, group)
}

// BuildOf returns the chart with the id, for a group. An unknown id or a chart
// with no server to show is an error, worded for an editor.
func (b Builder) BuildOf(id, value string, group tally.Group) (*Chart, error) {
	e, err := lookup(id)
	if err != nil {
		return nil, err
	}
	switch {
	case e.takesValue && value == "":
		return nil, fmt.Errorf(`the chart %q needs a number to draw; write it like {{chart %s value="tools"}}`, id, id)
	case !e.takesValue && value != "":
		return nil, fmt.Errorf(`the chart %q takes no "value"; remove it, or use {{chart bars value=%q}}`,
			id, diag.Excerpt(value))
	case len(group.Servers) == 0:
		return nil, fmt.Errorf("the chart %q has no server to show; count one, or begin the paragraph with a {{when …}}", id)
	}
	c, err := e.build(b, group, value)
	if err != nil {
		return nil, err
	}
	c.ID = Name(id, value, group.Name)
	if group.Name != e.byDefault { // or the computed title would pass for that of all servers
		c.Title = b.T("chart.of", "title", c.Title, "group", figure.GroupName(b.Locale, group))
	}
	return c, nil
}
