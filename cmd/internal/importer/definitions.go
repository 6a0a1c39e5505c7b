package importer

import (
	"cmp"
	"fmt"
	"slices"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
	"toolcount/cmd/internal/textfile"
	"toolcount/cmd/internal/tomlfile"
)

// mergeDefinition is the listed tool's definition, with the recorded one where the list is silent.
func (j job) mergeDefinition(recorded, listed inventory.Tool) definition.Definition {
	merged := listed.Definition
	merged.Untitled = merged.Untitled || j.hasTitles && merged.Title == ""
	if j.hasOutputs {
		merged.Output = cmp.Or(merged.Output, definition.NoOutput)
	}
	merged = merged.Or(recorded.Definition).SpelledAs(recorded.Definition)
	mayBeTrimmed := listed.Schema == "" && recorded.Schema != "" && listed.Margins == definition.Margins{}
	if !j.hasDescriptions || mayBeTrimmed && listed.Description == recorded.Description {
		merged.Margins = recorded.Margins
	}
	return merged
}

// lastDescribed is the list whose descriptions and definitions are kept if the imported list has none.
// Those of the inventory would seem to undo a change that a snapshot has shown since.
func (j job) lastDescribed() (descriptions, definitions *inventory.List) {
	descriptions, definitions = j.current.List, j.current.List
	if since := j.listOn(j.Date); since.Checked != j.current.Checked || since.Follows(j.current.List) {
		if since.QuotesVendor() && j.current.QuotesVendor() {
			descriptions = since
		}
		if since.DefinitionsAt != "" || j.Date.Compare(j.current.Checked) < 0 {
			definitions = since
		}
	}
	return descriptions, definitions
}

// withDefinitions returns the tools of an unchanged list, with what the import records for the first time.
func (j job) withDefinitions(list *inventory.List) []inventory.Tool {
	tools, listed := slices.Clone(list.Tools), inventory.ByName(j.List.Tools)
	for i, tool := range tools {
		tools[i].Definition = j.mergeDefinition(tool, listed[tool.Name])
	}
	return tools
}

func definitionsOf(tools []inventory.Tool) map[string]definition.Definition {
	definitions := map[string]definition.Definition{}
	for _, tool := range tools {
		if tool.Definition != (definition.Definition{}) {
			definitions[tool.Name] = tool.Definition
		}
	}
	return definitions
}

// definitionsFile is the file beside a list.
type definitionsFile struct {
	id, path string
	data     []byte
}

// encodeDefinitions returns nil if the tools have none.
func encodeDefinitions(list string, tools []inventory.Tool) *definitionsFile {
	definitions := definitionsOf(tools)
	if len(definitions) == 0 {
		return nil
	}
	id, data := definition.Encode(definitions, textfile.MaxSize)
	return &definitionsFile{id, inventory.DefinitionsPath(list), data}
}

// define names the merged tools' definitions in the document. It returns their file, unless the project holds just that.
func (j job) define(list string, doc *tomlfile.Document) (*definitionsFile, error) {
	file := encodeDefinitions(list, j.tools)
	if file == nil {
		doc.Blocks[0].Unset("definitions")
		return nil, nil
	}
	if len(file.data) > textfile.MaxSize {
		return nil, fmt.Errorf("%s: the file would be larger than the limit of %d MiB; import a list with shorter titles", file.path, textfile.MaxSize>>20)
	}
	if file.id != j.current.DefinitionsID {
		doc.Blocks[0].Set("definitions", tomlfile.Quote(file.id), profileWidth)
	}
	if held, _ := textfile.Read(j.fsys, file.path, &diag.List{}); held == string(file.data) {
		return nil, nil
	}
	return file, nil
}

// move is a file to rename.
type move struct{ from, to string }

// interruptedCopy is the path of a snapshot that the inventory supersedes, and that a kill left half moved. It is empty if there is none.
func interruptedCopy(server *inventory.Server) string {
	if left := server.LeftoverCopy(); left != nil && left.DefinitionsAt == inventory.PendingPath(left.Path, left.DefinitionsID) {
		return left.Path
	}
	return ""
}

// arrangeDefinitions finishes what a kill left pending, and sets aside the definitions that lose their list.
func (j job) arrangeDefinitions(plan *Plan, server *inventory.Server) {
	plan.leftovers = j.pendingOf(server)
	for _, list := range j.current.Stored() {
		pending := inventory.PendingPath(list.Path, list.DefinitionsID)
		switch {
		case list.DefinitionsAt == "":
		case list.Path == plan.Removed, list == j.current.List && plan.Inventory != nil && server.DefinitionsID == "":
			plan.moves = append(plan.moves, move{list.DefinitionsAt, pending})
			plan.leftovers = append(plan.leftovers, pending)
		case list.DefinitionsAt == pending:
			plan.moves = append(plan.moves, move{pending, inventory.DefinitionsPath(list.Path)})
		}
	}
}
