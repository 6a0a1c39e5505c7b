package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tomlfile"
)

// The widths to which the shipped inventories pad their keys.
const (
	profileWidth = len("descriptions")
	sourceWidth  = len("title")
	toolWidth    = len("description")
)

// newInventory is the inventory of a new server, before its list is merged in.
func (j job) newInventory() string {
	doc := tomlfile.Split("")
	top := doc.Blocks[0]
	top.Set("name", tomlfile.Quote(j.ID), profileWidth)
	top.Set("method", tomlfile.Quote(string(j.current.Method)), profileWidth)
	top.Set("checked", j.Date.String(), profileWidth)
	top.Set("counted", "false", profileWidth)
	return doc.String()
}

// withProfile is the inventory with the requested "name", "config_name", "counted" and "categories".
func (j job) withProfile() *tomlfile.Document {
	doc := tomlfile.Split(j.currentText)
	if j.Name != "" {
		doc.Blocks[0].Set("name", tomlfile.Quote(j.Name), profileWidth)
	}
	if j.ConfigName == j.ID {
		doc.Blocks[0].Unset("config_name")
	} else if j.ConfigName != "" && j.ConfigName != j.current.ConfigName {
		doc.Blocks[0].Set("config_name", tomlfile.Quote(j.ConfigName), profileWidth)
	}
	if j.Counted != nil && *j.Counted != j.current.Counted {
		doc.Blocks[0].Set("counted", strconv.FormatBool(*j.Counted), profileWidth)
	}
	if added := j.newCategories(); len(added) > 0 {
		var quoted []string
		for _, text := range slices.Concat(j.current.CategoryTexts, added) {
			quoted = append(quoted, tomlfile.Quote(text))
		}
		doc.Blocks[0].Set("categories", "["+strings.Join(quoted, ", ")+"]", profileWidth)
	}
	return doc
}

// newCategories are the requested ones that the inventory lacks, as they are typed.
func (j job) newCategories() (added []string) {
	names := slices.Clone(j.current.Categories)
	for _, text := range j.Categories {
		// A text that names no category is refused when the merged file is read.
		if name, _ := inventory.CategoryName(text); !slices.Contains(names, name) {
			names, added = append(names, name), append(added, text)
		}
	}
	return added
}

// merge is the inventory with the imported list in place of the old one.
func (j job) merge() *tomlfile.Document {
	doc := j.withList([]inventory.Source{j.source()}, cmp.Or(j.Author, inventory.Vendor), j.List.Incomplete())
	setChecksum(doc, &inventory.List{Checked: j.Date, Tools: j.tools})
	return doc
}

func setChecksum(doc *tomlfile.Document, seen *inventory.List) {
	doc.Blocks[0].Set("checksum", tomlfile.Quote(seen.Checksum()), profileWidth)
}

// version is what the server says of itself, cut to a length that a line can hold.
func (j job) version() string { return diag.Excerpt(strings.TrimSpace(j.List.Version)) }

func (j job) source() inventory.Source {
	return inventory.Source{
		Title: cmp.Or(j.SourceTitle, j.Source.Title), Kind: inventory.OwnImport, URL: cmp.Or(j.SourceURL, j.Source.URL),
		Date: j.Date, Note: j.sourceNote(), Live: !j.Saved, Version: j.version(),
	}
}

// withList is the inventory with the merged tools, their sources and the author of the list's descriptions.
func (j job) withList(sources []inventory.Source, author inventory.Author, incomplete bool) *tomlfile.Document {
	doc := j.withProfile()
	top := doc.Blocks[0]
	top.Set("checked", j.Date.String(), profileWidth)
	if j.method != j.current.Method {
		top.Set("method", tomlfile.Quote(string(j.method)), profileWidth)
	}
	if j.hasDescriptions && author == "" {
		top.Unset("descriptions")
	} else if j.hasDescriptions {
		top.Set("descriptions", tomlfile.Quote(string(author)), profileWidth)
	}
	if incomplete {
		top.Set("incomplete", "true", profileWidth)
	} else {
		top.Unset("incomplete")
	}
	// The last two are top-level keys if they are written inline.
	for _, key := range []string{"turn", "verified", "inferred", "unlisted", "tools"} {
		top.Unset(key)
	}
	replaceSources(doc, sources)
	var tools []*tomlfile.Block
	for _, block := range doc.Blocks {
		switch block.Name {
		case "unlisted":
			block.Remove()
		case "tools":
			tools = append(tools, block)
		}
	}
	doc.Blocks = append(doc.Blocks, j.mergeTools(tools)...)
	return doc
}

func replaceSources(doc *tomlfile.Document, sources []inventory.Source) {
	doc.Blocks[0].Unset("sources")
	at := slices.IndexFunc(doc.Blocks, func(b *tomlfile.Block) bool { return b.Name == "sources" })
	if at >= 0 {
		at++ // below the comments that the old source leaves
	} else if at = slices.IndexFunc(doc.Blocks, func(b *tomlfile.Block) bool { return b.Name == "tools" }); at < 0 {
		at = len(doc.Blocks)
	}
	for _, block := range doc.Blocks {
		if block.Name == "sources" {
			block.Remove()
		}
	}
	doc.Blocks = slices.Insert(doc.Blocks, at, sourceBlocks(sources)...)
}

