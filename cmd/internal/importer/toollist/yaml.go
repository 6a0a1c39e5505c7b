package toollist

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"toolcount/cmd/internal/textfile"

	"go.yaml.in/yaml/v4"
)

// maxYAMLSize is low since the library keeps every node, at 150 times the size of the shortest.
const maxYAMLSize = 2 << 20

var (
	yamlTools   = regexp.MustCompile(`(?m)^[ -]*["']?tools["']?:(\s|$)`)
	yamlEntry   = regexp.MustCompile(`(?m)^(- +name|name| +description):\s`)
	yamlComment = regexp.MustCompile(`(?m)^#`)
)

// readYAML reads the text as JSON is read, and reports whether it is YAML. Much Markdown is valid YAML too, with its
// headings as comments, so a file that is not named as YAML must have the keys of a list.
func (f *file) readYAML(text string) bool {
	isNamed := f.isNamedAsYAML()
	hasKeys := yamlTools.MatchString(text) || yamlEntry.MatchString(text) && !yamlComment.MatchString(text)
	if !isNamed && (f.isNamedAsPage() || !hasKeys || len(text) > maxYAMLSize) {
		return false
	}
	if len(text) > maxYAMLSize {
		f.errorf(1, "this is past the limit of %d MiB of YAML; split it, or save it as JSON", maxYAMLSize>>20)
		return true
	}
	w := jsonWriter{line: 1}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); w.refusal == ""; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			f.readJSON(w.String())
			return true
		}
		if err != nil {
			if isNamed {
				f.explainYAML(err, strings.Split(text, "\n"))
			}
			return isNamed
		}
		for _, root := range document.Content {
			if root.Kind != yaml.ScalarNode {
				w.write(root, 0)
			} else if root.Value != "" {
				return false // prose or plain names
			}
		}
	}
	f.errorf(w.line, "%s", w.refusal)
	return true
}

func (f *file) explainYAML(err error, lines []string) {
	line, cause := 1, err.Error()
	if load, is := errors.AsType[*yaml.LoadError](err); is {
		line, cause = min(max(load.Mark.Line, 1), len(lines)), load.Message
	}
	if near := strings.Join(lines[max(line-2, 0):line], ""); strings.ContainsAny(near, "\t\u00a0") {
		cause = "a tab or a no-break space stands for a plain space here or in the line above"
	}
	f.errorf(line, "this is not valid YAML: %.200s; correct it, or save the list again", cause)
}

// jsonWriter writes YAML as JSON, with each value on the line that it had.
type jsonWriter struct {
	strings.Builder
	line    int
	refusal string // why it stopped at that line
}

func (w *jsonWriter) write(node *yaml.Node, depth int) {
	const maxDepth = 200 // leaves room for schemas
	if w.refusal != "" {
		return
	}
	for ; w.line < node.Line; w.line++ {
		w.WriteByte('\n')
	}
	switch {
	case depth > maxDepth || w.Len() > textfile.MaxSize: // an alias can hold itself, or multiply without end
		w.refusal = "this YAML is past the limit of size or nesting once its aliases are written out; remove them"
	case node.ShortTag() == "!!merge":
		w.refusal = `the merge key "<<" is not read; write out the keys that it stands for, or save the list as JSON`
	case node.Kind == yaml.AliasNode:
		w.write(node.Alias, depth+1)
	case node.Kind == yaml.SequenceNode:
		w.WriteByte('[')
		for i, element := range node.Content {
			if i > 0 {
				w.WriteByte(',')
			}
			w.write(element, depth+1)
		}
		w.WriteByte(']')
	case node.Kind == yaml.MappingNode:
		w.WriteByte('{')
		for i := 0; i < len(node.Content); i += 2 {
			if i > 0 {
				w.WriteByte(',')
			}
			key := node.Content[i]
			if key.ShortTag() != "!!merge" {
				key = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: key.Value, Line: key.Line}
			}
			w.write(key, depth)
			w.WriteByte(':')
			w.write(node.Content[i+1], depth+1)
		}
		w.WriteByte('}')
	default:
		w.WriteString(scalarAsJSON(node))
	}
}

func scalarAsJSON(node *yaml.Node) string {
	switch node.ShortTag() {
	case "!!null":
		return "null"
	case "!!bool", "!!int", "!!float":
		if literal := strings.ToLower(node.Value); json.Valid([]byte(literal)) {
			return literal
		}
	}
	quoted, _ := json.Marshal(node.Value) // a string cannot fail
	return string(quoted)
}
