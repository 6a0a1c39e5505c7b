package toollist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/spelling"
)

const (
	noList   = "this JSON holds no list of tools"
	listForm = `{"tools": [{"name": "get_task"}]}`
)

// readJSON finds the lists in JSON: one value, or one for each page, tool or server.
func (f *file) readJSON(text string) {
	const problem = noList + "; save a reply to tools/list, or write " + listForm
	for message := range f.values(text) {
		before := f.lookups
		f.readMessage(message)
		// A saved session also holds the handshake and notifications.
		if f.lookups == before && len(f.diags) == 0 && !hasAny(message.object(), "jsonrpc") {
			f.refuseAsOther(message.line, problem)
		}
	}
	if len(f.lists) == 0 && len(f.diags) == 0 {
		f.refuseAsOther(1, problem)
	}
}

// readMessage reads a value at the top of the file, where tools need no key "tools" around them.
func (f *file) readMessage(v value) *savedList {
	top := place{isTop: true}
	members := v.object()
	if version := members.get("serverInfo").object().get("version").text(); version != "" {
		f.versions = append(f.versions, version)
	}
	switch {
	case members.tools().isGiven():
		return f.searchObject(v, place{})
	case members.get("error").isGiven():
		failure := members.get("error")
		f.errorf(failure.line, "this is the server's error %.300q, not a list of tools; fix that, and save the list again",
			cmp.Or(failure.text(), failure.object().get("message").text(), failure.raw))
		return nil
	case members.get("result").isGiven():
		return f.readMessage(members.get("result")).withCompleteness(v)
	case isLoneTool(v):
		f.readTool("", v, top)
		return nil
	case isKeyedByName(v) && anyChild(v, isDefinition):
		return f.readList(v, top)
	}
	before := f.lookups
	list := f.search(v, place{})
	if f.lookups == before && (v.isArray() || isKeyedByName(v)) && !anyChild(v, isFolded) {
		return f.readList(v, top)
	}
	return list
}

// place is where in a file a value is.
type place struct {
	path    []string // the keys and names that lead to the server
	inGroup bool
	isTop   bool // no key says that tools are here
}

func (p place) within(name string) place {
	if p.inGroup || name == "" || name == "result" || len(p.path) > 0 && p.path[len(p.path)-1] == name {
		return p
	}
	return place{path: append(slices.Clip(p.path), name)}
}

// search reads every list in a value. If the value is about one server, it returns that server's list.
func (f *file) search(v value, at place) *savedList {
	switch {
	case f.shouldStop():
		return nil
	case isTooLong(v), isListOfDefinitions(v), v.isArray() && anyChild(v, isNamedGroup) && !anyChild(v, isServer):
		return f.readList(v, at)
	case v.isArray():
		return f.searchArray(v, at)
	case isDefinition(v):
		f.passOver(v.object().unwrap().get("name").text(), v.line)
		return nil
	case v.isObject():
		return f.searchObject(v, at)
	}
	return nil
}

// searchArray reads an array of servers or of pages.
func (f *file) searchArray(v value, at place) (list *savedList) {
	isCatalogue, number := anyChild(v, holdsTools), 0
	for _, element := range v.children() {
		number++
		members, open, before := element.object(), f.byPath[pathKey(at.path)], f.lookups
		switch name := members.serverName(); {
		case name != "":
			f.search(element, place{path: at.path})
		case hasAny(members, "jsonrpc", "nextCursor") || open != nil && open.Gap.EndsPage:
			list = f.search(element, at)
		case len(members) > 0 || element.isArray():
			f.search(element, at.within(strconv.Itoa(number)))
		}
		if isCatalogue && f.lookups == before {
			f.passOver(cmp.Or(members.serverName(), element.text()), element.line)
		}
	}
	return list
}

// searchObject reads an object's own tools and groups, and then the lists further down.
func (f *file) searchObject(v value, at place) *savedList {
	members := v.object()
	at = at.within(members.serverName())
	before := 0
	if open := f.byPath[pathKey(at.path)]; open != nil {
		before = open.entries
	}
	list, rest := f.readOwnTools(v, at)
	if list == nil || list.isEmpty() {
		list = f.searchMembers(rest, at, list)
	} else {
		f.searchBeside(list, rest)
	}
	if list != nil && at.inGroup {
		list.checkTotal(list.readCompleteness(v), list.entries-before)
		return list
	}
	return list.withCompleteness(v)
}

// readOwnTools reads what is under keys such as "tools" and "toolsets", and returns the other members that may hold a list.
func (f *file) readOwnTools(v value, at place) (list *savedList, rest []member) {
	tools := v.object().tools()
	if tools.isGiven() {
		list = f.readList(tools, at)
	}
	for key, child := range v.children() {
		switch {
		case child == tools || !mayHoldList(key, child):
		// Beside a list of tools, plain arrays under "categories" may well be keywords.
		case isKey(key, groupKeys) && !anyChild(child, isServer) && (anyChild(child, holdsTools) || list == nil && isArraysByName(child)):
			list = f.readGroups(child, at)
		default:
			rest = append(rest, member{key, child})
		}
	}
	return list, rest
}

// searchMembers returns the only list in the members, or else nil. If they have none, it returns the object's own.
func (f *file) searchMembers(members []member, at place, own *savedList) *savedList {
	isCatalogue := slices.ContainsFunc(members, func(m member) bool { return holdsTools(m.value) })
	found := 0
	for _, m := range members {
		before := f.lookups
		// A catalogue's total and cursor are about servers.
		if list := f.search(m.value, at.within(m.key)); list != nil && !strings.HasSuffix(spelling.Fold(m.key), "servers") {
			own = list
			found++
		}
		if isCatalogue && f.lookups == before && hasAny(m.object(), "description") && !hasAny(m.object(), "name") {
			f.passOver(m.key, m.line)
		}
	}
	if found > 1 {
		return nil
	}
	return own
}

// searchBeside reads the lists that an object has besides its own, which are often the same tools again.
func (f *file) searchBeside(own *savedList, members []member) {
	before := len(f.lists)
	for _, m := range members {
		at := place{path: append(slices.Clip(own.names), m.key)}
		if isKey(m.key, listKeys) && m.isArray() {
			f.readList(m.value, at)
		} else if f.search(m.value, at) == nil && m.isArray() && strings.HasSuffix(spelling.Fold(m.key), "tools") {
			own.warnOfOtherNames(m)
		}
	}
	for _, other := range f.lists[before:] {
		other.isSecondary = true
		own.secondary = append(own.secondary, other)
	}
}

// warnOfOtherNames names what only an array such as "write_tools" has. That may be a log or a ranking, so it is not read as a list.
func (l *savedList) warnOfOtherNames(array member) {
	for _, element := range array.children() {
		name := cmp.Or(element.text(), element.object().get("name").text())
		if _, isRead := l.index[name]; name != "" && !isRead {
			l.warnSkipped(element.line, name, `it is in a second list; if it counts, move it to "tools"`)
		}
	}
}

// passOver notes a named entry that is in no list and has none.
func (f *file) passOver(name string, line int) {
	if name != "" && len(f.strays) < maxLists {
		f.strays = append(f.strays, snippet{name, line})
	}
}
