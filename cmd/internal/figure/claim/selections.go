package claim

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr"

	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/tomlfile"
	"toolcount/cmd/internal/tally"
)

// EmptySelections has the place of each selection that chose no server, by the name of its group.
type EmptySelections map[string]diag.Pos

// selectionName is what can stand between two dots of a figure's name.
var selectionName = regexp.MustCompile(`^[\pL\pN_-]+$`)

// LoadSelections adds a group for each table of data/selections.toml. A selection
// can choose from those above it. With the empty path there are none.
func LoadSelections(fsys fs.FS, path string, figures *figure.Set, faults *diag.List) EmptySelections {
	if path == "" {
		return nil
	}
	var own diag.List
	empty := EmptySelections{}
	if file, ok := tomlfile.Read(fsys, path, &own); ok {
		for _, name := range file.Names() {
			if !selectionName.MatchString(name) || name == "facts" {
				file.Errorf(name, "the prose could not quote the selection %q; use another name of letters, digits and underscores", diag.Excerpt(name))
			}
			s := selector{name: name, table: file.Table(name), figures: figures, faults: &own}
			group, err := s.choose()
			if err != nil {
				figures.MarkBroken(figure.SelectionPrefix + name)
				continue
			}
			if figures.AddGroup(group); len(group.Servers) == 0 {
				empty[group.Name] = file.Pos(name)
			}
		}
	}
	if faults.Add(own.Sorted()...); own.Failed() {
		figures.MarkBroken(figure.SelectionPrefix)
		return nil
	}
	return empty
}

// Refuse reports each empty selection, unless a claim shows that the editor expects it may be.
func (empty EmptySelections) Refuse(claims *Set, figures *figure.Set, faults *diag.List) {
	if !figures.Complete() {
		return
	}
	for name, pos := range empty {
		if !claims.tests(name + ".servers") {
			faults.Errorf(pos, "the selection %q has no server; widen it, or put its text under a {{when …}} whose claim is '%s.servers > 0'",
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
	faults  *diag.List
}

// choose reports its own error.
func (s selector) choose() (tally.Group, error) {
	s.table.Expect("of", "where", "by", "top")
	how := tally.Selection{Where: s.table.String("where"), By: strings.ToLower(s.table.String("by"))}
	var hasTop bool
	switch how.Top, hasTop = s.table.Int("top"); {
	case hasTop && how.Top < 1:
		return tally.Group{}, s.fail("top", errors.New(`"top" must be 1 or more`))
	case hasTop && how.By == "":
		return tally.Group{}, s.fail("top", errors.New(`"top" needs a ranking; add a line such as by = "write"`))
	}
	from, err := s.figures.Group(cmp.Or(s.table.String("of"), tally.Total))
	if err != nil {
		return tally.Group{}, s.fail("of", err)
	}
	servers := from.Servers
	if how.Where != "" {
		if servers, err = s.keep("where", servers, func(server *tally.Server) (bool, error) { return s.holds(how.Where, server) }); err != nil {
			return tally.Group{}, err
		}
	}
	if how.By != "" {
		if servers, err = s.rank(servers, how); err != nil {
			return tally.Group{}, err
		}
	}
	return from.Select(figure.SelectionPrefix+s.name, how, servers), nil
}

func (s selector) fail(key string, err error) error {
	if !errors.Is(err, figure.ErrBrokenData) {
		s.table.Errorf(key, "selection %q: %v", diag.Excerpt(s.name), err)
	}
	return err
}

// keep gives the servers that pass a test. It leaves out, and names, those for which the data does not tell.
func (s selector) keep(key string, servers []*tally.Server, test func(*tally.Server) (bool, error)) ([]*tally.Server, error) {
	var kept []*tally.Server
	var unknown []string
	for _, server := range servers {
		switch passes, err := test(server); {
		case errors.Is(err, figure.ErrUnknownValue):
			unknown = append(unknown, server.ID)
		case err != nil:
			return nil, s.fail(key, err)
		case passes:
			kept = append(kept, server)
		}
	}
	s.notice(key, unknown, "leaves out the servers for which the data does not tell")
	return kept, nil
}

func (s selector) notice(key string, ids []string, what string) {
	if len(ids) > 0 {
		s.faults.Noticef(s.table.Pos(key), "the selection %q %s: %s", s.name, what, diag.JoinFirst(ids, 8))
	}
}

func (s selector) holds(condition string, server *tally.Server) (bool, error) {
	r := resolver{figures: s.figures, server: server.ID}
	if guard := r.failedGuard(condition); guard != nil {
		return false, guard.err
	}
	result, err := r.run(condition, "write a condition on a server's figures, such as tools >= 10", expr.AsBool())
	return result == true, err
}

// rank sorts servers by a figure, the highest first, and keeps the top ones with all that tie with the last.
func (s selector) rank(servers []*tally.Server, how tally.Selection) ([]*tally.Server, error) {
	values := map[*tally.Server]int{}
	servers, err := s.keep("by", servers, func(server *tally.Server) (bool, error) {
		found, err := s.figures.LookupOn(server.ID, how.By)
		value, isNumber := found.Number()
		if err == nil && !isNumber {
			err = fmt.Errorf(`%q is not a number; rank by a figure such as "write"`, diag.Excerpt(how.By))
		}
		values[server] = value
		return true, err
	})
	slices.SortFunc(servers, func(a, b *tally.Server) int { return cmp.Or(values[b]-values[a], strings.Compare(a.ID, b.ID)) })
	if how.Top == 0 || how.Top >= len(servers) {
		return servers, err
	}
	last := values[servers[how.Top-1]]
	servers = slices.DeleteFunc(servers, func(server *tally.Server) bool { return values[server] < last })
	if len(servers) > how.Top {
		var tied []string
		for _, server := range servers {
			if values[server] == last {
				tied = append(tied, server.ID)
			}
		}
		s.notice("top", tied, fmt.Sprintf("has %d servers and not %d, since these tie at %d", len(servers), how.Top, last))
	}
	return servers, nil
}
