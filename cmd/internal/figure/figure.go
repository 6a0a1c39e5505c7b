// Package figure takes the tallied report and returns its figures by name, such
// as total.read or acme.on.2026-10-16.tools, each with the address of the tools
// behind it. It is all that prose and claims can know of the data.
package figure

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/tally"
)

// Figure is one value that the prose may quote or a claim may test.
type Figure struct {
	// Value is an int, tally.Percent, civil.Date, string, Word, Category, bool, IDs, Names or Numbers.
	// It is nil where the data does not tell.
	Value    any
	Href     string // relative to a language's folder
	Inferred bool
	// Quoted is set for a number that no list of tools lets us count: a source's word, or an editor's fact.
	Quoted bool
	// Lang is the language of a text that is the same on every language's page. It is empty if not known.
	Lang string
	// whyUnknown tells an editor why there is no value, and what to do.
	whyUnknown string
}

// Word is an untranslated keyword, such as a method. Claims can test it; prose cannot print it.
type Word string

// Category is the name of a category, which each language may have a label for.
type Category string

// IDs are the ids of some servers, or the like, in alphabetical order.
type IDs []string

// Names are servers or tools as a sentence lists them.
type Names []Name

// Name is one server or tool.
type Name struct {
	Text, Href string
	IsTool     bool
	// Explained is the name of a figure, if Href leads to its explanation.
	Explained string
}

// Number returns the value of a count or a share.
func (f Figure) Number() (int, bool) {
	switch v := f.Value.(type) {
	case int:
		return v, true
	case tally.Percent:
		return v.Whole(), true
	}
	return 0, false
}

// Mark is the sign after a figure that was not counted.
func (f Figure) Mark() string {
	switch {
	case f.Inferred:
		return "*"
	case f.Quoted:
		return "†"
	}
	return ""
}

func (f Figure) String() string {
	switch v := f.Value.(type) {
	case nil:
		return "unknown"
	case Names:
		texts := make([]string, len(v))
		for i, name := range v {
			texts[i] = name.Text
		}
		return strings.Join(texts, ", ")
	case Numbers:
		return strings.ReplaceAll(fmt.Sprint([]int(v)), " ", ", ")
	case IDs:
		return strings.ReplaceAll(fmt.Sprintf("%q", []string(v)), " ", ", ")
	}
	return fmt.Sprint(f.Value)
}

// ErrBrokenData means that a figure depends on a file whose error is already reported.
var ErrBrokenData = errors.New("the data behind the figure has an error")

// ErrUnknownValue begins the error of a figure that exists, but whose value is not known.
var ErrUnknownValue = errors.New("the data does not tell")

// latestSuffix follows a server's id to name its newest list.
const latestSuffix = ".latest"

// scope holds the figures that share a prefix such as "total", keyed by the rest of the name.
type scope map[string]Figure

// part stands in a scope, under the first word of their names, for figures that are costly and seldom asked for.
type part func() scope

func (s scope) addPart(word string, build func() scope) {
	s[word] = Figure{Value: part(sync.OnceValue(build))}
}

// get works out only the part that can have the figure.
func (s scope) get(name string) (Figure, bool) {
	word, _, _ := strings.Cut(name, ".")
	if figures, isPart := s[word].Value.(part); isPart {
		s = figures()
	}
	found, exists := s[name]
	return found, exists
}

