package allow

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// object is a JSON object. It is written with its keys sorted.
type object = map[string]any

func jsonText(value object) string {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		panic(err) // the formats hold only strings and booleans
	}
	return string(text) + "\n"
}

// sortedSet is never nil, which JSON would give as null, and an app might take for "no limit".
func sortedSet(names []string) []string {
	if names == nil {
		return []string{}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// allowedRules returns the rule for each allowed tool of all the entries.
func allowedRules(entries []*entry, rule func(server, tool string) string) []string {
	var rules []string
	for _, e := range entries {
		for _, tool := range e.allowed {
			rules = append(rules, rule(e.server, tool))
		}
	}
	return sortedSet(rules)
}

// escapeControls keeps a server's name from steering a terminal. Such characters
// occur only inside strings, where JSON, TOML and YAML all know this escape.
func escapeControls(text string) string {
	steers := func(r rune) bool {
		return r >= unicode.MaxASCII && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
	}
	if !strings.ContainsFunc(text, steers) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if steers(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
