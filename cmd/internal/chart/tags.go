package chart

import (
	"errors"
	"maps"
	"slices"

	"toolcount/cmd/internal/tally"
)

// tags ranks the tags by how many of a group's tools have them.
func (b Builder) tags(group tally.Group, _ string) (*Chart, error) {
	lists := currentLists(group.Servers)
	var bars []bar
	for _, tag := range slices.Sorted(maps.Keys(b.Figures.TagTexts())) {
		if group.Count.Tagged(tag).N == 0 {
			continue
		}
		name := group.Name + "." + tally.TagPrefix + tag
		found, err := b.Figures.Lookup(name)
		if err != nil {
			return nil, err
		}
		subject := Subject{Name: b.Tag(tag), Href: found.Href, Inferred: found.Inferred}
		bars = append(bars, bar{subject, name, found, lists})
	}
	if len(bars) == 0 {
		return nil, errors.New(`none of the chart's tools has a tag; add a line such as tags = ["sends"] to a tool, ` +
			`or fill in the column Tags of "toolcount review"`)
	}
	slices.SortStableFunc(bars, longestFirst)
	c := b.ranking(bars, "chart.tags.more")
	c.Title, c.Subtitle = b.tagsTitle(bars), b.T("chart.tags.subtitle")
	c.Table.Columns = []string{b.T("explorer.tag"), b.T("column.tools")}
	if unlisted := group.Count.Of("unlisted").N; unlisted > 0 {
		c.Notes = append(c.Notes, b.T("chart.tags.unlisted", "n", unlisted))
	}
	return b.finishMarked(c, lists, marksOf(bars)), nil
}

// tagsTitle names a tag only if it alone is the most common.
func (b Builder) tagsTitle(bars []bar) string {
	if len(bars) > 1 && bars[1].size() == bars[0].size() {
		return b.T("chart.tags.tied_title", "n", bars[0].figure.Value)
	}
	return b.T("chart.tags.title", "name", b.inSentence(bars[0].subject), "n", bars[0].figure.Value)
}
