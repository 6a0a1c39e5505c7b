package claim

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/tomlfile"
)

// EmptySelections has the place of each selection that chose no server, by the name of its group.
type EmptySelections map[string]diag.Pos

// isSelectionName reports whether a name can stand between two dots of a figure's name.
func isSelectionName(name string) bool {
	isOther := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' && r != '-' }
	return name != "" && name != "facts" && !strings.ContainsFunc(name, isOther)
}

// LoadSelections adds a group for each table of data/selections.toml. A selection
// can choose from those above it. With the empty path there are none.
func LoadSelections(fsys fs.FS, path string, figures *figure.Set, diags *diag.List) EmptySelections {
	if path == "" {
		return nil
	}
	var own diag.List
	empty := EmptySelections{}
	if file, ok := tomlfile.Read(fsys, path, &own); ok {
		for _, name := range file.Names() {
			if !isSelectionName(name) {
				file.Errorf(name, "the prose could not quote the selection %q; "+
					"use another name of letters, digits and underscores", diag.Excerpt(name))
			}
			s := selector{name: name, table: file.Table(name), figures: figures, diags: &own}
			group, err := s.choose()
			if err != nil {
				figures.MarkBroken(figure.SelectionPrefix + name)
				continue
			}
			figures.AddGroup(group)
			if len(group.Servers) == 0 {
				empty[group.Name] = file.Pos(name)
			}
		}
	}
	diags.Add(own.Sorted()...)
	if own.Failed() {
		figures.MarkBroken(figure.SelectionPrefix)
		return nil
	}
	return empty
}

// Refuse reports each empty selection, unless a claim shows that the editor expects it may be.
func (empty EmptySelections) Refuse(claims *Set, figures *figure.Set, diags *diag.List) {
	if !figures.Complete() {
		return
	}
	for name, pos := range empty {
		if !claims.tests(name + ".servers") {
			diags.Errorf(pos, "the selection %q has no server; widen it, "+
				"or put its text under a {{when …}} whose claim is '%s.servers > 0'",
				strings.TrimPrefix(name, figure.SelectionPrefix), name)
			figures.MarkBroken(name)
		}
	}
}

// selector carries out one selection.
type selector struct {
	name    string
	table   *tomlfile.Table
	figures *figure.Set
	diags   *diag.List
}

// choose reports its own error.
func (s selector) choose() (tally.Group, error) {
	s.table.Expect("of", "ids", "where", "by", "order", "top")
	order := strings.ToLower(strings.TrimSpace(s.table.String("order")))
	how := tally.Selection{By: strings.ToLower(s.table.String("by")), Ascending: order == "ascending"}
	top, hasTop := s.table.Int("top")
	switch {
	case hasTop && top < 1:
		return tally.Group{}, s.fail("top", errors.New(`"top" must be 1 or more`))
	case hasTop && how.By == "":
		return tally.Group{}, s.fail("top", errors.New(`"top" needs a ranking; add a line such as by = "write"`))
	case !slices.Contains([]string{"", "ascending", "descending"}, order):
		return tally.Group{}, s.fail("order", errors.New(`"order" must be "ascending" or "descending"`))
	case order != "" && how.By == "":
		return tally.Group{}, s.fail("order", errors.New(`"order" needs a ranking; add a line such as by = "write"`))
	}
	byDefault := tally.Total
	if s.table.Has("ids") { // A server that is asked for by its id need not be counted.
		byDefault = tally.All
	}
	from, err := s.figures.Group(cmp.Or(s.table.String("of"), byDefault))
	if err != nil {
		return tally.Group{}, s.fail("of", err)
	}
	servers := from.Servers
	if s.table.Has("ids") {
		if servers, err = s.pick(from, s.table.Strings("ids")); err != nil {
			return tally.Group{}, s.fail("ids", err)
		}
	}
	if where := s.table.String("where"); where != "" {
		if servers, err = s.filter(servers, where); err != nil {
			return tally.Group{}, err
		}
	}
	if how.By != "" {
		if servers, err = s.rank(servers, how, top); err != nil {
			return tally.Group{}, err
		}
	}
	return from.Select(figure.SelectionPrefix+s.name, how, servers), nil
}

