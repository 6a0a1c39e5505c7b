package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
	"toolcount/cmd/internal/textfile"
	"toolcount/cmd/internal/tomlfile"
)

// The widths to which the shipped inventories pad their keys.
const (
	topWidth    = len("descriptions")
	sourceWidth = len("title")
	toolWidth   = len("description")
)

// Edit returns the file of a stored list with the values of a changed copy, or nil if that changes nothing.
// Only the keys that differ are touched. To write it, put it in the Files of a Plan.
func (p *Project) Edit(stored, changed *inventory.List) (*File, error) {
	d, err := p.edit(stored, changed)
	if err != nil {
		return nil, err
	}
	return d.amendment()
}

// draft is a list on its way into a file.
type draft struct {
	list *inventory.List
	doc  *tomlfile.Document
	// stored and text are the bytes and the text of the file that it starts from.
	stored []byte
	text   string
	// isNew is true if there is no file at the list's path yet.
	isNew bool
	// definitions is nil if there are none to write beside the file.
	definitions []byte
}

// newDraft writes a list from nothing.
func newDraft(list *inventory.List) *draft {
	d := &draft{list: list, doc: tomlfile.Split(""), isNew: true}
	d.update(&inventory.List{Counted: !list.Counted})
	return d
}

// edit starts from the file of an old list, and keeps its comments and its layout.
func (p *Project) edit(old, list *inventory.List) (*draft, error) {
	stored, err := fs.ReadFile(p.fsys, old.Path)
	if err != nil {
		return nil, err
	}
	text, _ := textfile.Decode(bytes.NewReader(stored), old.Path, &diag.List{}) // it was loaded without an error
	d := &draft{list: list, doc: tomlfile.Split(text), stored: stored, text: text, isNew: list.Path != old.Path}
	d.update(old)
	return d, nil
}

// update changes the document wherever the list differs from the old one.
func (d *draft) update(old *inventory.List) {
	list, top := d.list, d.doc.Blocks[0]
	updateFields(top, topFields(old), topFields(list), topWidth)
	if list.Incomplete { // an older file says so only in a note
		top.Set("incomplete", "true", topWidth)
	}
	d.updateTable("groups", groupFields(old.Groups), groupFields(list.Groups))
	d.updateTable("facts", factFields(old.Facts), factFields(list.Facts))
	d.updateTable("unlisted", unlistedFields(old.Unlisted), unlistedFields(list.Unlisted))
	if !slices.Equal(old.Sources, list.Sources) {
		d.replaceSources()
	}
	if !slices.Equal(old.Tools, list.Tools) {
		d.updateTools(old.Tools)
	}
}

// updateTable writes a changed table anew above the sources and tools, and keeps the comments of the old one.
func (d *draft) updateTable(name string, old, fields []field) {
	if slices.Equal(old, fields) {
		return
	}
	table := tomlfile.NewTable(name)
	for _, block := range d.doc.Named(name) {
		if len(fields) == 0 {
			block.Remove()
		} else {
			block.MoveComments(table)
		}
	}
	d.doc.Blocks[0].Unset(name) // it may be written inline
	if len(fields) == 0 {
		return
	}
	width := 0
	for _, field := range fields {
		if field.value != "" {
			width = max(width, len(field.key))
		}
	}
	updateFields(table, nil, fields, width)
	d.doc.Blocks = slices.Insert(d.doc.Blocks, d.doc.Index("sources", "tools"), table)
}

func (d *draft) replaceSources() {
	at := d.doc.Index("sources") + 1 // below the comments that the old source leaves
	if at > len(d.doc.Blocks) {
		at = d.doc.Index("tools")
	}
	d.doc.Blocks[0].Unset("sources")
	for _, block := range d.doc.Named("sources") {
		block.Remove()
	}
	for i, source := range d.list.Sources {
		block := tomlfile.NewItem("sources")
		updateFields(block, nil, sourceFields(source), sourceWidth)
		d.doc.Blocks = slices.Insert(d.doc.Blocks, at+i, block)
	}
}