// names returns those of all the figures, in alphabetical order.
func (s scope) names() []string {
	var names []string
	for name, found := range s {
		if figures, isPart := found.Value.(part); isPart {
			names = slices.AppendSeq(names, maps.Keys(figures()))
		} else {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Set is a report's figures. It works out a scope only when asked, and is safe for concurrent use.
type Set struct {
	order        []string // the names of the scopes
	scopes       map[string]func() scope
	broken       []string           // ids of servers, and other prefixes, whose files have errors
	categories   []string           // in alphabetical order
	tags         map[string]string  // as they are typed, by their names
	facts        []string           // those that any server has
	subjects     map[string]subject // by the names of the scopes
	original     *settings.Original
	formulas     map[string]Formula
	explanations sync.Map
}

// NewSet makes a report's figures. broken lists the servers that are missing from it because of errors.
func NewSet(report *tally.Report, original *settings.Original, broken []string) *Set {
	s := &Set{
		scopes: map[string]func() scope{}, subjects: map[string]subject{}, formulas: map[string]Formula{},
		original: original, broken: broken, categories: report.All.CategoryNames(), tags: report.TagTexts,
	}
	s.facts = factNames(report.All.Servers)
	addServers := func(servers []*tally.Server) {
		for _, server := range servers {
			addDay := func(name string, list *tally.List) {
				s.add(server.ID+name, subject{server: server, list: list}, func() scope { return dayScope(server, list) })
			}
			s.add(server.ID, subject{server: server, list: server.List}, func() scope { return serverScope(server) })
			for _, list := range server.Lists {
				addDay(".on."+list.Checked.String(), list)
			}
			addDay(latestSuffix, server.Newest())
		}
	}
	addRank := func(name string, tied []*tally.Server) {
		s.add(name, subject{group: tally.NewGroup(report.Counted.GroupRule, tied)}, func() scope { return rankScope(tied) })
	}
	s.AddGroup(report.Counted) // first, since the order is that of "check -figures"
	addServers(report.Counted.Servers)
	addRank("highest", report.Highest)
	addRank("lowest", report.Lowest)
	for _, group := range report.Groups {
		s.AddGroup(group)
	}
	if original != nil {
		s.add("original", subject{}, func() scope { return originalScope(original) })
	}
	addServers(report.Uncounted.Servers)
	return s
}

func (s *Set) add(name string, about subject, build func() scope) {
	if s.scopes[name] == nil { // if a day has two lists, the later one wins
		s.order = append(s.order, name)
	}
	s.scopes[name] = sync.OnceValue(func() scope { return s.withTags(build(), about) })
	s.subjects[name] = about
}

// Complete reports whether every server could be read, so that sums can be trusted.
func (s *Set) Complete() bool { return len(s.broken) == 0 }

// Lookup finds a figure. An unknown name or value is an error, in an editor's words.
func (s *Set) Lookup(name string) (Figure, error) {
	prefix, rest := s.split(Canonical(name))
	isDerived := prefix == DerivedPrefix
	// A broken file may be what defines a formula or a category.
	mayBeBroken := !s.Complete() && (isDerived || strings.Contains(prefix, tally.CategoryInfix))
	if mayBeBroken || slices.Contains(s.broken, prefix) {
		return Figure{}, ErrBrokenData
	}
	figures := s.scopes[prefix]
	if figures == nil {
		return Figure{}, s.unknownScope(name, prefix)
	}
	found, exists := figures().get(rest)
	tag, isTag := tally.TagOf(rest)
	switch {
	case !exists && isDerived && strings.Contains(rest, ".") && !strings.HasPrefix(rest, "facts."):
		return Figure{}, s.unknownScope(name, prefix)
	case !exists && isTag && !s.Complete(): // a broken file may be what has the tag
		return Figure{}, ErrBrokenData
	case !exists && isTag && s.tags[tag] == "":
		return Figure{}, s.CheckTag(tag)
	case !exists:
		return Figure{}, unknownInScope(name, prefix, figures())
	case !s.Complete() && s.subjects[prefix].server == nil: // a sum or a ranking would lack a server
		return Figure{}, ErrBrokenData
	case found.Value == nil && (!s.Complete() || isDerived):
		return Figure{}, ErrBrokenData
	case found.whyUnknown != "":
		return Figure{}, fmt.Errorf("%w the figure %q, since %s", ErrUnknownValue, name, found.whyUnknown)
	case found.Value == nil:
		return Figure{}, fmt.Errorf("%w the figure %q; record it there, or say in words that it is unknown",
			ErrUnknownValue, name)
	}
	return found, nil
}

// ListsBehind returns the lists from which a server's figure is counted.
func (s *Set) ListsBehind(name string) []*tally.List {
	prefix, rest := s.split(Canonical(name))
	about := s.subjects[prefix]
	if isChange(rest) && len(about.server.Seen) > 0 {
		return about.server.Seen
	}
	return []*tally.List{about.list}
}

// NamesData reports whether a figure exists only while the data has some server, day, tool or the like.
// Any other name that is unknown is misspelt.
func (s *Set) NamesData(name string) bool {
	prefix, rest := s.split(Canonical(name))
	kind, _, _ := strings.Cut(strings.TrimPrefix(rest, "median."), ".")
	return s.scopes[prefix] == nil || slices.Contains([]string{"tool", "facts", "sources", "groups", "tagged"}, kind)
}

// split parts a figure's name into that of its scope and the rest.
func (s *Set) split(name string) (prefix, rest string) {
	prefix, rest, _ = strings.Cut(name, ".")
	next, after, hasMore := strings.Cut(rest, ".")
	if hasMore && s.scopes[prefix+"."+next] != nil { // a selection, or a server's latest list
		prefix, rest = prefix+"."+next, after
		next, after, hasMore = strings.Cut(rest, ".")
	}
	isCategory := "."+next+"." == tally.CategoryInfix && s.subjects[prefix].group.Name == prefix
	isDay := next == "on" && s.scopes[prefix] != nil
	if hasMore && (isCategory || isDay) {
		which, end, _ := strings.Cut(after, ".")
		return prefix + "." + next + "." + which, end
	}
	return prefix, rest
}

// Canonical puts a figure's name in lower case, except for a tool's name in it.
func Canonical(name string) string {
	const marker = ".tool."
	lower := strings.ToLower(name)
	if i := strings.Index(lower, marker); i >= 0 && len(lower) == len(name) {
		return lower[:i] + marker + name[i+len(marker):]
	}
	return lower
}

func (s *Set) unknownScope(name, prefix string) error {
	if _, category, isCategory := strings.Cut(prefix, tally.CategoryInfix); isCategory {
		if err := s.CheckCategory(category); err != nil {
			return err
		}
	}
	switch prefix {
	case DerivedPrefix:
		return fmt.Errorf("unknown figure %q; define it in data/figures.toml or data/selections.toml", diag.Excerpt(name))
	case "original":
		return fmt.Errorf("unknown figure %q; define it in [original] in data/report.toml", diag.Excerpt(name))
	}
	if id, day, isDated := strings.Cut(prefix, ".on."); isDated {
		var days []string
		for _, scope := range s.order {
			if known, ofServer := strings.CutPrefix(scope, id+".on."); ofServer {
				days = append(days, known)
			}
		}
		return diag.Unknownf("list "+prefix, "unknown figure %q, since %s has no list of %q; use %s",
			diag.Excerpt(name), id, diag.Excerpt(day), diag.Choices(days))
	}
	fix := diag.Suggest(prefix, s.order, "add its file to data/servers, or rewrite this")
	return diag.Unknownf("server "+prefix, "unknown figure %q, since there is no server %q; %s",
		diag.Excerpt(name), diag.Excerpt(prefix), fix)
}

func unknownInScope(name, prefix string, figures scope) error {
	var known []string
	for _, rest := range figures.names() {
		known = append(known, prefix+"."+rest)
	}
	fix := diag.Suggest(name, known, `"toolcount check -figures" lists them all`)
	return diag.Unknownf("figure "+Canonical(name), "unknown figure %q; %s", diag.Excerpt(name), fix)
}

// DerivedPrefix begins the names of the figures that data/figures.toml defines.
const DerivedPrefix = "report"

// Numbers are an intermediate result, which only other formulas can use.
type Numbers []int

// Formula is the text of a derived figure, with the names of the figures in it.
type Formula struct {
	Text   string
	Inputs []string
}

// Define adds the figure report.<name>. A nil value stands for a formula whose
// error is already reported. It must not be called once the Set is in use.
func (s *Set) Define(name string, figure Figure, formula Formula) {
	s.formulas[DerivedPrefix+"."+name] = formula
	if s.scopes[DerivedPrefix] == nil {
		derived := scope{}
		s.add(DerivedPrefix, subject{}, func() scope { return derived })
	}
	if n, isCount := figure.Value.(int); isCount {
		figure.Value = countOrShare(name, n)
	}
	s.scopes[DerivedPrefix]()[name] = figure
}

// HasFormula reports whether data/figures.toml defines the name.
func (s *Set) HasFormula(name string) bool { return s.formulas[DerivedPrefix+"."+name].Text != "" }

// WithPrefix returns the figures whose names begin with the prefix, the headline's first. It works out only the scopes
// that can have any.
func (s *Set) WithPrefix(prefix string) iter.Seq2[string, Figure] {
	prefix = Canonical(prefix)
	return func(yield func(string, Figure) bool) {
		for _, scopeName := range s.order {
			start := scopeName + "."
			if !strings.HasPrefix(start, prefix) && !strings.HasPrefix(prefix, start) {
				continue
			}
			if strings.HasSuffix(scopeName, latestSuffix) && !strings.HasPrefix(prefix, scopeName) {
				continue // the same figures as those of one of the days
			}
			figures := s.scopes[scopeName]()
			for _, rest := range figures.names() {
				if !strings.HasPrefix(start+rest, prefix) {
					continue
				}
				if found, _ := figures.get(rest); !yield(start+rest, found) {
					return
				}
			}
		}
	}
}

// UnknownPrefix is the error for a prefix with which no figure begins.
func (s *Set) UnknownPrefix(prefix string) error {
	first, _, _ := strings.Cut(Canonical(prefix), ".")
	advice := fmt.Sprintf("try a shorter prefix, such as %q", first+".")
	if s.scopes[first] == nil {
		advice = diag.Suggest(first, s.order, `begin with a group or a server's id, such as "total."`)
	}
	return fmt.Errorf("no figure begins with %q; %s", diag.Excerpt(prefix), advice)
}
