package tally

import (
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory/definition"
)

// redefinitions gives the changes in a tool's description, title and parameters.
func (s Step) redefinitions(old, tool *classify.Tool) []Change {
	var changes []Change
	for _, d := range definition.Compare(defined(old), defined(tool), s.From.QuotesVendor && s.To.QuotesVendor) {
		changes = append(changes, Change{Kind: Redefined, Tool: tool, Difference: d})
	}
	return changes
}

func defined(tool *classify.Tool) definition.Tool {
	if tool.Definition == nil {
		return definition.Tool{Description: tool.Description}
	}
	return definition.Tool{Definition: *tool.Definition, Description: tool.Description}
}

// Redefinition names the label of a Redefined change, as in redefined.title_added.
func (c Change) Redefinition() string {
	if c.Part == "parameter" && c.Parameter == "" {
		return "schema"
	}
	return c.Part + "_" + c.Edit
}
