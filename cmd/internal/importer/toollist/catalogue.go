package toollist

import (
	"regexp"
	"slices"

	"toolcount/cmd/internal/diag"
)

var (
	// serverDescription matches "An MCP server for jars", but not "Starts an MCP server" or "MCP server status".
	serverDescription = regexp.MustCompile(`(?i)^((an?|the|official) (\S+ ){0,3})?(mcp|\(mcp\)|model context protocol) server` +
		`(\.?$| (for|that|which|to|with|providing|implementation)\b)`)
	serverStyle = regexp.MustCompile(`(?i)^(io|com)\.[\w.-]+/|^mcp.server|mcp(.server)?$`)
	toolStyle   = regexp.MustCompile(`_|^[a-z]+[A-Z]`) // get_jar, getJar
)

// doubts are the entries of a list that may be a catalogue's servers, which also have a name and a description.
// They never drop an entry: the list is read or refused as a whole.
type doubts struct {
	servers    []snippet // have a server's keys or description
	unclear    []snippet // have only a name that a server could have
	hasAnyTool bool
	inArray    bool
}

func (d *doubts) add(name string, v value, isTop bool) {
	members := v.object()
	isNamedLikeServer := !toolStyle.MatchString(name) || serverStyle.MatchString(name)
	switch entry := (snippet{name, v.line}); {
	case !v.isObject() || isDefinition(v) || isAppOnly(membersOf(v)) || hasAny(members, "annotations", "arguments", "parameters", "server", "serverName"):
		d.hasAnyTool = true
	case isNamedLikeServer && hasAny(members, serverKeys...),
		isTop && isNamedLikeServer && hasAny(members, sharedKeys...),
		isTop && serverDescription.MatchString(members.get("description").text()):
		d.servers = append(d.servers, entry)
	case isTop && isNamedLikeServer:
		d.unclear = append(d.unclear, entry)
	}
}

// checkForCatalogue refuses a list that seems to be of servers, and warns of one that may be.
func (l *savedList) checkForCatalogue() {
	const fix = `if these are tools, give one an "inputSchema", or write them as ` + listForm
	isLoneObject := l.entries == 1 && !l.doubts.inArray
	switch d := l.doubts; {
	case d.hasAnyTool || len(l.diags) > 0:
	case len(d.servers) > 0 && 2*len(d.servers) >= l.entries, len(d.unclear) == 1 && isLoneObject:
		first := slices.Concat(d.servers, d.unclear)[0]
		l.errorf(first.line, "%s: %q looks like a server in a catalogue; ask that server, or %s", noList, diag.Excerpt(first.text), fix)
	case len(d.unclear) > 0 && 2*(len(d.unclear)+len(d.servers)) > l.entries:
		first := d.unclear[0]
		l.warnf(first.line, "%q has no schema or hint, and by its name might be a server in a catalogue; %s", diag.Excerpt(first.text), fix)
	}
}
