package definition

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/visible"
)

// File is the definitions of one list.
type File struct {
	// ID ties the file to its list, which names it. Import makes it from the contents.
	ID    string
	Tools map[string]Definition
}

// entry is a tool in the file, with its keys in sorted order.
type entry struct {
	DescriptionEnd   string          `json:"descriptionEnd,omitempty"`
	DescriptionStart string          `json:"descriptionStart,omitempty"`
	InputSchema      json.RawMessage `json:"inputSchema,omitempty"`
	OutputSchema     json.RawMessage `json:"outputSchema,omitempty"`
	SecondTitle      *string         `json:"secondTitle,omitempty"`
	Title            *string         `json:"title,omitempty"`
}

// Decode reads the text of a file. It returns nil if there is an error in it.
func Decode(path, text string, diags *diag.List) *File {
	const fix = "restore the file, or delete it and import the list again"
	var stored struct {
		ID    string           `json:"id"`
		Tools map[string]entry `json:"tools"`
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&stored)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		line := 1 + strings.Count(text[:max(syntax.Offset-1, 0)], "\n")
		diags.Errorf(diag.Pos{Path: path, Line: line}, "this is not valid JSON: %v; %s", err, fix)
		return nil
	}
	if err == nil && (stored.ID == "" || stored.Tools == nil || strings.TrimSpace(text[decoder.InputOffset():]) != "") {
		err = errors.New(`it needs one object with "id" and "tools"`)
	}
	if err != nil {
		diags.Errorf(diag.File(path), "this is not as import wrote it: %s; %s", diag.Excerpt(err.Error()), fix)
		return nil
	}
	file := &File{ID: stored.ID, Tools: make(map[string]Definition, len(stored.Tools))}
	for name, e := range stored.Tools {
		tool := Definition{Schema: string(e.InputSchema), Output: string(e.OutputSchema)}
		tool.Margins = Margins{Start: e.DescriptionStart, End: e.DescriptionEnd}
		if e.Title != nil {
			tool.Title, tool.Untitled = *e.Title, *e.Title == ""
		}
		if e.SecondTitle != nil {
			tool.SecondTitle, tool.HasOneTitle = *e.SecondTitle, *e.SecondTitle == ""
		}
		file.Tools[name] = tool
	}
	return file
}

// Encode returns the id and the bytes of a file, which depend on nothing but the definitions.
// Where they would pass maxSize, the largest schemas are replaced by their checksums.
func Encode(tools map[string]Definition, maxSize int) (id string, data []byte) {
	entries := map[string]*entry{}
	for name, tool := range tools {
		e := &entry{DescriptionStart: tool.Margins.Start, DescriptionEnd: tool.Margins.End}
		if tool.Schema != "" {
			e.InputSchema = json.RawMessage(Canonical(tool.Schema))
		}
		if tool.Output != "" {
			e.OutputSchema = json.RawMessage(Canonical(tool.Output))
		}
		if tool.recordsTitle() {
			e.Title = &tool.Title
		}
		if tool.SecondTitle != "" || tool.HasOneTitle {
			e.SecondTitle = &tool.SecondTitle
		}
		entries[name] = e
	}
	id, data = encodeEntries(entries)
	if len(data) <= maxSize {
		return id, data
	}
	shrink(entries, len(data)-maxSize)
	return encodeEntries(entries)
}

// shrink replaces schemas by their checksums, the largest first, until the excess bytes are saved or none is left.
func shrink(entries map[string]*entry, excess int) {
	var schemas []*json.RawMessage
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		schemas = append(schemas, &entries[name].InputSchema, &entries[name].OutputSchema)
	}
	sizes := map[*json.RawMessage]int{}
	for _, schema := range schemas {
		sizes[schema] = sizeInFile(*schema)
	}
	slices.SortStableFunc(schemas, func(a, b *json.RawMessage) int { return cmp.Compare(sizes[b], sizes[a]) })
	for _, schema := range schemas {
		short := json.RawMessage(spell(checksum(string(*schema))))
		if saved := sizes[schema] - sizeInFile(short); saved > 0 {
			*schema, excess = short, excess-saved
		}
		if excess <= 0 {
			return
		}
	}
}

const indent = "  "

// sizeInFile counts the indentation too: a schema stands three levels deep.
func sizeInFile(schema json.RawMessage) int {
	var indented bytes.Buffer
	escaped := []byte(escapeHidden(string(schema)))
	_ = json.Indent(&indented, escaped, strings.Repeat(indent, 3), indent) // valid, or absent and so of no size
	return indented.Len()
}

func encodeEntries(entries map[string]*entry) (id string, data []byte) {
	body := spell(entries)
	id = fmt.Sprintf("%.8x", sha256.Sum256([]byte(body)))
	var indented bytes.Buffer
	compact := fmt.Appendf(nil, "{\"id\":%q,\"tools\":%s}\n", id, escapeHidden(body))
	_ = json.Indent(&indented, compact, "", indent) // valid already
	return id, indented.Bytes()
}

// escapeHidden lets a git diff show every character.
// A mark is escaped since it could join the letter of an escape before it.
func escapeHidden(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if r < unicode.MaxASCII || !visible.IsHidden(r) && !unicode.IsMark(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}
