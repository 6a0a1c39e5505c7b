package inventory

import "slices"

// ByName indexes tools.
func ByName(tools []Tool) map[string]Tool {
	named := make(map[string]Tool, len(tools))
	for _, tool := range tools {
		named[tool.Name] = tool
	}
	return named
}

// HasHints reports whether any of the tools declares a hint.
func HasHints(tools []Tool) bool {
	return slices.ContainsFunc(tools, func(tool Tool) bool { return tool.Hints != Hints[Flag]{} })
}

// HasDescriptions reports whether any of the tools has one.
func HasDescriptions(tools []Tool) bool {
	return slices.ContainsFunc(tools, func(tool Tool) bool { return tool.Description != "" })
}
