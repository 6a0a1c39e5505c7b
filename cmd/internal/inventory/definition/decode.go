package definition

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"toolcount/cmd/internal/diag"
)

// File is the definitions of one list.
type File struct {
	// ID ties the file to its list, which names it. Import makes it from the contents.
	ID    string
	Tools map[string]Definition
}

// Decode reads the text of a file. It returns nil if there is an error in it.
func Decode(path, text string, diags *diag.List) *File {
	d := decoder{json.NewDecoder(strings.NewReader(text))}
	file, err := d.file()
	offset := d.InputOffset()
	if err == nil && strings.TrimSpace(text[offset:]) == "" {
		return file
	}
	// Only a scan of the whole text gives the true offset of a syntax error.
	if syntax, is := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); is {
		offset, err = max(syntax.Offset-1, 0), fmt.Errorf("this is not valid JSON: %w", syntax)
	}
	diags.Errorf(diag.Pos{Path: path, Line: 1 + strings.Count(text[:offset], "\n")},
		"%v; restore the file, or delete it and import the list again", err)
	return nil
}

type decoder struct{ *json.Decoder }

func (d decoder) file() (*File, error) {
	file := &File{}
	err := d.members("the file", func(key string) error {
		switch key {
		case "id":
			return d.text(key, &file.ID)
		case "tools":
			file.Tools = map[string]Definition{}
			return d.members(`"tools"`, func(name string) (err error) {
				file.Tools[name], err = d.tool(name)
				return err
			})
		}
		return unknownKey(key)
	})
	if err == nil && (file.ID == "" || file.Tools == nil) {
		err = errors.New(`the file needs "id" and "tools"`)
	}
	return file, err
}

func (d decoder) tool(name string) (Definition, error) {
	var tool Definition
	err := d.members("a tool", func(key string) error {
		switch key {
		case "descriptionStart":
			return d.text(key, &tool.Margins.Start)
		case "descriptionEnd":
			return d.text(key, &tool.Margins.End)
		case "title":
			err := d.text(key, &tool.Title)
			tool.Untitled = tool.Title == ""
			return err
		case "inputSchema":
			return d.schema(&tool.Schema)
		case "outputSchema":
			return d.schema(&tool.Output)
		}
		return fmt.Errorf("tool %q has an %w", diag.Excerpt(name), unknownKey(key))
	})
	return tool, err
}

// members reads an object, and leaves each value to read.
func (d decoder) members(what string, read func(key string) error) error {
	if token, _ := d.Token(); token != json.Delim('{') {
		return fmt.Errorf("%s must be an object in {braces}", what)
	}
	seen := map[string]bool{}
	for d.More() {
		token, err := d.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		if seen[key] {
			return fmt.Errorf("%q is given twice", diag.Excerpt(key))
		}
		seen[key] = true
		if err := read(key); err != nil {
			return err
		}
	}
	_, err := d.Token()
	return err
}

func (d decoder) text(key string, text *string) error {
	if d.Decode(text) != nil {
		return fmt.Errorf(`%q must be text in "quotes"`, key)
	}
	return nil
}

func (d decoder) schema(text *string) error { return d.Decode((*verbatim)(text)) }

// verbatim is a json.RawMessage that is a string, which spares a copy.
type verbatim string

func (v *verbatim) UnmarshalJSON(data []byte) error {
	*v = verbatim(data)
	return nil
}

func unknownKey(key string) error { return fmt.Errorf("unknown key %q", diag.Excerpt(key)) }
