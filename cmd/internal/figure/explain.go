package figure

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
)

// Explanation says how a figure came about, in no language.
type Explanation struct {
	Name string
	Figure
	// Measure says what was counted, as a label's key ends. Word is the name of its group, fact or formula.
	Measure, Word string
	// Server is a server's name. For any other figure, Scope is the start of its name, such as "highest".
	Server, Scope string
	// Group is the servers that the figure is about. It has no name if the figure is about something else.
	Group tally.Group
	// Part of Whole tools make the figure. Whole is zero where it is no part of a list.
	Part, Whole int
	// OfNamed is set where the whole leaves out unlisted tools, since nothing tells whether they belong to the part.
	// OfWrites is set where it is the writes, since no read can belong.
	OfNamed, OfWrites bool
	// Operands are set for a figure that is a sum or a difference of others.
	Operands    []Operand
	First, Last civil.Date
	// HasUncountedParts is set for a sum to which an inferred or quoted figure adds.
	HasUncountedParts bool
	// Terms are the servers that the figure comes from, Tools the named tools, and Inputs the figures.
	Terms   []Term
	Tools   Names
	Inputs  []*Explanation
	Sources []inventory.Source
	// HasOwnTerms is set where no other page shows the servers' parts, so that all of them must be listed.
	HasOwnTerms bool
	// View is a page that shows the number with its tools, if there is one. It may need scripts.
	View string

	// isRecorded is set for a fact of which the data does not say that another's source states it.
	isRecorded bool
}

// Status says how we know the figure, as a label's key ends.
func (e *Explanation) Status() string {
	switch {
	case e.Inferred:
		return "inferred"
	case e.Quoted && e.Measure == "formula":
		return "calculated"
	case e.HasUncountedParts:
		return "mixed"
	case e.isRecorded:
		return "recorded"
	case e.Quoted:
		return "quoted"
	}
	return "counted"
}

// Term is one server's part in a figure. Its value is nil where only the name matters.
type Term struct {
	Server Name
	Figure
	Tools Names
}

// Operand is a number that is added or taken away.
type Operand struct {
	Figure
	Subtracted bool
}

// subject is what the figures of a scope are about: a group of servers, or one server's list.
type subject struct {
	group  tally.Group
	server *tally.Server
	list   *tally.List
}

// maxListedTools is how many tools a sum names. With more, it leads to the servers' pages.
const maxListedTools = 60

// Explain returns nil for a figure that needs no explanation, such as a date or a server's name.
func (s *Set) Explain(name string) *Explanation {
	name = Canonical(name)
	if known, done := s.explanations.Load(name); done {
		return known.(*Explanation)
	}
	known, _ := s.explanations.LoadOrStore(name, s.explain(name))
	return known.(*Explanation)
}

func (s *Set) explain(name string) *Explanation {
	found, err := s.Lookup(name)
	prefix, rest := s.split(name)
	about := s.subjects[prefix]
	e := &Explanation{
		Name: name, Figure: found, Scope: prefix, Group: about.group, First: about.group.First, Last: about.group.Last,
	}
	if about.list != nil {
		e.Server, e.Scope, e.First, e.Last = about.server.Name, "", about.list.Checked, about.list.Checked
	}
	_, isNumber := found.Number()
	names, _ := found.Value.(Names)
	fact, isFact := cutFact(rest)
	switch {
	case err != nil:
		return nil
	case len(names) == 1 && names[0].Explained == name:
		e.explainTool(about.list, names[0].Text)
	case !isNumber:
		return nil
	case prefix == DerivedPrefix:
		s.explainFormula(e)
	case prefix == "original":
		e.setMeasure(rest, s.scopes[prefix]())
		e.Sources = []inventory.Source{{Title: s.original.Title, Language: s.original.Language, Date: s.original.Date}}
		e.First, e.Last = s.original.Date, s.original.Date
	case isChange(rest) && about.server != nil:
		e.explainChanges(rest, []*tally.Server{about.server})
	case isChange(rest):
		e.explainChanges(rest, about.group.Servers)
	case isFact && about.server != nil:
		e.explainFact(fact, about.server, about.list)
	case isFact:
		e.explainGroupFact(rest)
	case about.list != nil:
		e.setMeasure(rest, s.scopes[prefix]())
		e.explainList(about.server, about.list)
	default:
		e.setMeasure(rest, s.scopes[prefix]())
		e.explainGroup(about.group, rest)
	}
	return e
}

