package main

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/importer/changelog"
)

// allowChange names the tools that enter and leave an allow-list. It is empty if none does.
func allowChange(before, after *allow.List) string {
	var parts []string
	if entered := slices.DeleteFunc(slices.Clone(after.Allowed), before.Allows); len(entered) > 0 {
		parts = append(parts, "gains "+changelog.Names(entered))
	}
	if left := slices.DeleteFunc(slices.Clone(before.Allowed), after.Allows); len(left) > 0 {
		parts = append(parts, "loses "+changelog.Names(left))
	}
	return strings.Join(parts, "; ")
}

// plannedAllowChange compares what the command allow prints before a plan and after it.
func plannedAllowChange(plan *importer.Plan) string {
	if plan.Before == nil {
		return ""
	}
	return allowChange(allow.Decide(plan.Before), allow.Decide(plan.After))
}
