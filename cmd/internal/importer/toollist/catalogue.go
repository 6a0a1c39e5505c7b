package toollist

import (
	"regexp"
	"slices"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/diag"
)

// A catalogue may give a server only a name and a description, and so may a list give a tool.
// Outside a key "tools", only the words can tell the two apart.
var (
	toolStyle   = regexp.MustCompile(`_|^[a-z]+[A-Z]`) // get_jar, getJar
	serverWords = regexp.MustCompile(`(?i)\bmcp[- ]server\b|model context protocol|-mcp$|^(io|com)\.[\w.-]+/`)
)

const wrapInTools = `if these are tools, write {"tools": [...]} around them`

// mayBeServer is true of an entry that has nothing which only a tool has.
func mayBeServer(v value) bool {
	return v.isObject() && !isEvidentTool(v) && !hasAny(v.object(), "annotations", "arguments", "parameters", "server", "serverName")
}

func speaksOfServer(tool inventory.Tool) bool {
	return !toolStyle.MatchString(tool.Name) && (serverWords.MatchString(tool.Name) || serverWords.MatchString(tool.Description))
}

// checkForCatalogue refuses a list that is mostly about servers, and warns of one that might be.
func (f *file) checkForCatalogue(list *savedList) {
	if len(list.Tools) == 0 || list.possibleServers != len(list.Tools) {
		return
	}
	servers := slices.DeleteFunc(slices.Clone(list.Tools), func(tool inventory.Tool) bool { return !speaksOfServer(tool) })
	switch {
	case 2*len(servers) > len(list.Tools):
		list.errorf(servers[0].Line, "%q looks like a server in a catalogue, with no list of tools; ask that server, or %s", diag.Excerpt(servers[0].Name), wrapInTools)
	case !slices.ContainsFunc(list.Tools, func(tool inventory.Tool) bool { return toolStyle.MatchString(tool.Name) }):
		f.warnf(list.Tools[0].Line, "no entry has a schema or a hint, so %q might be a server in a catalogue; %s", diag.Excerpt(list.Tools[0].Name), wrapInTools)
	}
}
