package inventory

import (
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

var toolKeys = append([]string{"name", "description", "group", "deletes", "access", "allow", "reason"}, HintKeys[:]...)

func parseTools(root *tomlfile.Table, list *List) []Tool {
	groups := groupNames{}
	for _, group := range list.Groups {
		groups[strings.ToLower(group.Name)] = group.Name
	}
	tables := root.Tables("tools")
	tools := make([]Tool, len(tables))
	firstLine := make(map[string]int, len(tables))
	for i, table := range tables {
		tool := parseTool(table)
		// A missing [groups] table has its own message, which is better than one for each tool.
		if list.Method != ByGroups || len(groups) > 0 {
			tool.Group = groups.of(table, &tool, list.Method)
		}
		if first, taken := firstLine[tool.Name]; taken && tool.Name != "" {
			table.Errorf("name", "tool %q is listed twice; the first is on line %d", diag.Excerpt(tool.Name), first)
		} else {
			firstLine[tool.Name] = tool.Line
		}
		tools[i] = tool
	}
	return tools
}

func parseTool(table *tomlfile.Table) Tool {
	table.Expect(toolKeys...)
	table.Require("name", `"get_task"`)
	flag := func(key string) Flag {
		switch value, given := table.Bool(key); {
		case !given:
			return Absent
		case value:
			return True
		}
		return False
	}
	tool := Tool{
		Name:        table.String("name"),
		Description: table.String("description"),
		Declared:    Hints[Flag]{flag(HintKeys[0]), flag(HintKeys[1]), flag(HintKeys[2]), flag(HintKeys[3])},
		Line:        table.Pos("name").Line,
	}
	tool.Decision = parseDecision(table, tool.Name)
	return tool
}

// groupNames maps a group's name in lower case to its spelling under [groups].
type groupNames map[string]string

func (g groupNames) of(table *tomlfile.Table, tool *Tool, method Method) string {
	typed := table.String("group")
	name, known := g[strings.ToLower(typed)]
	switch {
	case typed == "" && method == ByGroups && tool.Override == "":
		table.Errorf("name", `tool %q has no group; add group = "..." with one of the names under [groups]`, diag.Excerpt(tool.Name))
	case typed != "" && !known:
		table.Errorf("group", "unknown group %q; %s", diag.Excerpt(typed), g.suggest(typed))
	}
	return name
}

func (g groupNames) suggest(typed string) string {
	const fallback = "add it under [groups]"
	// Comparing each bad tool with each of thousands of groups would take minutes.
	if len(g) > 100 {
		return fallback
	}
	return diag.Suggest(typed, slices.Collect(maps.Values(g)), fallback)
}
