package download

import (
	"slices"
	"strconv"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// A source says how many unlisted tools have a hint, but not which. So the
// numbers have a file of their own, and are not spread over the tools' rows.
var unlistedColumns = table[list]{
	{"server", "string", "The server's id.", func(l list) string { return l.server.ID }},
	{"checked", "date", "The day that the list describes.", func(l list) string { return l.Checked.String() }},
	{"current", "boolean", "Whether the list is in tools.csv. If not, it is in tools-history.csv.", func(l list) string { return strconv.FormatBool(l.isCurrent()) }},
	{"read", "integer", "The unlisted reads. Each has a row among the list's tools.", func(l list) string { return strconv.Itoa(l.Unlisted.Read) }},
	{"write", "integer", "The unlisted writes. Each has a row among the list's tools.", func(l list) string { return strconv.Itoa(l.Unlisted.Write) }},
	{"destructive", "integer", "How many unlisted writes are destructive. Empty: unknown.", func(l list) string { return amountCell(l.Unlisted.Destructive) }},
	{"idempotent", "integer", "How many unlisted writes are idempotent. Empty: unknown.", func(l list) string { return amountCell(l.Unlisted.Idempotent) }},
	{"open_world", "integer", "How many unlisted tools are open-world. Empty: unknown.", func(l list) string { return amountCell(l.Unlisted.OpenWorld) }},
}

func amountCell(amount inventory.Amount) string {
	if !amount.Known {
		return ""
	}
	return strconv.Itoa(amount.N)
}

// UnlistedCSV is the text of unlisted-tools.csv: one row for each list that has unlisted tools.
func UnlistedCSV(report *tally.Report) ([]byte, error) {
	return unlistedColumns.csv(slices.Values(slices.DeleteFunc(lists(report), func(l list) bool { return l.Count.Unlisted() == 0 })))
}
