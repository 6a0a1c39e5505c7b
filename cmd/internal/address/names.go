package address

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// SafeNameRule says in a message what IsSafeName accepts.
const SafeNameRule = `up to 64 letters (a to z) and digits, joined by "-", "_" or "."`

var safeName = regexp.MustCompile(`^[A-Za-z0-9]+([._-][A-Za-z0-9]+)*$`)

// IsSafeName reports whether a name can be part of an address as it stands.
func IsSafeName(name string) bool { return len(name) <= 64 && safeName.MatchString(name) }

// builtIn are the files and folders whose names a project's own page may not have.
var builtIn = []string{Article, Method, Explorer, Changes, Figures, Card, Servers, Allow, "charts", "404.html"}

// IsReserved reports whether a name in lower case, with no extension, is that of a built-in file or folder.
func IsReserved(name string) bool {
	return slices.ContainsFunc(builtIn, func(file string) bool { return strings.TrimSuffix(file, path.Ext(file)) == name })
}

// Page is a project's own page, given by the name of its Markdown file.
func Page(name string) string { return name + ".html" }

// PageCard is the social card of a project's own page.
func PageCard(name string) string { return name + "." + Card }
