package toollist

import (
	"cmp"
	"fmt"
	"slices"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

// merge adds to a tool what another entry for it says.
func (l *savedList) merge(tool *inventory.Tool, again inventory.Tool) {
	flags := tool.Declared.All()
	for i, flag := range again.Declared.All() {
		if flags[i] = cmp.Or(flags[i], flag); flag != inventory.Absent && flag != flags[i] {
			l.errorf(again.Line, "tool %q has other hints on line %d; make them agree", diag.Excerpt(tool.Name), tool.Line)
			return
		}
	}
	tool.Declared = eachHint(func(i int) inventory.Flag { return flags[i] })
	tool.Definition, tool.Description = tool.Or(again.Definition), cmp.Or(tool.Description, again.Description)
}

// mergeSecondary takes the definitions from a list that has the same tools again, and names the tools that only it has.
func (l *savedList) mergeSecondary(other *savedList) {
	isNew := func(tool inventory.Tool) bool { _, known := l.index[tool.Name]; return !known }
	shared := slices.DeleteFunc(slices.Clone(other.Tools), isNew)
	isSame := len(shared) > 0 && (len(shared) == len(other.Tools) || 2*len(shared) > len(l.Tools))
	if isSame {
		l.diags, l.appOnly = append(l.diags, other.diags...), append(l.appOnly, other.appOnly...)
	}
	why := fmt.Sprintf("it is in a second list; read that one with -server %q", other.lastName())
	for _, tool := range other.Tools {
		if isNew(tool) {
			l.warnSkipped(tool.Line, tool.Name, why)
		} else if isSame {
			l.merge(&l.Tools[l.index[tool.Name]], tool)
		}
	}
	if !isSame && len(other.diags) > 0 {
		l.warnSkipped(other.line, other.lastName(), "it is a second list, and cannot be read")
	}
}

// eachHint asks for each hint by its index in inventory.HintKeys.
func eachHint(flag func(i int) inventory.Flag) inventory.Hints[inventory.Flag] {
	return inventory.Hints[inventory.Flag]{ReadOnly: flag(0), Destructive: flag(1), Idempotent: flag(2), OpenWorld: flag(3)}
}
