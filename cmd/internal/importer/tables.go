package importer

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tomlfile"
)

// replaceTable writes a table anew above the sources and tools, and keeps the comments of the old one.
func replaceTable(doc *tomlfile.Document, name string, fields []field) {
	table, width := tomlfile.NewTable(name), 0
	doc.Blocks[0].Unset(name)
	doc.Blocks = slices.DeleteFunc(doc.Blocks, func(block *tomlfile.Block) bool {
		if block.Name == name {
			for _, line := range block.Comments() {
				table.AddComment(line)
			}
		}
		return block.Name == name
	})
	for _, field := range fields {
		if field.value != "" {
			width = max(width, len(field.key))
		}
	}
	setFields(table, fields, width)
	at := slices.IndexFunc(doc.Blocks, func(block *tomlfile.Block) bool { return block.Name == "sources" || block.Name == "tools" })
	if at < 0 {
		at = len(doc.Blocks)
	}
	doc.Blocks = slices.Insert(doc.Blocks, at, table)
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
