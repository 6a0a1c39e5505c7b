package classify

import (
	"strings"
	"unicode"
)

// AllowList returns the names of the list's tools that read beyond doubt. It leaves out
// those that the earlier tools, which are the counted list's, give cause to doubt.
func (l *List) AllowList(earlier []Tool) map[string]bool {
	allowed := map[string]bool{}
	for i := range l.Tools {
		if tool := &l.Tools[i]; tool.Allowable() && IsSafeName(tool.Name) {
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

// markAllowed sets Allowed in the inventory and its snapshots. The newest of them decides for all.
func (l *List) markAllowed(newest *List) {
	allowed := newest.AllowList(l.Tools)
	for _, list := range append([]*List{l}, l.Snapshots...) {
		for i := range list.Tools {
			list.Tools[i].Allowed = allowed[list.Tools[i].Name]
		}
	}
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