// pick returns the servers with the ids, in the group's order.
func (s selector) pick(from tally.Group, ids []string) ([]*tally.Server, error) {
	isPicked := map[string]bool{}
	for _, typed := range ids {
		id := strings.ToLower(strings.TrimSpace(typed))
		switch {
		case slices.ContainsFunc(from.Servers, func(server *tally.Server) bool { return server.ID == id }):
			isPicked[id] = true
		case s.figures.HasServer(id):
			return nil, fmt.Errorf(`the server %s is not in the group %q; remove it from "ids", or remove "of"`, id, from.Name)
		case !s.figures.Complete():
			return nil, figure.ErrBrokenData
		default:
			fix := diag.Suggest(id, s.figures.ServerIDs(), "use the name of a file in data/servers")
			return nil, fmt.Errorf("no server has the id %q; %s", diag.Excerpt(id), fix)
		}
	}
	isLeftOut := func(server *tally.Server) bool { return !isPicked[server.ID] }
	return slices.DeleteFunc(slices.Clone(from.Servers), isLeftOut), nil
}

func (s selector) fail(key string, err error) error {
	if !errors.Is(err, figure.ErrBrokenData) {
		s.table.Errorf(key, "selection %q: %v", diag.Excerpt(s.name), err)
	}
	return err
}

// A serverTest tells whether a selection keeps a server.
type serverTest func(*tally.Server, *evaluator) (bool, error)

// keep returns the servers that pass a test. It leaves out, and names, those for which the data does not tell.
func (s selector) keep(key string, servers []*tally.Server, test serverTest) ([]*tally.Server, error) {
	// The servers share one limit on work, which grows by more than a plain condition needs.
	const stepsPerServer = 1000
	steps := -stepsPerServer * len(servers)
	var kept []*tally.Server
	unknown := map[string][]string{} // ids, by the figure that they lack
	for _, server := range servers {
		e := newEvaluator(s.figures, server.ID)
		e.steps = steps
		passes, err := test(server, e)
		err = cmp.Or(e.checkGone(), err)
		switch {
		case errors.Is(err, figure.ErrUnknownValue):
			unknown[e.unknown] = append(unknown[e.unknown], server.ID)
		case err != nil:
			return nil, s.fail(key, err)
		case passes:
			kept = append(kept, server)
		}
		steps = e.steps
	}
	for name, ids := range unknown {
		message := fmt.Sprintf("the selection %q leaves out the servers for which the data does not tell %q: %s",
			s.name, name, diag.JoinFirst(ids, maxNamed))
		if key == "by" { // One of them might be first, so readers could see a false ranking.
			s.diags.Warnf(s.table.Pos(key), "%s; to rank only the others, add where = 'has(%s)'", message, name)
		} else {
			s.diags.Noticef(s.table.Pos(key), "%s", message)
		}
	}
	return kept, nil
}

func (s selector) filter(servers []*tally.Server, condition string) ([]*tally.Server, error) {
	const advice = "write a condition on a server's figures, such as tools >= 10"
	node, err := parse(condition, advice)
	if err != nil {
		return nil, s.fail("where", err)
	}
	return s.keep("where", servers, func(_ *tally.Server, e *evaluator) (bool, error) { return e.holds(node, advice) })
}

// rank sorts servers by a figure, and keeps the top ones with all that tie with the last.
func (s selector) rank(servers []*tally.Server, how tally.Selection, top int) ([]*tally.Server, error) {
	values := map[*tally.Server]*big.Rat{}
	servers, err := s.keep("by", servers, func(server *tally.Server, e *evaluator) (bool, error) {
		value, err := e.read(how.By)
		x, isNumber := value.(*big.Rat)
		if !isNumber && (err == nil || errors.Is(err, errForProse)) {
			err = fmt.Errorf(`%q is not a number; rank by a figure such as "write"`, diag.Excerpt(how.By))
		}
		values[server] = x
		return true, err
	})
	byRank := func(a, b *tally.Server) int {
		if how.Ascending {
			return values[a].Cmp(values[b])
		}
		return values[b].Cmp(values[a])
	}
	slices.SortFunc(servers, func(a, b *tally.Server) int { return cmp.Or(byRank(a, b), strings.Compare(a.ID, b.ID)) })
	if top == 0 || top >= len(servers) {
		return servers, err
	}
	last := servers[top-1]
	servers = slices.DeleteFunc(servers, func(server *tally.Server) bool { return byRank(server, last) > 0 })
	if len(servers) > top {
		var tied []string
		for _, server := range servers {
			if byRank(server, last) == 0 {
				tied = append(tied, server.ID)
			}
		}
		value, _ := s.figures.LookupOn(last.ID, how.By)
		s.diags.Noticef(s.table.Pos("top"), "the selection %q has %d servers and not %d, since these tie at %s: %s",
			s.name, len(servers), top, value, diag.JoinFirst(tied, maxNamed))
	}
	return servers, nil
}