// updateTools edits the old tools where they are and adds the others at the end. The list's tools take that order.
func (d *draft) updateTools(old []inventory.Tool) {
	d.doc.Blocks[0].Unset("tools") // tools that are written inline have no blocks, and are added anew
	var ordered []inventory.Tool
	pending := inventory.ByName(d.list.Tools)
	for i, block := range d.doc.Named("tools") {
		tool, stays := pending[old[i].Name]
		if !stays {
			block.RemoveWithComment()
			continue
		}
		if !sameFields(old[i], tool) {
			updateFields(block, toolFields(old[i]), toolFields(tool), toolWidth)
		}
		ordered = append(ordered, tool)
		delete(pending, tool.Name)
	}
	for _, tool := range d.list.Tools {
		if _, isNew := pending[tool.Name]; isNew {
			block := tomlfile.NewItem("tools")
			updateFields(block, nil, toolFields(tool), toolWidth)
			d.doc.Blocks = append(d.doc.Blocks, block)
			ordered = append(ordered, tool)
		}
	}
	d.list.Tools = ordered
}

func (d *draft) setChecksum(checksum string) {
	d.doc.Blocks[0].Set("checksum", tomlfile.Quote(checksum), topWidth)
}

// define encodes the tools' definitions, and names them in the document.
func (d *draft) define(fsys fs.FS) error {
	definitions := map[string]definition.Definition{}
	for _, tool := range d.list.Tools {
		if tool.Definition != (definition.Definition{}) {
			definitions[tool.Name] = tool.Definition
		}
	}
	if len(definitions) == 0 {
		d.list.DefinitionsID, d.list.DefinitionsAt = "", ""
		d.doc.Blocks[0].Unset("definitions")
		return nil
	}
	path := inventory.DefinitionsPath(d.list.Path)
	id, data := definition.Encode(definitions, textfile.MaxSize)
	if len(data) > textfile.MaxSize {
		return tooLarge(path, "titles")
	}
	if id != d.list.DefinitionsID {
		d.doc.Blocks[0].Set("definitions", tomlfile.Quote(id), topWidth)
	}
	d.list.DefinitionsID, d.list.DefinitionsAt = id, path
	if held, _ := textfile.Read(fsys, path, &diag.List{}); held != string(data) {
		d.definitions = data
	}
	return nil
}

func tooLarge(path, what string) error {
	return fmt.Errorf("%s: the file would be larger than the limit of %d MiB; import a list with shorter %s",
		path, textfile.MaxSize>>20, what)
}

// amendment returns the file of a draft that keeps its list, or nil if nothing changes.
func (d *draft) amendment() (*File, error) {
	edits := d.doc.ChangesFrom(tomlfile.Split(d.text))
	if edits == nil && d.definitions == nil {
		return nil, nil
	}
	file, err := d.file()
	if err != nil {
		return nil, err
	}
	file.Edits, file.old = edits, d.stored
	return file, nil
}

// file returns the draft with the line endings of the file that it starts from. The list's tools get their lines in it.
func (d *draft) file() (*File, error) {
	text := d.doc.String()
	data := []byte(text)
	if bytes.ContainsRune(d.stored, '\r') {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	if len(data) > textfile.MaxSize {
		return nil, tooLarge(d.list.Path, "descriptions")
	}
	d.list.Tools = slices.Clone(d.list.Tools)
	for i, line := range d.doc.Lines("tools", "name") {
		d.list.Tools[i].Line = line
	}
	if err := checkOpens(d.list, text); err != nil {
		return nil, fmt.Errorf("%s: nothing was written, since the result would %w", d.list.Path, err)
	}
	return &File{
		Path: d.list.Path, isNew: d.isNew, data: data, definitionsID: d.list.DefinitionsID, definitions: d.definitions,
	}, nil
}

// checkOpens refuses a text that a build would not read as the list. Only the groups of new tools may be missing.
func checkOpens(list *inventory.List, text string) error {
	var diags diag.List
	if parsed := inventory.Parse(list.ID, list.Path, text, &diags); parsed != nil {
		if !slices.EqualFunc(parsed.Tools, list.Tools, sameFields) {
			return errors.New("not hold the tools of the list")
		}
		return nil
	}
	expected := map[int]bool{}
	for _, tool := range ungrouped(list) {
		expected[tool.Line] = true
	}
	for _, diagnostic := range diags.Sorted() {
		if diagnostic.Severity == diag.Error && !expected[diagnostic.Line] {
			return fmt.Errorf("have an error: %s", diagnostic.Message)
		}
	}
	return nil
}

// ungrouped returns the tools that need a group before the list can be built.
func ungrouped(list *inventory.List) []inventory.Tool {
	if list.Method != inventory.ByGroups {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(list.Tools), func(tool inventory.Tool) bool {
		return tool.Group != "" || tool.Override != ""
	})
}

// field is a key with its value in TOML, which is empty for an absent key.
type field struct{ key, value string }

// updateFields changes only the keys whose values differ. The old fields are the same keys, or nil in a new block.
func updateFields(block *tomlfile.Block, old, fields []field, width int) {
	for i, field := range fields {
		switch {
		case old != nil && field == old[i]:
		case field.value == "":
			block.Unset(field.key)
		default:
			block.Set(field.key, field.value, width)
		}
	}
}

func fieldIf(isPresent bool, key, value string) field {
	if !isPresent {
		return field{key: key}
	}
	return field{key, value}
}

func textField[S ~string](key string, text S) field {
	return fieldIf(text != "", key, tomlfile.Quote(string(text)))
}

func dateField(key string, date civil.Date) field { return fieldIf(!date.IsZero(), key, date.String()) }

func listField(key string, texts []string) field {
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, tomlfile.Quote(text))
	}
	return fieldIf(len(texts) > 0, key, "["+strings.Join(quoted, ", ")+"]")
}

