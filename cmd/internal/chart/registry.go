package chart

import (
	"fmt"
	"slices"

	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/tally"
)

// registry is the one list of the charts that {{chart ID}} can place. To add
// a chart, write its build function and add a line here.
var registry = []entry{
	{id: "read-write", byDefault: countedServers, build: Builder.readWrite},
	{id: "squares", byDefault: countedServers, build: Builder.squares},
	{id: "deletes", byDefault: countedServers, build: Builder.deletes},
	{id: "shares", byDefault: allServers, build: Builder.shares},
	{id: "distribution", byDefault: countedServers, build: Builder.distribution},
	{id: "categories", byDefault: countedServers, check: needCategory, build: Builder.categories},
}

type entry struct {
	id string
	// byDefault is the group that the chart shows if its tag names none.
	byDefault func(*tally.Report) tally.Group
	// check, if set, says why the chart cannot show a group.
	check func(tally.Group) error
	// build is called only for a group that has servers.
	build func(Builder, tally.Group) *Chart
}

func countedServers(report *tally.Report) tally.Group { return report.Counted }

func allServers(report *tally.Report) tally.Group { return report.All }

// IDs lists the charts that Markdown can place.
func IDs() []string {
	ids := make([]string, len(registry))
	for i, e := range registry {
		ids[i] = e.id
	}
	return ids
}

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

// Build returns the chart with the id. An unknown id or a chart with no server
// to show is an error, worded for an editor.
func (b Builder) Build(id string, report *tally.Report) (*Chart, error) {
	e, err := lookup(id)
	if err != nil {
		return nil, err
	}
	group := e.byDefault(report)
	if len(group.Servers) == 0 {
		return nil, fmt.Errorf("the chart %q has no server to show; count one, or begin the paragraph with a {{when …}}", id)
	}
	if e.check != nil {
		if err := e.check(group); err != nil {
			return nil, err
		}
	}
	c := e.build(b, group)
	c.ID = id
	return c, nil
}
