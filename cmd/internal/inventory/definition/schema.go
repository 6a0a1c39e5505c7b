package definition

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Of a schema past these limits, only a checksum is kept.
const (
	maxSchemaSize  = 256 << 10
	maxSchemaDepth = 64
)

type object = map[string]any

// Canonical spells a schema in one way, whatever its layout and the order of its keys and of "required".
func Canonical(schema string) string {
	tree := parse(schema)
	text := spell(tree)
	if len(text) > maxSchemaSize || depth(tree) > maxSchemaDepth {
		return spell(checksum(tree))
	}
	return text
}

const checksumPrefix = "too large to keep; SHA-256 "

// checksum is the schema that stands for one which is not kept.
func checksum(tree any) any {
	if isChecksum(tree) {
		return tree
	}
	return object{"$comment": fmt.Sprintf("%s%x", checksumPrefix, sha256.Sum256([]byte(spell(tree))))}
}

func isChecksum(tree any) bool {
	keywords, _ := tree.(object)
	comment, _ := keywords["$comment"].(string)
	return len(keywords) == 1 && strings.HasPrefix(comment, checksumPrefix)
}

// Redact passes each key, text and number of a schema through hide.
func Redact(schema string, hide func(string) string) string {
	if schema == "" {
		return ""
	}
	return spell(rewrite(parse(schema), hide))
}

func parse(schema string) any {
	decoder := json.NewDecoder(strings.NewReader(schema))
	decoder.UseNumber()
	var tree any
	_ = decoder.Decode(&tree) // valid already
	tree = rewrite(tree, norm.NFC.String)
	sortRequired(tree)
	return tree
}

func spell(tree any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(tree) // it came from JSON
	return strings.TrimSuffix(text.String(), "\n")
}

// rewrite copies a tree with its texts edited, and with 1.0 spelled as 1.
func rewrite(tree any, edit func(string) string) any {
	switch node := tree.(type) {
	case object:
		edited := make(object, len(node))
		for _, key := range slices.Sorted(maps.Keys(node)) { // two keys may become one
			edited[edit(key)] = rewrite(node[key], edit)
		}
		return edited
	case []any:
		edited := make([]any, len(node))
		for i, child := range node {
			edited[i] = rewrite(child, edit)
		}
		return edited
	case string:
		return edit(node)
	case json.Number:
		if edited := edit(string(node)); edited != string(node) {
			return edited
		}
		if n, err := node.Float64(); err == nil && strings.ContainsAny(string(node), ".eE") {
			return json.Number(strconv.FormatFloat(n, 'f', -1, 64))
		}
	}
	return tree
}

func sortRequired(schema any) {
	switch node := schema.(type) {
	case []any:
		for _, child := range node {
			sortRequired(child)
		}
	case object:
		for key, child := range node {
			switch key {
			case "required":
				names, _ := child.([]any)
				slices.SortFunc(names, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			case "properties", "$defs", "definitions": // their keys are names, not keywords
				named, _ := child.(object)
				sortRequired(slices.Collect(maps.Values(named)))
			case "default", "const", "enum", "examples": // values, not schemas
			default:
				sortRequired(child)
			}
		}
	}
}

func depth(tree any) int {
	children, isArray := tree.([]any)
	if members, isObject := tree.(object); isObject {
		children = slices.Collect(maps.Values(members))
	} else if !isArray {
		return 0
	}
	deepest := 0
	for _, child := range children {
		deepest = max(deepest, depth(child))
	}
	return deepest + 1
}