// mergeTools edits the blocks of the current tools, and returns blocks for the listed tools that have none.
func (j job) mergeTools(blocks []*tomlfile.Block) (added []*tomlfile.Block) {
	pending := inventory.ByName(j.tools)
	for i, block := range blocks {
		old := j.current.Tools[i]
		if tool, stays := pending[old.Name]; stays {
			updateFields(block, old, tool)
			delete(pending, old.Name)
		} else {
			block.RemoveWithComment()
		}
	}
	for _, tool := range j.tools {
		if _, isNew := pending[tool.Name]; isNew {
			block := tomlfile.NewItem("tools")
			updateFields(block, inventory.Tool{}, tool)
			added = append(added, block)
		}
	}
	return added
}

// mergedTools are the listed tools, each with what the editor wrote of it.
func (j job) mergedTools() []inventory.Tool {
	recorded, hinted := j.recordedTools(), inventory.ByName(j.lastHinted().Tools)
	descriptions, definitions := j.lastDescribed()
	described, defined := inventory.ByName(descriptions.Tools), inventory.ByName(definitions.Tools)
	tools := make([]inventory.Tool, len(j.List.Tools))
	for i, listed := range j.List.Tools {
		tool := recorded[listed.Name]
		tool.Declared = hinted[listed.Name].Declared
		tool.Description, tool.Definition = described[listed.Name].Description, defined[listed.Name].Definition
		tool.Margins = described[listed.Name].Margins
		tools[i] = j.mergeTool(tool, listed)
	}
	return tools
}

// lastHinted is where a list of names takes its hints from: the inventory, or a later snapshot that records some.
func (j job) lastHinted() *inventory.List {
	if since := j.listOn(j.Date); since.Follows(j.current.List) && inventory.HasHints(since.Tools) {
		return since
	}
	return j.current.List
}

// mergeTool is a recorded tool with what the list says of it. A file has one
// author for all its descriptions, so they are replaced all together or not at all.
func (j job) mergeTool(tool, listed inventory.Tool) inventory.Tool {
	tool.Name, tool.Definition = listed.Name, j.mergeDefinition(tool, listed)
	if j.hasDescriptions {
		tool.Description = listed.Description
	}
	if !j.namesOnly() {
		tool.Declared = listed.Declared
	}
	return tool
}

// namesOnly reports whether the list has nothing but names. Such a list leaves the recorded hints alone.
func (j job) namesOnly() bool { return !j.hasDescriptions && !j.hasHints }

// updateFields changes only the keys whose values differ.
func updateFields(block *tomlfile.Block, old, tool inventory.Tool) {
	before := toolFields(old)
	for i, field := range toolFields(tool) {
		switch {
		case field == before[i]:
		case field.value == "":
			block.Unset(field.key)
		default:
			block.Set(field.key, field.value, toolWidth)
		}
	}
}

// field is a key with its value in TOML, which is empty for an absent key.
type field struct{ key, value string }

func fieldIf(isPresent bool, key, value string) field {
	if !isPresent {
		return field{key: key}
	}
	return field{key, value}
}

func textField[S ~string](key string, text S) field {
	return fieldIf(text != "", key, tomlfile.Quote(string(text)))
}

var flagValues = map[inventory.Flag]string{inventory.False: "false", inventory.True: "true"}

func toolFields(tool inventory.Tool) []field {
	fields := []field{textField("name", tool.Name), textField("description", tool.Description), textField("group", tool.Group)}
	for i, flag := range tool.Declared.All() {
		fields = append(fields, field{inventory.HintKeys[i], flagValues[flag]})
	}
	allow := fieldIf(tool.Withheld, "allow", "false")
	return append(fields, textField("deletes", tool.Deletes), textField("access", tool.Override), allow, textField("reason", tool.Reason))
}

func sourceBlocks(sources []inventory.Source) []*tomlfile.Block {
	blocks := make([]*tomlfile.Block, len(sources))
	for i, source := range sources {
		blocks[i] = tomlfile.NewItem("sources")
		setFields(blocks[i], []field{
			textField("id", source.ID), textField("title", source.Title), textField("kind", source.Kind),
			textField("url", source.URL), fieldIf(!source.Date.IsZero(), "date", source.Date.String()),
			textField("note", source.Note), textField("version", source.Version), fieldIf(source.Live, "live", "true"),
		}, sourceWidth)
	}
	return blocks
}

func setFields(block *tomlfile.Block, fields []field, width int) {
	for _, field := range fields {
		if field.value != "" {
			block.Set(field.key, field.value, width)
		}
	}
}

// sourceNote tells readers if the list is incomplete, and what was kept from an earlier one.
func (j job) sourceNote() string {
	note := j.Source.Note
	if j.List.Gap.EndsPage {
		note += " Incomplete: the server has further pages."
	} else if j.List.Incomplete() {
		note += " Incomplete: the server has further tools."
	}
	descriptions, _ := j.lastDescribed()
	if !j.hasDescriptions && inventory.HasDescriptions(j.tools) {
		note += fmt.Sprintf(" The descriptions are kept from the list of %s.", descriptions.Checked)
	}
	if !j.hasHints && inventory.HasHints(j.tools) {
		note += fmt.Sprintf(" The hints are kept from the list of %s.", j.lastHinted().Checked)
	}
	if j.Saved && !inventory.HasHints(j.tools) && inventory.HasHints(j.lastHinted().Tools) {
		note += " This copy of the list does not record hints."
	}
	return strings.TrimSpace(note)
}