// setMeasure takes the end of the figure's name, and the figures beside it.
func (e *Explanation) setMeasure(rest string, figures scope) {
	isGroup := strings.HasPrefix(rest, "groups.")
	e.Measure = rest
	if !isGroup && !strings.HasPrefix(rest, tally.TagPrefix) { // a group's or a tag's own name may end like a share's
		e.Measure = strings.TrimSuffix(rest, "_share")
	}
	measure := tally.FindMeasure(e.Measure)
	if measure != nil || isGroup {
		e.Part, _ = figures[e.Measure].Number()
		e.Whole, _ = figures["tools"].Number()
	}
	isOfWrites := measure != nil && measure.Access == inventory.Write
	needsNames := measure == nil || measure.NeedsNames()
	namedWhole := "named"
	if writes, _ := figures["write"].Number(); writes > 0 && isOfWrites {
		e.Whole, e.OfWrites, namedWhole = writes, true, "named.write"
	}
	if named, _ := figures[namedWhole].Number(); named > 0 && named < e.Whole && needsNames {
		e.Whole, e.OfNamed = named, true
	}
	switch kind, word, _ := strings.Cut(rest, "."); kind {
	case "facts":
		e.Measure, e.Word = "fact", word
	case "groups":
		e.Measure, e.Word = "group", word
		for _, part := range []string{"disputed", "name_reads"} {
			if group, isPart := strings.CutSuffix(word, "."+part); isPart {
				e.Measure, e.Word = "group."+part, group
				e.Whole, _ = figures["groups."+group].Number()
				e.OfNamed = false
			}
		}
	}
}

func (e *Explanation) explainTool(list *tally.List, name string) {
	tool := list.Select(func(tool *classify.Tool) bool { return tool.Name == name })[0]
	e.Measure, e.Word, e.Sources = "tool", string(tool.Access), list.Sources
	if tool.Deletes != "" {
		e.Word = string(tool.DeletionKind())
	}
}

func (e *Explanation) explainList(server *tally.Server, list *tally.List) {
	isCurrent := list == server.List
	if isCurrent && !strings.HasPrefix(e.Measure, "by_name") && tally.FindMeasure(e.Measure) != nil {
		e.View = currentView(server, e)
	}
	if !isCurrent || e.Quoted || e.Inferred {
		e.Sources = list.Sources
	}
	isOnlyQuoted := strings.HasPrefix(e.Measure, "unlisted") || list.Count.Named() == 0
	e.HasUncountedParts = e.Quoted && !isOnlyQuoted
	isOnServerPage := isCurrent && slices.Contains([]string{"tools", "read", "write"}, e.Measure)
	if isOnServerPage {
		part := Figure{Value: e.Part, Inferred: e.Inferred, Quoted: e.Quoted}
		e.Terms = []Term{{Server: serverTerm(server, e.Measure), Figure: part}}
	} else {
		e.Tools = namesBehind(server, list, e.Measure, e.Word)
	}
}

// currentView is the server's page for a count, and the explorer for a share, which that page does not put first.
func currentView(server *tally.Server, e *Explanation) string {
	if _, isShare := e.Value.(tally.Percent); isShare {
		return address.Filter{Server: server.ID, Access: inventory.Access(e.Measure)}.Href()
	}
	return countFigure(server.Count, e.Measure, serverLink(server)).Href
}

// serverTerm leads to the part of a server's page that lists the tools.
func serverTerm(server *tally.Server, measure string) Name {
	name := serverName(server)
	if access := inventory.Access(measure); access == inventory.Read || access == inventory.Write {
		name.Href = address.ByAccess(server.ID, access)
	}
	return name
}

