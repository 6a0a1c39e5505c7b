package figure

import (
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// needsNames reports whether a measure, or a vendor's group, leaves unlisted tools out.
func needsNames(name string) bool {
	measure := tally.FindMeasure(name)
	return measure == nil || measure.NeedsNames()
}

// isOfWrites reports whether only writes can belong to a measure.
func isOfWrites(name string) bool {
	measure := tally.FindMeasure(name)
	return measure != nil && measure.Access == inventory.Write
}

// selectTools returns the named tools behind a measure of one of a server's lists.
func selectTools(server *tally.Server, list *tally.List, measure, group string) []*classify.Tool {
	inGroup := func(test func(*classify.Tool) bool) []*classify.Tool {
		return list.Select(func(t *classify.Tool) bool { return strings.EqualFold(t.Group, group) && test(t) })
	}
	switch measure {
	case "fact":
		return nil
	case "group":
		return inGroup(tally.FindMeasure("tools").Has)
	case "group.disputed":
		return inGroup(tally.FindMeasure("disputed").Has)
	case "group.name_reads":
		return inGroup((*classify.Tool).ReadsByNameAlone)
	case "confirms":
		confirmed, _ := server.Agreement(list)
		return confirmed
	case "contradicts":
		_, contradicted := server.Agreement(list)
		return contradicted
	}
	return list.Select(tally.FindMeasure(measure).Has)
}

// toolLink returns the name of a tool, with the page that shows it.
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
func datedLink(server *tally.Server, list *tally.List) toolLink {
	current := currentLink(server)
	return func(tool string) Name {
		name := current(tool)
		if name.Href == "" {
			name.Explained = server.ID + ".on." + list.Checked.String() + ".tool." + tool
			name.Href = address.Figure(name.Explained)
		}
		return name
	}
}
