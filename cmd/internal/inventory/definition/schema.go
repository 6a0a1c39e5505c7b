package definition

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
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
		return spell(checksum(schema))
	}
	return text
}

var address = regexp.MustCompile(`^https?://\S+$`)

// meaning parses a schema without what makes no difference to a model: the order of
// an enum or of a list of types, and the address of its dialect.
func meaning(schema string) any {
	tree := parse(schema)
	eachSchema(tree, func(keywords object) {
		sortList(keywords["type"])
		values, _ := keywords["enum"].([]any)
		slices.SortFunc(values, func(a, b any) int { return strings.Compare(spell(a), spell(b)) }) // 1 is not "1"
		if dialect, _ := keywords["$schema"].(string); address.MatchString(dialect) {
			delete(keywords, "$schema")
		}
	})
	return tree
}

const checksumPrefix = "too large to keep; SHA-256 "

// checksum is the schema that stands for one which is not kept.
func checksum(schema string) any {
	return object{"$comment": checksumPrefix + strings.Join(digests(schema), " ")}
}

// digests are those of a schema as it is written and, if that differs, of its meaning. Some files have only the first.
func digests(schema string) []string {
	tree := parse(schema)
	if isChecksum(tree) {
		return strings.Fields(strings.TrimPrefix(fmt.Sprint(tree.(object)["$comment"]), checksumPrefix))
	}
	digest := func(tree any) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(spell(tree)))) }
	return slices.Compact([]string{digest(tree), digest(meaning(schema))})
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
	eachSchema(tree, func(keywords object) { sortList(keywords["required"]) })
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

func sortList(list any) {
	names, _ := list.([]any)
	slices.SortFunc(names, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
}

// eachSchema visits a schema and those within it.
func eachSchema(schema any, visit func(keywords object)) {
	switch node := schema.(type) {
	case []any:
		for _, child := range node {
			eachSchema(child, visit)
		}
	case object:
		visit(node)
		for key, child := range node {
			switch key {
			case "properties", "$defs", "definitions": // their keys are names, not keywords
				named, _ := child.(object)
				eachSchema(slices.Collect(maps.Values(named)), visit)
			case "required", "default", "const", "enum", "examples": // values, not schemas
			default:
				eachSchema(child, visit)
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
