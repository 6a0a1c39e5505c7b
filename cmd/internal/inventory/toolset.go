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
	return slices.ContainsFunc(tools, func(tool Tool) bool { return tool.Declared != Hints[Flag]{} })
}

// HasReadOnlyHint reports whether any of the tools declares the one hint that tells a read from a write.
func HasReadOnlyHint(tools []Tool) bool {
	return slices.ContainsFunc(tools, func(tool Tool) bool { return tool.Declared.ReadOnly != Absent })
}

// For returns the method for a list of tools: the same, unless it goes by hints that none of them has.
func (m Method) For(tools []Tool) Method {
	if m == ByAnnotations && !HasReadOnlyHint(tools) {
		return ByVerbs
	}
	return m
}

// AssumesWrites reports whether a list goes by hints, though nothing in it rests on a readOnlyHint.
func (l *List) AssumesWrites() bool {
	return l.Unlisted.Tools() == 0 && l.Method.For(l.Tools) != l.Method
}

// HasDescriptions reports whether any of the tools has one.
func HasDescriptions(tools []Tool) bool {
	return slices.ContainsFunc(tools, func(tool Tool) bool { return tool.Description != "" })
}
