package toollist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/spelling"
)

const noList = `this JSON holds no list of tools; save a reply to tools/list, or write {"tools": [{"name": "get_task"}]}`

// readJSON reads JSON: one value, or one for each page, tool or server.
func (f *file) readJSON(text string) {
	for message := range f.values(text) {
		before := f.lookups
		f.readMessage(message)
		// A saved session also holds the handshake and notifications.
		if f.lookups == before && len(f.faults) == 0 && !message.object().get("jsonrpc").isGiven() {
			f.errorf(message.line, noList)
		}
	}
	if len(f.lists) == 0 && len(f.faults) == 0 {
		f.errorf(1, noList)
	}
}

// readMessage reads a value at the top of the file, where tools need no key "tools" around them.
func (f *file) readMessage(v value) *savedList {
	switch members := v.object(); {
	case members.tools().isGiven():
		return f.search(v, place{})
	case members.get("error").isGiven():
		failure := members.get("error")
		f.errorf(failure.line, "this is the server's error %.300q, not a list of tools; mend that, and save the list again",
			cmp.Or(failure.text(), failure.object().get("message").text(), failure.raw))
		return nil
	case members.get("result").isGiven():
		list := f.readMessage(members.get("result"))
		if list != nil {
			list.total = list.total.max(list.readClaims(v))
		}
		return list
	case isTool(members):
		f.readEntry("", v, place{isTop: true})
		return nil
	case (v.isArray() || isKeyedByName(v)) && !anyChild(v, isContainer):
		return f.readEntries(v, place{isTop: true})
	}
	return f.search(v, place{})
}

// place is where in a file a value stands.
type place struct {
	path    []string // the keys and names that lead to the server
	inGroup bool
	isTop   bool // no key says that tools stand here
}

func (p place) within(name string) place {
	if p.inGroup || name == "" || name == "result" || len(p.path) > 0 && p.path[len(p.path)-1] == name {
		return p
	}
	return place{path: append(slices.Clip(p.path), name)}
}

// search reads every list below a value. If the value is about one server, it gives that server's list.
func (f *file) search(v value, at place) *savedList {
	switch {
	case f.shouldStop():
		return nil
	case v.isArray() && anyChild(v, isEvidentTool) && !anyChild(v, isContainer):
		return f.readEntries(v, at)
	case v.isArray():
		return f.searchArray(v, at)
	case !v.isObject():
		return nil
	}
	members := v.object()
	at = at.within(members.serverName())
	before := 0
	if list := f.byPath[pathKey(at.path)]; list != nil {
		before = list.entries
	}
	list := f.searchObject(v, members, at)
	switch {
	case list != nil && at.inGroup:
		list.checkTotal(list.readClaims(v), list.entries-before)
	case list != nil:
		list.total = list.total.max(list.readClaims(v))
	}
	return list
}

func (f *file) searchArray(v value, at place) (list *savedList) {
	if anyChild(v, isNamedGroup) && !anyChild(v, isServer) {
		return f.readGroups(v, at)
	}
	number := 0
	for _, element := range v.children() {
		number++
		members, open := element.object(), f.byPath[pathKey(at.path)]
		switch isPage := hasAny(members, "jsonrpc", "nextCursor") || open != nil && open.Gap.EndsPage; {
		case isEvidentTool(element):
			f.readEntry("", element, at)
		case members.serverName() != "":
			f.search(element, place{path: at.path})
		case isPage:
			list = f.search(element, at)
		default:
			f.search(element, at.within(strconv.Itoa(number)))
		}
	}
	return list
}

// searchObject reads an object's own tools and groups. Only if it has none does it look further down.
func (f *file) searchObject(v value, members object, at place) (list *savedList) {
	tools := members.tools()
	if tools.isGiven() {
		list = f.readTools(tools, at)
	}
	for _, key := range groupKeys {
		// Beside a list of tools, plain arrays under "categories" may well be keywords.
		if groups := members[key]; !anyChild(groups, isServer) && (anyChild(groups, holdsTools) || list == nil && isArraysByName(groups)) {
			list = f.readGroups(groups, at)
		}
	}
	if list != nil && !list.isEmpty() {
		return list
	}
	found := 0
	for key, member := range v.children() {
		folded := spelling.Fold(key)
		if member == tools || strings.HasSuffix(folded, "schema") || slices.Contains(unsearchedKeys, folded) {
			continue
		}
		// A catalogue's total and cursor are about servers.
		if below := f.search(member, at.within(key)); below != nil && !strings.HasSuffix(folded, "servers") {
			list = below
			found++
		}
	}
	if found > 1 {
		return nil
	}
	return list
}

// readTools reads what stands under the key "tools".
func (f *file) readTools(v value, at place) *savedList {
	switch {
	case isDynamic(v):
		list := f.list(at.path, v.line)
		list.errorf(v.line, `"dynamic" is no tool, and means that only the server knows its list; ask it with -url or -- COMMAND`)
		return list
	case anyChild(v, isServer) && v.isArray():
		return f.searchArray(v, place{path: at.path})
	case anyChild(v, isServer):
		return f.search(v, place{path: at.path})
	case anyChild(v, holdsTools) || v.isObject() && anyChild(v, value.isArray):
		return f.readGroups(v, at)
	}
	return f.readEntries(v, at)
}

// readGroups reads the groups of one server into one list.
func (f *file) readGroups(v value, at place) *savedList {
	list := f.list(at.path, v.line)
	at.inGroup = true
	for key, group := range v.children() {
		list.startGroup()
		switch {
		case group.isArray():
			f.readTools(group, at)
		case holdsTools(group):
			f.search(group, at)
		case isEvidentTool(group) || key == "" && group.isText():
			f.readEntry(key, group, at)
		case group.isObject():
			list.noteGap(group.line, "the group %q has no list of tools", diag.Excerpt(cmp.Or(group.object().serverName(), key)))
		}
	}
	list.total = list.total.max(list.readClaims(v))
	return list
}

// readEntries reads tools in an array or by name.
func (f *file) readEntries(v value, at place) *savedList {
	list := f.list(at.path, v.line)
	if !at.inGroup {
		list.startPage(v.line)
	}
	var owner *savedList
	for key, entry := range v.children() {
		if list.shouldStop() || f.shouldStop() {
			break
		}
		owner = f.readEntry(key, entry, at)
	}
	if owner != nil && list.isEmpty() && len(f.lists) == 2 {
		return owner // each tool names the same server, so what is said of the list is said of that
	}
	return list
}

// readEntry adds a tool to the list of its place, or of the server that it names.
func (f *file) readEntry(key string, v value, at place) *savedList {
	members := v.object()
	list := f.list(at.within(cmp.Or(members.get("server").text(), members.get("serverName").text())).path, v.line)
	list.readJSONTool(key, v, members)
	if at.isTop && mayBeServer(v) {
		list.possibleServers++
	}
	return list
}
