package download

import (
	"maps"
	"slices"
	"strconv"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/tally"
)

// fact is a number that a source states.
type fact struct {
	server string // empty for the original count
	date   civil.Date
	name   string
	value  int
}

var factColumns = table[fact]{
	{"server", "string", "The server's id. Empty: the number is from the count that was published before.", func(f fact) string { return f.server }},
	{"date", "date", "The day of the list whose sources state the number, or that of the earlier count.", func(f fact) string { return f.date.String() }},
	{"fact", "string", "The editors' name for the number. One that ends in _percent is a percentage.", func(f fact) string { return f.name }},
	{"value", "integer", "The number as the source states it.", func(f fact) string { return strconv.Itoa(f.value) }},
}

// FactsCSV is the text of quoted-facts.csv. The original count may be nil.
func FactsCSV(report *tally.Report, original *settings.Original) ([]byte, error) {
	var facts []fact
	add := func(server string, date civil.Date, values map[string]int) {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			facts = append(facts, fact{server, date, name, values[name]})
		}
	}
	if original != nil {
		add("", original.Date, map[string]int{"tools": original.Tools, "read": original.Read})
		add("", original.Date, original.Facts)
	}
	for _, l := range lists(report) {
		add(l.server.ID, l.Checked, l.Facts)
	}
	return factColumns.csv(slices.Values(facts))
}
