package figure

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// maxLacking is how many servers the error of a group's fact names.
const maxLacking = 8

// factNames returns the facts that any of the servers has, in alphabetical order.
func factNames(servers []*tally.Server) []string {
	names := map[string]int{}
	for _, server := range servers {
		maps.Copy(names, server.Facts)
	}
	return slices.Sorted(maps.Keys(names))
}

// addFacts adds numbers that an editor has measured, or copied from a source.
func (s scope) addFacts(facts map[string]int, href string) {
	for name, n := range facts {
		s["facts."+name] = Figure{Value: countOrShare(name, n), Href: href, Quoted: true}
	}
}

func countOrShare(name string, n int) any {
	if strings.HasSuffix(name, "_percent") {
		return tally.Percent(n)
	}
	return n
}

// addGroupFacts adds the sum and the median of each fact. They are unknown unless every server has it.
func (s scope) addGroupFacts(group tally.Group, names []string) {
	for _, name := range names {
		total := 0
		var lacking []string
		for _, server := range group.Servers {
			n, has := server.Facts[name]
			if !has {
				lacking = append(lacking, server.ID)
			}
			total += n
		}
		sum, median := Figure{Value: total, Quoted: true}, Figure{}
		if len(group.Servers) > 0 {
			middle := int(math.Round(group.MedianBy(factOf(name)).Value))
			median = Figure{Value: countOrShare(name, middle), Quoted: true}
		}
		if len(lacking) > 0 {
			slices.Sort(lacking)
			sum = Figure{whyUnknown: fmt.Sprintf(
				"these servers lack the fact: %s; record it for them, or use a selection with where = 'has(facts.%s)'",
				diag.JoinFirst(lacking, maxLacking), name)}
			median = sum
		}
		if _, isShare := countOrShare(name, 0).(tally.Percent); isShare {
			sum = Figure{whyUnknown: fmt.Sprintf("percentages have no sum; use %s.median.facts.%s", group.Name, name)}
		}
		s["facts."+name], s["median.facts."+name] = sum, median
	}
}

func factOf(name string) func(*tally.Server) float64 {
	return func(server *tally.Server) float64 { return float64(server.Facts[name]) }
}

// cutFact returns the fact that the end of a figure's name speaks of, if any.
func cutFact(rest string) (name string, isFact bool) {
	return strings.CutPrefix(strings.TrimPrefix(rest, "median."), "facts.")
}

// explainFact credits a fact such as capture_agrees to the source with the id "capture", and to its date.
// Any other may be the editor's own measurement, so it only leads to the server's page. It has no date, since an
// import carries it from list to list.
func (e *Explanation) explainFact(name string, server *tally.Server, list *tally.List) {
	e.Measure, e.Word, e.isRecorded = "fact", name, true
	for _, source := range list.Sources {
		if source.ID != "" && strings.HasPrefix(name, source.ID+"_") {
			e.Sources, e.isRecorded = []inventory.Source{source}, source.Kind == inventory.OwnImport
			if !source.Date.IsZero() {
				e.First, e.Last = source.Date, source.Date
			}
		}
	}
	if e.Sources == nil {
		e.First, e.Last = civil.Date{}, civil.Date{}
		e.Terms = []Term{{Server: Name{Text: server.Name, Href: sourcesOf(server)}}}
	}
}

// explainGroupFact lists every server of a sum, and the one or two in the middle of a median.
func (e *Explanation) explainGroupFact(rest string) {
	e.Word, _ = cutFact(rest)
	e.Measure, e.HasOwnTerms, e.isRecorded = "fact_sum", true, true
	e.First, e.Last = civil.Date{}, civil.Date{}
	servers := e.Group.Servers
	if strings.HasPrefix(rest, "median.") {
		e.Measure, servers = "fact_median", e.Group.MedianBy(factOf(e.Word)).Servers
	}
	for _, server := range servers {
		e.Terms = append(e.Terms, Term{
			Server: Name{Text: server.Name, Href: sourcesOf(server)},
			Figure: Figure{Value: countOrShare(e.Word, server.Facts[e.Word]), Quoted: true},
		})
	}
}

func sourcesOf(server *tally.Server) string { return address.Server(server.ID) + "#sources" }
