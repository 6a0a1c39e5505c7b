package toollist

import (
	"cmp"
	"fmt"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

// readList reads an array or map of tools. Each entry is read, named as left out, or refused.
func (f *file) readList(v value, at place) *savedList {
	list := f.list(at.path, v.line)
	switch {
	case isDynamic(v):
		list.errorf(v.line, `"dynamic" is no tool, and means that only the server knows its list; ask it with -url or -- COMMAND`)
		return list
	case v.length() > inventory.MaxTools:
		list.errorf(v.line, tooManyTools)
		return list
	case !at.inGroup:
		list.startPage(v.line)
	}
	list.doubts.inArray = v.isArray()
	hasGroups := anyChild(v, isGroup)
	isMixed := hasGroups && anyChild(v, func(entry value) bool { return !isGroup(entry) })
	var owner *savedList
	for key, entry := range v.children() {
		switch name := entryName(key, entry); {
		case list.shouldStop() || f.shouldStop():
			return list
		case isServer(entry) && holdsTools(entry):
			f.search(entry, place{path: at.path}.within(key))
		case isMixed && entry.isObject() && isGroup(entry) && !hasAny(entry.object(), "tools") && toolStyle.MatchString(name),
			key != "" && isMapOfEntries(entry) && isCompound(key) == isMapOfTools(entry): // the names look like tools at both levels, or at neither
			list.errorf(entry.line, `%q may be a tool or a group of tools; give a tool an "inputSchema", and a group's list the key "tools"`, diag.Excerpt(name))
		case isGroup(entry):
			if isMixed && name != "" {
				list.Notices = append(list.Notices, fmt.Sprintf("%q holds tools, so it is read as a group and not counted", diag.Excerpt(name)))
			}
			f.readGroup(list, key, entry)
		case isFolded(entry):
			list.noteFoldedGroup(name, entry.line)
		case hasGroups && key != "" && !entry.isObject():
			if !isKey(key, totalKeys) {
				list.warnSkipped(entry.line, key, "it is neither a tool nor a group")
			}
		default:
			owner = f.readTool(key, entry, at)
		}
	}
	if hasGroups {
		return list.withCompleteness(v)
	}
	if owner != nil && list.isEmpty() && len(f.lists) == 2 {
		return owner // each tool names the same server, so what is said of the list is said of that
	}
	return list
}

// readGroups reads what is under a key such as "toolsets", where an entry is a group even if it has no list.
func (f *file) readGroups(v value, at place) *savedList {
	list := f.list(at.path, v.line)
	for key, entry := range v.children() {
		switch {
		case isGroup(entry):
			f.readGroup(list, key, entry)
		case isDefinition(entry):
			list.startGroup()
			f.readTool(key, entry, place{path: at.path, inGroup: true})
		case entry.isObject() || key == "" && entry.isText():
			list.noteFoldedGroup(cmp.Or(entryName(key, entry), entry.text()), entry.line)
		case !isKey(key, totalKeys):
			list.warnSkipped(entry.line, cmp.Or(key, entry.raw), "it is neither a tool nor a group")
		}
	}
	return list.withCompleteness(v)
}

// readGroup adds a group's tools to its server's list.
func (f *file) readGroup(list *savedList, key string, group value) {
	at, before := place{path: list.names, inGroup: true}, list.entries
	list.startGroup()
	if group.isArray() || isMapOfTools(group) {
		f.readList(group, at)
	} else {
		f.search(group, at)
	}
	list.startGroup()
	if list.entries == before {
		list.warnSkipped(group.line, cmp.Or(entryName(key, group), group.raw), "it is a group with no tools")
	}
}

// readTool adds a tool to the list of its place, or of the server that it names.
func (f *file) readTool(key string, v value, at place) *savedList {
	members := v.object()
	server := cmp.Or(members.get("server").text(), members.get("serverName").text())
	list := f.list(at.within(server).path, v.line)
	list.isNamed = list.isNamed || server != ""
	list.readJSONTool(key, v, members)
	list.doubts.add(members.unwrap().toolName(key), v, at.isTop)
	return list
}

func entryName(key string, v value) string {
	members := v.object()
	return cmp.Or(members.serverName(), key, members.get("category").text(), members.get("group").text())
}
