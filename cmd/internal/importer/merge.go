package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/tomlfile"
)

// The widths to which the shipped inventories pad their keys.
const (
	profileWidth = len("descriptions")
	sourceWidth  = len("title")
	toolWidth    = len("description")
)

// starter is the inventory of a new server, before its list is merged in.
func (j job) starter() string {
	doc := tomlfile.Split("")
	top := doc.Blocks[0]
	top.Set("name", tomlfile.Quote(j.ID), profileWidth)
	top.Set("method", tomlfile.Quote(string(j.current.Method)), profileWidth)
	top.Set("checked", j.Date.String(), profileWidth)
	top.Set("counted", "false", profileWidth)
	return doc.String()
}

// labelled is the inventory with the name and the "counted" that were asked for.
func (j job) labelled() *tomlfile.Document {
	doc := tomlfile.Split(j.text)
	if j.Name != "" {
		doc.Blocks[0].Set("name", tomlfile.Quote(j.Name), profileWidth)
	}
	if j.Counted != nil && *j.Counted != j.current.Counted {
		doc.Blocks[0].Set("counted", strconv.FormatBool(*j.Counted), profileWidth)
	}
	return doc
}

// merge is the inventory with the list in place of its old state.
func (j job) merge() *tomlfile.Document {
	doc := j.labelled()
	top := doc.Blocks[0]
	top.Set("checked", j.Date.String(), profileWidth)
	if j.described {
		top.Set("descriptions", tomlfile.Quote(string(inventory.Vendor)), profileWidth)
	}
	// The last three stand here if they are written inline.
	for _, key := range []string{"inferred", "unlisted", "sources", "tools"} {
		top.Unset(key)
	}
	sourceAt := slices.IndexFunc(doc.Blocks, func(s *tomlfile.Block) bool { return s.Name == "sources" })
	if sourceAt >= 0 {
		sourceAt++ // below the comments that the old source leaves
	} else if sourceAt = slices.IndexFunc(doc.Blocks, func(s *tomlfile.Block) bool { return s.Name == "tools" }); sourceAt < 0 {
		sourceAt = len(doc.Blocks)
	}
	var tools []*tomlfile.Block
	for _, block := range doc.Blocks {
		switch block.Name {
		case "unlisted", "sources":
			block.Remove()
		case "tools":
			tools = append(tools, block)
		}
	}
	doc.Blocks = slices.Concat(doc.Blocks[:sourceAt], []*tomlfile.Block{j.sourceTable()}, doc.Blocks[sourceAt:], j.mergeTools(tools))
	return doc
}

// mergeTools edits the tables of the current tools, and gives tables for the listed tools that have none.
func (j job) mergeTools(tables []*tomlfile.Block) (added []*tomlfile.Block) {
	wanted := j.wantedTools()
	pending := byName(wanted)
	for i, table := range tables {
		old := j.current.Tools[i]
		if tool, stays := pending[old.Name]; stays {
			rewrite(table, old, tool)
			delete(pending, old.Name)
		} else {
			table.RemoveWithCaption()
		}
	}
	for _, tool := range wanted {
		if _, lacksTable := pending[tool.Name]; lacksTable {
			table := tomlfile.NewItem("tools")
			rewrite(table, inventory.Tool{}, tool)
			added = append(added, table)
		}
	}
	return added
}

// wantedTools are the listed tools, each with what the editor wrote of it.
func (j job) wantedTools() []inventory.Tool {
	recorded := byName(j.current.Tools)
	tools := make([]inventory.Tool, len(j.List.Tools))
	for i, listed := range j.List.Tools {
		tools[i] = j.refreshed(recorded[listed.Name], listed)
	}
	return tools
}

// refreshed is a recorded tool with what the list says of it. A file has one
// author for all its descriptions, so they are replaced all together or not at all.
func (j job) refreshed(tool, listed inventory.Tool) inventory.Tool {
	tool.Name = listed.Name
	if j.described {
		tool.Description = listed.Description
	}
	if !j.namesOnly() {
		tool.Hints = listed.Hints
	}
	return tool
}

// namesOnly reports whether the list is silent on hints, as opposed to showing that there are none.
func (j job) namesOnly() bool { return !j.described && !j.hinted }

// rewrite touches only the keys whose values differ.
func rewrite(table *tomlfile.Block, old, tool inventory.Tool) {
	before := toolFields(old)
	for i, field := range toolFields(tool) {
		switch {
		case field == before[i]:
		case field.value == "":
			table.Unset(field.key)
		default:
			table.Set(field.key, field.value, toolWidth)
		}
	}
}

// field is a key with its value in TOML, which is empty for an absent key.
type field struct{ key, value string }

func textField[S ~string](key string, text S) field {
	if text == "" {
		return field{key: key}
	}
	return field{key, tomlfile.Quote(string(text))}
}

var flagValues = map[inventory.Flag]string{inventory.False: "false", inventory.True: "true"}

func toolFields(tool inventory.Tool) []field {
	fields := []field{textField("name", tool.Name), textField("description", tool.Description), textField("group", tool.Group)}
	for i, flag := range tool.Hints.All() {
		fields = append(fields, field{inventory.HintKeys[i], flagValues[flag]})
	}
	return append(fields, textField("deletes", tool.Deletes), textField("access", tool.Override), textField("reason", tool.Reason))
}

func (j job) sourceTable() *tomlfile.Block {
	table := tomlfile.NewItem("sources")
	for _, field := range []field{
		textField("title", j.Source.Title),
		textField("kind", inventory.OwnImport),
		textField("url", j.Source.URL),
		{"date", j.Date.String()},
		textField("note", j.sourceNote()),
	} {
		if field.value != "" {
			table.Set(field.key, field.value, sourceWidth)
		}
	}
	return table
}

const incompleteNote = "Incomplete: the server has further pages."

// sourceNote tells readers what the source does not vouch for.
func (j job) sourceNote() string {
	note := j.Source.Note
	if j.List.NextCursor != "" {
		note += " " + incompleteNote
	}
	kept := toollist.List{Tools: j.wantedTools()}
	if !j.described && kept.HasDescriptions() {
		note += fmt.Sprintf(" The descriptions are kept from the list of %s.", j.current.Checked)
	}
	if !j.hinted && kept.HasHints() {
		note += fmt.Sprintf(" The hints are kept from the list of %s.", j.current.Checked)
	}
	return strings.TrimSpace(note)
}
