package toollist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
)

// liveTool is one entry of a live server's list. Its name is empty if it is no tool.
type liveTool struct {
	inventory.Tool
	// entry is as the server sent it, with any secret that it echoes.
	entry   value
	appOnly bool
	// oddities each complete a sentence that starts with the tool's name.
	oddities []string
}

// cautious is what each hint is taken to be where a server contradicts itself, in the order of inventory.HintKeys.
var cautious = [4]inventory.Flag{inventory.False, inventory.True, inventory.False, inventory.True}

func readLiveTool(entry value) liveTool {
	members := membersOf(entry)
	tool := liveTool{entry: entry, appOnly: isAppOnly(members)}
	description := lastMember(members, "description")
	tool.Name, tool.Description = lastMember(members, "name").text(), description.text()
	annotatedTitle := lastMember(membersOf(lastMember(members, "annotations")), "title")
	tool.Definition = newDefinition(description, lastMember(members, "title"), annotatedTitle, lastMember(members, "inputSchema"), lastMember(members, "outputSchema"))
	if description.isGiven() && !description.isText() {
		tool.notef("has a description that is not text, which is ignored")
	}
	tool.readHints(members)
	if slices.ContainsFunc(members, func(m member) bool { return m.key == "name" && m.text() != tool.Name }) {
		tool.Declared.ReadOnly = inventory.False
		tool.notef("has a second name, and so counts as a write")
	}
	return tool
}

// isAppOnly reports whether a tool is meant for the server's own user interface, as the MCP Apps extension marks it.
func isAppOnly(members []member) bool {
	for _, key := range []string{"_meta", "ui"} {
		members = membersOf(lastMember(members, key))
	}
	visibility := lastMember(members, "visibility")
	for _, audience := range visibility.children() {
		if audience.verbatim() == "model" {
			return false
		}
	}
	return visibility.isArray()
}

// readHints sorts what a tool says into the annotations that clients read, and strays in another spelling or place.
func (t *liveTool) readHints(members []member) {
	var annotations [][]member
	strays := slices.Clone(members)
	for _, m := range members {
		switch {
		case m.key == "annotations":
			annotations = append(annotations, membersOf(m.value))
			// PHP writes an empty object as [].
			if m.isGiven() && !m.isObject() && strings.Trim(m.raw, "[] \t\r\n") != "" {
				t.notef("has annotations that are not an object, which are ignored")
			}
		case spelling.Fold(m.key) == "annotations":
			strays = append(strays, membersOf(m.value)...)
		}
	}
	t.Declared = eachHint(func(i int) inventory.Flag { return t.readHint(i, annotations, slices.Clip(strays)) })
}

// readHint returns hint i. A stray can make it more cautious, and never less.
func (t *liveTool) readHint(i int, annotations [][]member, strays []member) inventory.Flag {
	key := inventory.HintKeys[i]
	var said []inventory.Flag
	for _, members := range annotations {
		before := len(said)
		for _, m := range members {
			if m.key == key {
				said = append(said, t.readFlag(m))
			} else {
				strays = append(strays, m)
			}
		}
		if len(said) == before {
			said = append(said, inventory.Absent)
		}
	}
	declared, folded := cmp.Or(said...), spelling.Fold(key)
	for _, m := range strays {
		if !m.isGiven() || spelling.Fold(m.key) != folded {
			continue
		}
		if flag := t.readFlag(m); declared != inventory.Absent || flag == cautious[i] {
			said = append(said, flag)
		} else {
			t.notef("has a hint %q that is ignored, since clients read only annotations.%s", diag.Excerpt(m.key), key)
		}
	}
	if declared == inventory.Absent {
		return cmp.Or(said...)
	}
	return t.settle(i, said...)
}

func (t *liveTool) readFlag(hint member) inventory.Flag {
	flag, ok := hint.flag()
	if !ok {
		t.notef("has a hint %q that is ignored, since it is neither true nor false", diag.Excerpt(hint.key))
	}
	return flag
}

// settle returns the value of hint i on which all agree, or else the cautious one.
func (t *liveTool) settle(i int, said ...inventory.Flag) inventory.Flag {
	if slices.Min(said) == slices.Max(said) {
		return said[0]
	}
	t.notef("has values of %s that conflict, so it is taken as %t", inventory.HintKeys[i], cautious[i] == inventory.True)
	return cautious[i]
}

// merge takes in a further entry of the same name.
func (t *liveTool) merge(again liveTool) {
	t.notef("is listed more than once, and counts once")
	t.appOnly = t.appOnly && again.appOnly
	t.Definition, t.Description = t.Or(again.Definition), cmp.Or(t.Description, again.Description)
	first, second := t.Declared.All(), again.Declared.All()
	t.Declared = eachHint(func(i int) inventory.Flag { return t.settle(i, first[i], second[i]) })
}

func (t *liveTool) notef(format string, args ...any) {
	const most = 8
	if oddity := fmt.Sprintf(format, args...); len(t.oddities) < most && !slices.Contains(t.oddities, oddity) {
		t.oddities = append(t.oddities, oddity)
	}
}
