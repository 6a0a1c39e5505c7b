package download

import (
	"maps"
	"slices"
	"strconv"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/tally"
)

// fact is a number that a source states, or that an editor measured.
type fact struct {
	server string // empty for the original count
	date   civil.Date
	name   string
	value  int
}

var factColumns = table[fact]{
	{"server", "string", "The server's id. Empty: the number is from the count that was published before.",
		func(f fact) string { return f.server }},
	{"date", "date", "The day of the list whose file has the number, or that of the earlier count. " +
		"A new list keeps the number until the editors change it.",
		func(f fact) string { return f.date.String() }},
	{"fact", "string", "The editors' name for the number. One that ends in _percent is a percentage.",
		func(f fact) string { return f.name }},
	{"value", "integer", "The number as it was recorded.", func(f fact) string { return strconv.Itoa(f.value) }},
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

// A source says how many unlisted tools have a hint, but not which. So the
// numbers have a file of their own, and are not spread over the tools' rows.
var unlistedColumns = table[list]{
	{"server", "string", "The server's id.", func(l list) string { return l.server.ID }},
	{"checked", "date", "The day that the list describes.", func(l list) string { return l.Checked.String() }},
	{"current", "boolean", "Whether the list is in tools.csv. If not, it is in tools-history.csv.",
		func(l list) string { return strconv.FormatBool(l.isCurrent()) }},
	{"read", "integer", "The unlisted reads. Each has a row among the list's tools.",
		func(l list) string { return strconv.Itoa(l.Unlisted.Read) }},
	{"write", "integer", "The unlisted writes. Each has a row among the list's tools.",
		func(l list) string { return strconv.Itoa(l.Unlisted.Write) }},
	{"destructive", "integer", "How many unlisted writes are destructive. Empty: unknown.",
		func(l list) string { return amountCell(l.Unlisted.Destructive) }},
	{"idempotent", "integer", "How many unlisted writes are idempotent. Empty: unknown.",
		func(l list) string { return amountCell(l.Unlisted.Idempotent) }},
	{"open_world", "integer", "How many unlisted tools are open-world. Empty: unknown.",
		func(l list) string { return amountCell(l.Unlisted.OpenWorld) }},
}

func amountCell(amount inventory.Amount) string {
	if !amount.Known {
		return ""
	}
	return strconv.Itoa(amount.N)
}

// UnlistedCSV is the text of unlisted-tools.csv: one row for each list that has unlisted tools.
func UnlistedCSV(report *tally.Report) ([]byte, error) {
	withUnlisted := slices.DeleteFunc(lists(report), func(l list) bool { return l.Count.Unlisted() == 0 })
	return unlistedColumns.csv(slices.Values(withUnlisted))
}
