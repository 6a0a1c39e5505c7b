package figure

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

type toolTest func(*classify.Tool) bool

// counts say which named tools each count is of.
var counts = map[string]toolTest{
	"tools":               func(*classify.Tool) bool { return true },
	"read":                func(t *classify.Tool) bool { return t.Reads() },
	"write":               func(t *classify.Tool) bool { return !t.Reads() },
	"named":               func(*classify.Tool) bool { return true },
	"named.write":         func(t *classify.Tool) bool { return !t.Reads() },
	"unlisted":            func(*classify.Tool) bool { return false },
	"unlisted.read":       func(*classify.Tool) bool { return false },
	"unlisted.write":      func(*classify.Tool) bool { return false },
	"destructive":         func(t *classify.Tool) bool { return t.Destructive() },
	"idempotent":          func(t *classify.Tool) bool { return t.Idempotent() },
	"open_world":          func(t *classify.Tool) bool { return t.Hints.OpenWorld.Value },
	"deletes":             func(t *classify.Tool) bool { return t.Deletes != "" },
	"deletes.permanent":   func(t *classify.Tool) bool { return t.Deletes == inventory.Permanent },
	"deletes.trash":       func(t *classify.Tool) bool { return t.Deletes == inventory.Trash },
	"deletes.unspecified": func(t *classify.Tool) bool { return t.Deletes == inventory.Unspecified },
	"disputed":            func(t *classify.Tool) bool { return t.Disputed() },
	"unsure":              func(t *classify.Tool) bool { return !t.Sure() },
	"decided":             func(t *classify.Tool) bool { return t.Basis == classify.Editor },
	"by_name.read":        func(t *classify.Tool) bool { return t.ReadsByName },
}

func needsNames(measure string) bool {
	first, _, _ := strings.Cut(measure, ".")
	return slices.Contains([]string{"deletes", "disputed", "unsure", "decided", "groups"}, first)
}

// selectTools gives the named tools behind a measure of one of a server's lists.
func selectTools(server *tally.Server, state *tally.State, measure, group string) []*classify.Tool {
	inGroup := func(test toolTest) []*classify.Tool {
		return state.Select(func(t *classify.Tool) bool { return strings.EqualFold(t.Group, group) && test(t) })
	}
	switch measure {
	case "fact":
		return nil
	case "group":
		return inGroup(counts["tools"])
	case "group.disputed":
		return inGroup(counts["disputed"])
	case "group.name_reads":
		return inGroup((*classify.Tool).ReadsByNameAlone)
	case "confirms":
		confirmed, _ := server.Agreement(state)
		return confirmed
	case "contradicts":
		_, contradicted := server.Agreement(state)
		return contradicted
	}
	return state.Select(counts[measure])
}

// toolLink gives the name of a tool, with the page that shows it.
type toolLink func(tool string) Name

func toolNames(tools []*classify.Tool, link toolLink) Names {
	names := Names{}
	for _, tool := range tools {
		names = append(names, link(tool.Name))
	}
	return names
}

// currentLink leads to the rows on a server's page. A tool that is not there gets no address.
func currentLink(server *tally.Server) toolLink {
	isCurrent := make(map[string]bool, len(server.Tools))
	for _, tool := range server.Tools {
		isCurrent[tool.Name] = true
	}
	return func(tool string) Name {
		if isCurrent[tool] {
			return Name{Text: tool, Href: address.Tool(server.ID, tool), IsTool: true}
		}
		return Name{Text: tool, IsTool: true}
	}
}

// datedLink leads a tool that only another day's list has to its explanation.
func datedLink(server *tally.Server, state *tally.State) toolLink {
	current := currentLink(server)
	return func(tool string) Name {
		name := current(tool)
		if name.Href == "" {
			name.Explained = server.ID + ".on." + state.Checked.String() + ".tool." + tool
			name.Href = address.Figure(name.Explained)
		}
		return name
	}
}
