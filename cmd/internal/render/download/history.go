package download

import (
	"slices"

	"toolcount/cmd/internal/tally"
)

// list is a server's list of one day.
type list struct {
	server *tally.Server
	*tally.List
}

func (l list) isCurrent() bool { return l.List == l.server.List }

// lists returns every list, by server and then by day.
func lists(report *tally.Report) []list {
	var all []list
	for _, server := range byID(report) {
		for _, state := range server.Lists {
			all = append(all, list{server, state})
		}
	}
	return all
}

func currentLists(report *tally.Report) []list {
	return slices.DeleteFunc(lists(report), func(l list) bool { return !l.isCurrent() })
}

// historyColumns lack "counted", since no snapshot is part of the headline.
var historyColumns = slices.DeleteFunc(slices.Clone(columns), func(c column[*record]) bool { return c.name == "counted" })

// HistoryCSV is the text of tools-history.csv: the tools of every list that is not in tools.csv.
func HistoryCSV(report *tally.Report) ([]byte, error) {
	lines := historyColumns.lines(records(slices.DeleteFunc(lists(report), list.isCurrent)))
	// This is by far the largest file, and a buffer that grew by doubling would take three times its size.
	size := 0
	for cells := range lines {
		for _, cell := range cells {
			size += len(cell) + len(",")
		}
	}
	const quoting = 20 // a twentieth more
	return appendCSV(make([]byte, 0, size+size/quoting), lines)
}
