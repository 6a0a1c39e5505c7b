package toollist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
	"toolcount/cmd/internal/spelling"
)

// jsonTool is one entry of a list in JSON, live or saved. Its name is empty if it is no tool.
type jsonTool struct {
	inventory.Tool
	appOnly bool
	// oddities are warnings in a live list, which nobody can edit, and errors in a saved one.
	oddities []oddity
}

// oddity is what is wrong with a tool. Its text completes a sentence that starts with the tool's name.
type oddity struct {
	line          int
	text, outcome string
}

const ignored = "which is ignored"

// cautious is what each hint is taken to be where a tool contradicts itself, in the order of inventory.HintKeys.
var cautious = [4]inventory.Flag{inventory.False, inventory.True, inventory.False, inventory.True}

// decodeTool reads a tool's members. Exports flatten and respell the hints, but of a live tool clients read only
// the specification's spelling, so there another can make a hint more cautious and never less.
func decodeTool(o object, line int, isLive bool) jsonTool {
	t := jsonTool{appOnly: isAppOnly(o)}
	description := o.get("description")
	t.Name, t.Line, t.Description, t.Definition = o.text("name"), line, description.text(), newDefinition(o)
	if description.isGiven() && !description.isText() {
		t.note(description.line, "has a description that is not text", ignored)
	}
	var proper, stray []value
	for i, member := range o.members {
		switch {
		case o.folded[i] != "annotations":
			stray = append(stray, member)
		case !member.isObject() && member.isGiven() && strings.Trim(member.raw, "[] \t\r\n") != "": // PHP's {} is []
			t.note(member.line, "has annotations that are not an object", "which are ignored")
		case member.key == "annotations":
			proper = append(proper, member.object().members...)
		default:
			stray = append(stray, member.object().members...)
		}
	}
	t.Declared = eachHint(func(i int) inventory.Flag { return t.readHint(i, proper, stray, isLive) })
	for _, last := range []value{o.get("name"), o.get("annotations")} {
		differs := func(v value) bool { return v.key == last.key && v.raw != last.raw }
		if last.key != "" && slices.ContainsFunc(o.members, differs) {
			t.Declared.ReadOnly = inventory.False
			t.note(last.line, fmt.Sprintf("has values of %q that conflict", last.key), "so it counts as a write")
		}
	}
	return t
}

func (t *jsonTool) readHint(i int, proper, stray []value, isLive bool) inventory.Flag {
	key := inventory.HintKeys[i]
	var said []inventory.Flag
	counts, last := false, value{}
	for n, hint := range slices.Concat(proper, stray) {
		if !hint.isGiven() || hint.raw == `""` || !strings.EqualFold(foldKey(hint.key), key) {
			continue
		}
		flag := hint.flag()
		if flag == inventory.Absent {
			t.note(hint.line, fmt.Sprintf("has a hint %q that is neither true nor false", diag.Excerpt(hint.key)), ignored)
			continue
		}
		said, last = append(said, flag), hint
		counts = counts || !isLive || flag == cautious[i] || n < len(proper) && hint.key == key
	}
	if counts {
		return t.settle(i, last.line, said...)
	}
	if len(said) > 0 {
		t.note(last.line, fmt.Sprintf("has a hint %q", diag.Excerpt(last.key)),
			ignored+", since clients read only annotations."+key)
	}
	return inventory.Absent
}

// settle returns the value of hint i on which all agree, or else the cautious one.
func (t *jsonTool) settle(i, line int, said ...inventory.Flag) inventory.Flag {
	if slices.Min(said) == slices.Max(said) {
		return said[0]
	}
	t.note(line, fmt.Sprintf("has values of %s that conflict", inventory.HintKeys[i]),
		fmt.Sprintf("so it is taken as %t", cautious[i] == inventory.True))
	return cautious[i]
}

func (t *jsonTool) note(line int, text, outcome string) {
	const most = 8
	if len(t.oddities) < most && !slices.ContainsFunc(t.oddities, func(o oddity) bool { return o.text == text }) {
		t.oddities = append(t.oddities, oddity{line, text, outcome})
	}
}

// eachHint asks for each hint by its index in inventory.HintKeys.
func eachHint(flag func(i int) inventory.Flag) inventory.Hints[inventory.Flag] {
	return inventory.Hints[inventory.Flag]{
		ReadOnly: flag(0), Destructive: flag(1), Idempotent: flag(2), OpenWorld: flag(3),
	}
}

// isAppOnly reports whether a tool is meant for the server's own user interface, as the MCP Apps extension marks it.
func isAppOnly(o object) bool {
	visibility := cmp.Or(o.get("_meta"), o.get("meta")).object().get("ui").object().get("visibility")
	return visibility.isArray() && !visibility.hasChild(func(v value) bool { return v.verbatim() == "model" })
}

func appOnlyNotice(tool string) string {
	return fmt.Sprintf("tool %q is left out, since its _meta.ui.visibility keeps it from the model", diag.Excerpt(tool))
}

func newDefinition(o object) definition.Definition {
	annotations := o.get("annotations")
	title, second := o.get("title"), annotations.object().get("title")
	if title.text() == "" {
		title = cmp.Or(second, title)
	}
	d := definition.Definition{Title: title.withMargins(), Margins: o.get("description").margins()}
	if schema := cmp.Or(o.get("inputSchema"), o.get("parameters")); schema.isObject() {
		d.Schema = definition.Canonical(schema.raw)
	}
	if output := o.get("outputSchema"); output.isObject() {
		d.Output = definition.Canonical(output.raw)
	}
	if second.withMargins() != d.Title {
		d.SecondTitle = second.withMargins()
	}
	d.HasOneTitle = d.Title != "" && d.SecondTitle == "" && (annotations.isObject() || d.Schema != "")
	return d
}

// margins are what text trims, unless that is no more than a stray space or line break.
func (v value) margins() definition.Margins {
	whole := v.verbatim()
	start, end, _ := strings.Cut(whole, spelling.Trim(whole))
	unlessStray := func(margin string) string {
		if slices.Contains([]string{" ", "\n", "\r\n"}, margin) {
			return ""
		}
		return margin
	}
	return definition.Margins{Start: unlessStray(start), End: unlessStray(end)}
}

func (v value) withMargins() string { return v.margins().Around(v.text()) }
