// Package download takes the tallied report and returns the files that readers
// can download: the summary, every tool as CSV and JSON, the lists of other days,
// the numbers that sources state, and a description of them all.
package download

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/tally"
)

// The files' places in the site.
const (
	SummaryPath  = "data/summary.json"
	CSVPath      = "data/tools.csv"
	JSONPath     = "data/tools.json"
	HistoryPath  = "data/tools-history.csv"
	UnlistedPath = "data/unlisted-tools.csv"
	FactsPath    = "data/quoted-facts.csv"
	PackagePath  = "data/datapackage.json"
)

// Summary is summary.json.
type Summary struct {
	Total   Totals          `json:"total"`
	Servers []ServerSummary `json:"servers"`
}

// Totals are the five figures of a server, or of the counted ones together.
// With no tools, the shares are null.
type Totals struct {
	Tools        int            `json:"tools"`
	Read         int            `json:"read"`
	Write        int            `json:"write"`
	ReadPercent  *tally.Percent `json:"read_percent"`
	WritePercent *tally.Percent `json:"write_percent"`
}

// ServerSummary is one server.
type ServerSummary struct {
	ID       string     `json:"id"`
	Name     string     `json:"name"`
	Counted  bool       `json:"counted"`
	Inferred bool       `json:"inferred"`
	Method   string     `json:"method"`
	Checked  civil.Date `json:"checked"`
	Totals
	Unlisted   int      `json:"unlisted"`
	Categories []string `json:"categories"`
}

// Summarize returns the summary, with the servers in the order of their ids.
func Summarize(report *tally.Report) Summary {
	summary := Summary{Total: totals(report.Counted.Count), Servers: []ServerSummary{}}
	for _, s := range byID(report) {
		summary.Servers = append(summary.Servers, ServerSummary{
			ID: s.ID, Name: s.Name, Counted: s.Counted, Inferred: s.Inferred, Method: string(s.Method), Checked: s.Checked,
			Totals: totals(s.Count), Unlisted: s.Count.Unlisted(), Categories: append([]string{}, s.Categories...),
		})
	}
	return summary
}

func totals(c tally.Counts) Totals {
	t := Totals{Tools: c.Tools, Read: c.Read, Write: c.Write}
	if c.Tools > 0 {
		t.ReadPercent, t.WritePercent = new(c.ReadShare()), new(c.WriteShare())
	}
	return t
}

func byID(report *tally.Report) []*tally.Server {
	return slices.SortedFunc(slices.Values(report.All.Servers), func(a, b *tally.Server) int {
		return strings.Compare(a.ID, b.ID)
	})
}

// JSON is the text of summary.json.
func (s Summary) JSON() ([]byte, error) { return indented(s) }

func indented[T Summary | descriptor](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}

// Headline is the totals in one line, for the terminal.
func (s Summary) Headline() string {
	t := s.Total
	if t.Tools == 0 {
		return "no server is counted; import one with -counted, or set counted = true in its file"
	}
	noun := "tools"
	if t.Tools == 1 {
		noun = "tool"
	}
	return fmt.Sprintf("%d %s, %d read (%s), %d write (%s)", t.Tools, noun, t.Read, *t.ReadPercent, t.Write,
		*t.WritePercent)
}
