package sitetest

import (
	"encoding/json"
	"fmt"
	"strings"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
)

// weeklyTool is a tool as a server lists it.
type weeklyTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"inputSchema"`
	Annotations map[string]bool `json:"annotations"`
}

// weeklyTools are a server's 40 tools, each with a schema of about 1 KB. Every
// week one gives way to a new one, one is reworded, and one gains a parameter.
func weeklyTools(server, week int) []weeklyTool {
	var tools []weeklyTool
	for n := week; n < week+40; n++ {
		verb, noun, age := readVerbs[n%len(readVerbs)], nouns[n%len(nouns)], week+39-n
		if n%2 == 1 {
			verb = writeVerbs[n%len(writeVerbs)]
		}
		subject := fmt.Sprintf("%s %d of workspace %d", noun, n, server)
		description := fmt.Sprintf("Lets you %s %s. Give its id or its address, "+
			"which a search returns. The answer has the name, "+
			"the owner, the state and the day of the last change. Long answers come in pages of %d.",
			verb, subject, 50+age/25*50)
		var parameters []string
		for _, name := range nouns[:7+age/30] {
			parameters = append(parameters, fmt.Sprintf(`%q:{"type":"string","description":"The id of the %s that belongs to `+
				`%s, as a search returns it."}`, name, name, subject))
		}
		schema := `{"type":"object","required":["account"],"properties":{` + strings.Join(parameters, ",") + "}}"
		tools = append(tools, weeklyTool{
			fmt.Sprintf("%s_%s_%d", verb, noun, n), description, json.RawMessage(schema),
			map[string]bool{"readOnlyHint": n%2 == 0},
		})
	}
	return tools
}

// WeeklyList is what a server of AddWatched answers to tools/list in a week, counted from 0.
func (p *Project) WeeklyList(server, week int) string {
	p.t.Helper()
	list, err := json.Marshal(map[string]any{"tools": weeklyTools(server, week)})
	p.must(err)
	return string(list)
}

// AddWatched adds the servers watched-0, watched-1 and so on, as a weekly "import -snapshot"
// leaves them: an inventory, and later snapshots up to 28 October 2026, all with definitions.
func (p *Project) AddWatched(servers, weeks int) {
	p.t.Helper()
	last := civil.Date{Year: 2026, Month: 10, Day: 28}
	for i := range servers {
		for week := range weeks {
			day := last.AddDays(7 * (week + 1 - weeks))
			name := fmt.Sprintf("data/snapshots/watched-%d/%s.toml", i, day)
			if week == 0 {
				name = fmt.Sprintf("data/servers/watched-%d.toml", i)
			}
			var tables strings.Builder
			definitions := map[string]definition.Definition{}
			for _, tool := range weeklyTools(i, week) {
				fmt.Fprintf(&tables, "\n[[tools]]\nname = %q\ndescription = %q\nreadOnlyHint = %t\n",
					tool.Name, tool.Description, tool.Annotations["readOnlyHint"])
				definitions[tool.Name] = definition.Definition{Untitled: true, Schema: string(tool.InputSchema)}
			}
			id, data := definition.Encode(definitions, 1<<20)
			p.Write(inventory.DefinitionsPath(name), string(data))
			p.Write(name, fmt.Sprintf("name = \"Watched %d\"\nmethod = \"annotations\"\nchecked = %s\ncounted = "+
				"false\ndescriptions = \"vendor\"\ndefinitions = %q\n%s",
				i, day, id, &tables))
		}
	}
}
