package figure

import (
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
)

// SelectionPrefix begins the names of the groups that data/selections.toml defines.
const SelectionPrefix = DerivedPrefix + "."

// AddGroup adds the figures of a group, and of its part in each of the report's categories.
// It must not be called once the Set is in use.
func (s *Set) AddGroup(group tally.Group) {
	for _, g := range append([]tally.Group{group}, group.InCategories(s.categories)...) {
		s.add(g.Name, subject{group: g}, func() scope {
			figures := groupScope(g)
			figures.addGroupFacts(g, s.facts)
			return figures
		})
	}
}

// MarkBroken says that the figures with a prefix have an error, so that none of them is called unknown.
func (s *Set) MarkBroken(prefix string) { s.broken = append(s.broken, prefix) }

// Groups returns every group of servers: the built-in ones, their categories, and the selections.
func (s *Set) Groups() []tally.Group {
	var groups []tally.Group
	for _, name := range s.order {
		if group := s.subjects[name].group; group.Name == name {
			groups = append(groups, group)
		}
	}
	return groups
}

// Group finds a group of servers by its name. An unknown one is an error, in an editor's words.
func (s *Set) Group(name string) (tally.Group, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if parent, typed, isCategory := strings.Cut(name, tally.CategoryInfix); isCategory {
		category, err := s.Category(typed)
		if err != nil {
			return tally.Group{}, err
		}
		name = parent + tally.CategoryInfix + category
	}
	if group := s.subjects[name].group; name != "" && group.Name == name {
		return group, nil
	}
	if !s.Complete() {
		return tally.Group{}, ErrBrokenData
	}
	var known []string
	for _, group := range s.Groups() {
		known = append(known, group.Name)
	}
	fix := diag.Suggest(name, known, `use "total", "all", a category such as "total.category.database", `+
		`or "report.NAME" for a selection of data/selections.toml`)
	return tally.Group{}, fmt.Errorf("unknown group of servers %q; %s", diag.Excerpt(name), fix)
}

// Category returns the name of a category, however its case and its spaces are typed.
func (s *Set) Category(typed string) (string, error) {
	name, err := inventory.CategoryName(typed)
	if err != nil {
		return "", err
	}
	if err = s.CheckCategory(name); err != nil && !s.Complete() {
		return "", ErrBrokenData // The broken file may be what has it.
	}
	return name, err
}

// CategoryTexts returns how the editors typed each category, by its name.
func (s *Set) CategoryTexts() map[string]string { return s.subjects[tally.All].group.CategoryTexts() }

// HasServer reports whether a server has the id.
func (s *Set) HasServer(id string) bool {
	server := s.subjects[id].server
	return server != nil && server.ID == id
}

// ServerIDs returns the id of every server.
func (s *Set) ServerIDs() []string {
	return slices.DeleteFunc(slices.Clone(s.order), func(name string) bool { return !s.HasServer(name) })
}

// CheckCategory returns an error, in an editor's words, if no server has the category.
func (s *Set) CheckCategory(category string) error {
	if _, found := slices.BinarySearch(s.categories, category); found {
		return nil
	}
	return diag.Unknownf("category "+category, "unknown category %q; %s", diag.Excerpt(category),
		diag.Suggest(category, s.categories, fmt.Sprintf("give a server categories = [%q]", diag.Excerpt(category))))
}

// LookupOn finds a server's figure by the end of its name, such as "tools".
// A name that begins with a group, such as "total.median.tools", is looked up as it stands.
func (s *Set) LookupOn(id, name string) (Figure, error) {
	prefix, rest := s.split(Canonical(id + "." + name))
	figures := s.scopes[prefix]
	if figures == nil { // the server has no list of that day
		return Figure{}, ErrUnknownValue
	}
	if _, exists := figures().get(rest); exists {
		return s.Lookup(id + "." + name)
	}
	if fact, isFact := strings.CutPrefix(rest, "facts."); isFact && slices.Contains(s.facts, fact) {
		return Figure{}, fmt.Errorf("%w the fact %q of the server %s", ErrUnknownValue, fact, id)
	}
	if start, _ := s.split(Canonical(name)); s.subjects[start].group.Name != "" && strings.Contains(name, ".") {
		return s.Lookup(name)
	}
	fallback := fmt.Sprintf(`"toolcount check -figures %s." lists them`, id)
	fix := diag.Suggest(name, figures().names(), fallback)
	return Figure{}, fmt.Errorf("the server %s has no figure %q; %s", id, diag.Excerpt(name), fix)
}

// GroupName says in words which servers a group has. How a selection chose them is for the editor's text to say.
func GroupName(l *locale.Locale, g tally.Group) string {
	switch {
	case g.Parent == nil:
		return l.T("figure.scope." + g.Name)
	case g.Category != "":
		parent := *g.Parent
		parent.Servers = g.Servers // A selection goes by its number of servers, of which only these are meant.
		return l.T("group.category", "group", GroupName(l, parent), "category", l.Category(g.Category))
	}
	return l.T("group.selected", "n", len(g.Servers))
}
