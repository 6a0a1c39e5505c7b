package inventory

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/tomlfile"
)

// Tags are the editor's own kinds that a tool is of. The zero value has none, and values can be compared with ==.
type Tags struct {
	// Both are joined by tagSeparator, in the order of the names.
	names, texts string
}

// tagSeparator cannot be part of a tag.
const tagSeparator = ","

// NewTags takes tags as they are typed. Of those that have the same name, it keeps the first.
func NewTags(texts []string) (Tags, error) {
	byName := map[string]string{}
	for _, text := range slices.Backward(texts) {
		name, err := TagName(text)
		if err != nil {
			return Tags{}, err
		}
		byName[name] = strings.Join(strings.Fields(spelling.Trim(text)), " ")
	}
	names := slices.Sorted(maps.Keys(byName))
	typed := make([]string, len(names))
	for i, name := range names {
		typed[i] = byName[name]
	}
	return Tags{strings.Join(names, tagSeparator), strings.Join(typed, tagSeparator)}, nil
}

// TagName returns a tag as figures and labels name it: "Runs code" is "runs-code".
func TagName(text string) (string, error) {
	name, err := CategoryName(text)
	if err != nil {
		return "", fmt.Errorf("%q cannot name a tag; use up to %d letters, digits and hyphens, and give each tag on its own",
			diag.Excerpt(text), maxNameLength)
	}
	return name, nil
}

// List returns the tags as they are typed, in the order of their names.
func (t Tags) List() []string { return splitTags(t.texts) }

// Names returns the name of each tag, in alphabetical order.
func (t Tags) Names() []string { return splitTags(t.names) }

// Has reports whether one of the tags has the name.
func (t Tags) Has(name string) bool { return slices.Contains(t.Names(), name) }

func splitTags(joined string) []string {
	if joined == "" {
		return nil
	}
	return strings.Split(joined, tagSeparator)
}

func parseTags(table *tomlfile.Table) Tags {
	texts := table.Strings("tags")
	if len(texts) == 0 {
		return Tags{}
	}
	tags, err := NewTags(texts)
	if err != nil {
		table.Errorf("tags", "%v", err)
	}
	return tags
}
