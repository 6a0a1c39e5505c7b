package sitetest

import (
	"fmt"
	"strings"

	"toolcount/cmd/internal/civil"
)

// AddHistory adds synthetic servers with weekly lists, of which the last is of 28 October 2026.
// Each week, so many tools give way to new ones.
func (p *Project) AddHistory(servers, weeks, toolsEach, newEachWeek int) {
	p.t.Helper()
	last := civil.Date{Year: 2026, Month: 10, Day: 28}
	for i := range servers {
		for week := range weeks {
			day := last.AddDays(7 * (week + 1 - weeks))
			var text strings.Builder
			fmt.Fprintf(&text, "name = \"Weekly %04d\"\nmethod = \"annotations\"\nchecked = %s\ncounted = false\n", i, day)
			for n := week * newEachWeek; n < week*newEachWeek+toolsEach+week%3; n++ {
				noun := nouns[n%len(nouns)]
				fmt.Fprintf(&text, "\n[[tools]]\nname = \"get_%s_%d\"\ndescription = \"Shows one %s.\"\nreadOnlyHint = true\n",
					noun, n, noun)
			}
			name := fmt.Sprintf("data/snapshots/weekly-%04d/%s.toml", i, day)
			if day == last {
				name = fmt.Sprintf("data/servers/weekly-%04d.toml", i)
			}
			p.Write(name, text.String())
		}
	}
}
