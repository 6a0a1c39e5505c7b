package toollist

import (
	"cmp"
	"fmt"
	"slices"

	"toolcount/cmd/internal/diag"
)

// summary counts a list's tools under each heading, and names what was passed over. It fits a screen.
func (d *document) summary(list *savedList) []string {
	const maxHeadings, maxPassedOver, maxNames = 12, 8, 4
	taken := d.byHeading(func(l *listing, e entry) bool {
		_, isTool := list.index[e.Name]
		return l.taken && isTool
	})
	lines := []string{fmt.Sprintf("Tools read from %s: %d", d.path, len(list.Tools))}
	var counts []string
	for _, g := range taken {
		counts = append(counts, fmt.Sprintf("%5d under %s", len(g.names), g.heading))
	}
	lines = append(lines, diag.Shortlist(counts, maxHeadings, "      and those under %d more headings")...)

	passed := d.byHeading(func(l *listing, e entry) bool {
		_, isTool := list.index[e.Name]
		return !l.taken && !isTool
	})
	if len(passed) == 0 {
		return lines
	}
	slices.SortStableFunc(passed, func(a, b *headingNames) int { return cmp.Compare(a.subject, b.subject) })
	var places []string
	for _, g := range passed {
		places = append(places, fmt.Sprintf("  line %d, under %s: %s", g.line, g.heading, diag.JoinFirst(g.names, maxNames)))
	}
	lines = append(lines, "Passed over, the likeliest tools first (-section HEADING reads a part):")
	return append(lines, diag.Shortlist(places, maxPassedOver, "  and names under %d more headings")...)
}

// headingNames are some of the names under one heading.
type headingNames struct {
	heading *section
	subject subject
	line    int
	names   []string
}

// byHeading groups the wanted entries, each name under the first heading that has it.
func (d *document) byHeading(wanted func(*listing, entry) bool) (groups []*headingNames) {
	seen, known := map[string]bool{}, map[*section]*headingNames{}
	for _, l := range d.listings {
		for _, e := range l.entries {
			if seen[e.Name] || !wanted(l, e) {
				continue
			}
			g := known[l.section.heading()]
			if g == nil {
				g = &headingNames{heading: l.section.heading(), subject: l.about(), line: e.Line}
				groups, known[g.heading] = append(groups, g), g
			}
			seen[e.Name], g.names, g.subject = true, append(g.names, e.Name), min(g.subject, l.about())
		}
	}
	return groups
}