func topFields(list *inventory.List) []field {
	return []field{
		textField("name", list.Name),
		textField("method", list.Method),
		dateField("checked", list.Checked),
		{"counted", strconv.FormatBool(list.Counted)},
		textField("config_name", list.ConfigName),
		listField("categories", list.CategoryTexts),
		textField("descriptions", list.Descriptions),
		fieldIf(list.Incomplete, "incomplete", "true"),
		fieldIf(list.Inferred, "inferred", "true"),
		fieldIf(list.Turn() > 0, "turn", strconv.Itoa(list.Turn())),
		dateField("verified", list.Verified),
		textField("deletes", list.Deletion),
	}
}

var flagValues = map[inventory.Flag]string{inventory.False: "false", inventory.True: "true"}

func toolFields(tool inventory.Tool) []field {
	fields := []field{
		textField("name", tool.Name), textField("description", tool.Description), textField("group", tool.Group),
	}
	for i, flag := range tool.Declared.All() {
		fields = append(fields, field{inventory.HintKeys[i], flagValues[flag]})
	}
	return append(fields,
		textField("deletes", tool.Deletes),
		listField("tags", tool.Tags.List()),
		textField("access", tool.Override),
		fieldIf(tool.Withheld, "allow", "false"),
		textField("reason", tool.Reason),
	)
}

// sameFields reports whether two tools are the same in all that a list's own file holds.
func sameFields(a, b inventory.Tool) bool {
	a.Definition, a.Line = b.Definition, b.Line
	return a == b
}

func sourceFields(source inventory.Source) []field {
	return []field{
		textField("id", source.ID),
		textField("title", source.Title),
		textField("kind", source.Kind),
		textField("url", source.URL),
		dateField("date", source.Date),
		textField("note", source.Note),
		textField("version", source.Version),
		fieldIf(source.Live, "live", "true"),
	}
}

func groupFields(groups []inventory.Group) (fields []field) {
	for _, group := range groups {
		key := group.Name
		if strings.Trim(strings.ToLower(key), "abcdefghijklmnopqrstuvwxyz0123456789_-") != "" {
			key = tomlfile.Quote(key)
		}
		fields = append(fields, textField(key, group.Access))
	}
	return fields
}

func factFields(facts map[string]int) (fields []field) {
	for _, name := range slices.Sorted(maps.Keys(facts)) {
		fields = append(fields, field{name, strconv.Itoa(facts[name])})
	}
	return fields
}

func unlistedFields(unlisted inventory.Unlisted) []field {
	if unlisted.Tools() == 0 {
		return nil
	}
	amount := func(key string, amount inventory.Amount) field {
		return fieldIf(amount.Known, key, strconv.Itoa(amount.N))
	}
	return []field{
		{"read", strconv.Itoa(unlisted.Read)},
		{"write", strconv.Itoa(unlisted.Write)},
		amount("destructive", unlisted.Destructive),
		amount("idempotent", unlisted.Idempotent),
		amount("open_world", unlisted.OpenWorld),
	}
}
