package allow

import "strings"

var plainNames = App{
	ID: "names", Name: "Names only", Place: Anywhere,
	identity: bareName,
	format: func(entries []*entry) string {
		var out strings.Builder
		for _, name := range allowedRules(entries, bareName) {
			out.WriteString(name + "\n")
		}
		return out.String()
	},
}

// bareName does not tell one server's read from another's write of the same name.
func bareName(_, tool string) string { return tool }
