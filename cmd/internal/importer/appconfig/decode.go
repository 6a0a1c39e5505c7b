package appconfig

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/tailscale/hujson"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/textfile"
)

// object is a JSON object or a TOML table.
type object map[string]json.RawMessage

// at follows keys to an object. It returns nil if there is none.
func (o object) at(keys ...string) object {
	for _, key := range keys {
		var inner object
		if json.Unmarshal(o[key], &inner) != nil {
			return nil
		}
		o = inner
	}
	return o
}

// names returns the list of strings under a key. It returns none for any other value.
func (o object) names(key string) (names []string) {
	if json.Unmarshal(o[key], &names) != nil {
		return nil
	}
	return names
}

// values returns, as JSON, what the objects within this one have under a key.
func (o object) values(key string) (values []string) {
	for name := range o {
		if value := o.at(name)[key]; value != nil {
			values = append(values, string(value))
		}
	}
	return values
}

func sameJSON(a, b json.RawMessage) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}

// readText returns a file's text. Messages call the file by the label.
func readText(path, label string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("%s: cannot read this: %w; check the path", label, errors.Unwrap(err))
	}
	defer file.Close()
	var diags diag.List
	text, ok := textfile.Decode(file, label, &diags)
	if !ok {
		return "", errors.New(diags.Sorted()[0].String())
	}
	return text, nil
}

// readObject reads TOML, or JSON with comments and trailing commas.
// The parsers' own messages are dropped, since they quote the text.
func readObject(path string) (object, error) {
	text, err := readText(path, path)
	if err != nil {
		return nil, err
	}
	if isTooDeep(text) {
		return nil, fmt.Errorf("%s: this nests more than %d brackets; check that it is an app's configuration",
			path, maxBrackets)
	}
	toJSON, format := standardJSON, "JSON"
	if strings.EqualFold(filepath.Ext(path), ".toml") {
		toJSON, format = tomlAsJSON, "TOML"
	}
	data, line, err := toJSON(text)
	var root object
	if err != nil || json.Unmarshal(data, &root) != nil {
		line = max(line, 1)
		return nil, fmt.Errorf("%s: this is not a configuration in valid %s; %s", diag.Pos{Path: path, Line: line}, format,
			syntaxAdvice(text, line))
	}
	return root, nil
}

// syntaxAdvice names what pasting may have left on a faulty line.
func syntaxAdvice(text string, line int) string {
	lines := strings.Split(text, "\n")
	switch faulty := lines[min(line, len(lines))-1]; {
	case strings.TrimSpace(text) == "":
		return "it is empty"
	case strings.HasPrefix(faulty, "```"):
		return "remove the lines of backticks around it"
	case strings.Contains(faulty, "\u00a0"):
		return "this line has a no-break space, so type its spaces again"
	}
	return "check the quotes, commas and brackets here and on the line before, and that no key is given twice"
}

// readOptional is readObject for files that need not exist.
func readOptional(paths ...string) ([]object, error) {
	objects := make([]object, len(paths))
	for i, path := range paths {
		_, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if objects[i], err = readObject(path); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// maxBrackets keeps both parsers within their memory. It is generous, since brackets in strings count too.
const maxBrackets = 1000

func isTooDeep(text string) bool {
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '[', '{':
			depth++
			if depth > maxBrackets {
				return true
			}
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return false
}

var faultyLine = regexp.MustCompile(`^hujson: line (\d+)`)

func standardJSON(text string) (data []byte, line int, err error) {
	// A comment on the last line needs its line end.
	if data, err = hujson.Standardize([]byte(text + "\n")); err != nil {
		if match := faultyLine.FindStringSubmatch(err.Error()); match != nil {
			line, _ = strconv.Atoi(match[1])
		}
	}
	return data, min(line, strings.Count(strings.TrimRight(text, "\n"), "\n")+1), err
}

func tomlAsJSON(text string) (data []byte, line int, err error) {
	var root map[string]any
	if _, err := toml.Decode(text, &root); err != nil {
		diagnostic, _ := errors.AsType[toml.ParseError](err)
		return nil, diagnostic.Position.Line, err
	}
	data, err = json.Marshal(root)
	return data, 0, err
}
