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
	// serverDescription matches "An MCP server for jars", but not "Starts an MCP server" or "MCP server status".
	serverDescription = regexp.MustCompile(`(?i)^((an?|the|official) (\S+ ){0,3})?(mcp|\(mcp\)|model context protocol) server` +
		`(\.?$| (for|that|which|to|with|providing|implementation)\b)`)
	registryName = regexp.MustCompile(`^(io|com)\.[\w.-]+/`)
	mcpInName    = regexp.MustCompile(`(?i)^mcp.server|mcp(.server)?$`)
	toolStyle    = regexp.MustCompile(`_|^[a-z]+[A-Z]`) // get_jar, getJar
)

// mayBeServer is true of an entry that has nothing which only a tool has.
func mayBeServer(v value) bool {
	return v.isObject() && !isEvidentTool(v) && !hasAny(v.object(), "annotations", "arguments", "parameters", "server", "serverName")
}

func callsItselfServer(tool inventory.Tool) bool {
	return registryName.MatchString(tool.Name) || serverDescription.MatchString(tool.Description)
}

func isNamedLikeServer(tool inventory.Tool) bool {
	return !toolStyle.MatchString(tool.Name) || mcpInName.MatchString(tool.Name)
}

// checkForCatalogue refuses a list whose entries say that they are servers, and warns of one whose names may mean so.
func (f *file) checkForCatalogue(list *savedList) {
	if list.possibleServers != len(list.Tools) {
		return
	}
	const mend = `if these are tools, put them under a key "tools", as in {"tools": [{"name": "get_task"}]}`
	if first, most := majority(list.Tools, callsItselfServer); most {
		list.errorf(first.Line, "%q says that it is a server, and has no list of tools; ask that server, or %s", diag.Excerpt(first.Name), mend)
	} else if first, most := majority(list.Tools, isNamedLikeServer); most {
		f.warnf(first.Line, "%q has no schema or hint, and by its name might be a server in a catalogue; %s", diag.Excerpt(first.Name), mend)
	}
}

// majority gives the first tool that passes the test, if more than half of them do.
func majority(tools []inventory.Tool, test func(inventory.Tool) bool) (first inventory.Tool, found bool) {
	passing := slices.DeleteFunc(slices.Clone(tools), func(tool inventory.Tool) bool { return !test(tool) })
	if 2*len(passing) <= len(tools) {
		return inventory.Tool{}, false
	}
	return passing[0], true
}