func (e *Explanation) explainGroup(group tally.Group, rest string) {
	servers, termName, later := group.Servers, e.Measure, laterMeasures[e.Measure]
	switch {
	case e.Measure == "spread" || e.Measure == "distance":
		servers, termName = group.Extremes(e.Measure == "distance"), "read_share"
	case rest == "median.tools":
		servers, termName = group.MedianBy(tally.ToolsOf).Servers, "tools"
	case strings.HasPrefix(rest, "median."):
		servers, termName = group.MedianBy(tally.ReadShareOf).Servers, strings.TrimPrefix(rest, "median.")
	case (e.Scope == "highest" || e.Scope == "lowest") && e.Measure != "servers":
		e.Measure, termName = e.Scope+"."+e.Measure, rest
	case e.Whole > 0:
		e.View = e.Href
	}
	var isOfKind func(*tally.Server) bool
	if kind, countsServers := strings.CutSuffix(e.Measure, ".servers"); countsServers {
		isOfKind = serverKinds[kind]
	}
	for _, server := range servers {
		counts := scope{}
		if count := countFigure(server.Count, termName, serverLink(server)); count.Href != "" {
			counts[termName] = count
		}
		counts.markLike(server.List)
		term := Term{Server: serverTerm(server, termName), Figure: counts[termName]}
		switch n, _ := term.Number(); {
		case later != nil:
			term.Tools = toolNames(laterDeletes(server, later), currentLink(server))
			if len(term.Tools) == 0 {
				continue
			}
			e.Sources = append(e.Sources, server.Newest().Sources...)
		case isOfKind != nil && !isOfKind(server):
			continue
		case e.Whole > 0 && n == 0:
			continue
		case e.Whole > 0 && e.Part <= maxListedTools:
			term.Tools = namesBehind(server, server.List, e.Measure, "")
		}
		e.HasUncountedParts = e.HasUncountedParts || term.Inferred || term.Quoted
		e.Terms = append(e.Terms, term)
	}
	switch {
	case later != nil:
		e.First, e.Last = laterDays(group, later)
	case e.Measure == "spread" || e.Measure == "distance":
		e.setDifference(group)
	}
}

// setDifference records the two shares between which a spread or a distance lies.
func (e *Explanation) setDifference(group tally.Group) {
	low, high := group.Range()
	switch {
	case e.Measure == "spread":
	case high-tally.Even >= tally.Even-low:
		low = tally.Even
	default:
		high = tally.Even
	}
	e.Operands = []Operand{{Figure: Figure{Value: high}}, {Figure: Figure{Value: low}, Subtracted: true}}
	for i, operand := range e.Operands {
		isMarked := func(term Term) bool { return term.Value == operand.Value && term.Mark() != "" }
		if at := slices.IndexFunc(e.Terms, isMarked); at >= 0 {
			e.Operands[i].Figure = e.Terms[at].Figure
		}
	}
}

// explainFormula looks through the intermediate lists that a formula uses, since they have no entry of their own.
func (s *Set) explainFormula(e *Explanation) {
	e.Measure, e.Word = "formula", strings.TrimPrefix(e.Name, DerivedPrefix+".")
	e.Operands = s.operands(s.formulas[e.Name].Text)
	seen := map[string]bool{}
	for pending := slices.Clone(s.formulas[e.Name].Inputs); len(pending) > 0; pending = pending[1:] {
		name := Canonical(pending[0])
		if seen[name] {
			continue
		}
		seen[name] = true
		input := s.Explain(name)
		if input == nil {
			pending = append(pending, s.formulas[name].Inputs...)
			continue
		}
		e.Inputs = append(e.Inputs, input)
		e.First, e.Last = civil.Earlier(e.First, input.First), civil.Later(e.Last, input.Last)
	}
}

// operands returns nil unless the formula only adds and subtracts figures.
func (s *Set) operands(formula string) []Operand {
	words := strings.Fields("+ " + formula)
	if len(words) < 4 || len(words)%2 != 0 {
		return nil
	}
	var operands []Operand
	for pair := range slices.Chunk(words, 2) {
		found, err := s.Lookup(pair[1])
		if _, isNumber := found.Number(); err != nil || !isNumber || pair[0] != "+" && pair[0] != "-" {
			return nil
		}
		operands = append(operands, Operand{found, pair[0] == "-"})
	}
	return operands
}

// MeasureName says what the figure counts, by the editor's label if there is one.
func (e *Explanation) MeasureName(l *locale.Locale) string {
	tag, isTag := tally.TagOf(e.Measure)
	switch own := e.Measure + "." + e.Word; {
	case e.Measure == "tool":
		return l.T("verdict." + e.Word)
	case isTag:
		return l.T("figure.measure.tagged", "word", l.Tag(tag))
	case locale.IsNamingKey(own) && l.Has(own):
		return l.T(own)
	}
	return l.T("figure.measure."+strings.ReplaceAll(e.Measure, ".", "_"), "word", e.InWords(l))
}

// InWords returns the name of a fact for readers: its label, or else the editor's name for it with spaces.
func (e *Explanation) InWords(l *locale.Locale) string {
	if key := locale.FactPrefix + e.Word; l.Has(key) {
		return l.T(key)
	}
	return strings.ReplaceAll(strings.TrimSuffix(e.Word, "_percent"), "_", " ")
}
