package classify

import (
	"strings"
	"unicode"
)

// AllowList returns the names of the tools that read beyond doubt. It leaves out
// those that the earlier tools, which are the counted list's, give cause to doubt.
func AllowList(tools, earlier []Tool) map[string]bool {
	allowed := map[string]bool{}
	for i := range tools {
		if tool := &tools[i]; tool.Allowable() && IsSafeName(tool.Name) {
			allowed[tool.Name] = true
		}
	}
	for i := range earlier {
		if earlier[i].doubted() {
			delete(allowed, earlier[i].Name)
		}
	}
	return allowed
}

// IsSafeName reports whether no app, shell or list would read more into a name than the name.
func IsSafeName(name string) bool {
	for i, r := range name {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_'
		joins := i > 0 && (unicode.IsMark(r) || strings.ContainsRune("-./:", r))
		if !inWord && !joins {
			return false
		}
	}
	return name != ""
}
