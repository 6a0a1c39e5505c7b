package toollist

// JSON has one rule: a list is an array or map of tools or names, at the top or under a key "tools" at any depth.

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/textfile"
)

const (
	listForm    = `{"tools": [{"name": "get_task"}]}`
	noList      = "this holds no list of tools; save a reply to tools/list, or write " + listForm
	mayBeServer = "%q may be a server whose entry lists no tools; ask that server, or write tools as " + listForm
	several     = "%q stands for several tools; put each of them in its place, or ask the server"
)

// Keys, folded.
var (
	listKeys       = strings.Fields("tools functiondeclarations functions") // the last two are those of models' APIs
	wrapperKeys    = strings.Fields("function toolspec tool")
	groupKeys      = strings.Fields("toolsets toolgroups")
	unsearchedKeys = strings.Fields("params parameters arguments structuredcontent inputschema outputschema properties")
	otherListKeys  = strings.Fields("prompts resources resourcetemplates")
	serverKeys     = strings.Fields("transport remotes packages repository serverurl serverinfo mcpservers servers")
	sharedKeys     = strings.Fields("image command url homepage endpoint version") // of servers, and of some tools
	countKeys      = strings.Fields("toolcount toolscount numtools totaltools")
)

var (
	toolStyle = regexp.MustCompile(`_|^[a-z]+[A-Z]`) // get_jar, getJar
	// toolKey shows that a file is meant as a list, even if it cannot be read as one.
	toolKey = regexp.MustCompile(`(?i)"(input_?schema|read_?only_?hint)"`)
)

// place is where in a file a value is.
type place struct {
	path   []string // the keys and names that lead to it
	depth  int
	joined bool // all lists from here down are parts of one
}

func (p place) within(name string) place {
	if !p.joined && name != "" && name != "result" {
		p.path = append(slices.Clip(p.path), name)
	}
	return p
}

// readJSON reads one value, or one for each page, tool or server.
func (f *file) readJSON(text string) {
	if f.searchEach(f.values(text), place{}); len(f.lists) == 0 {
		f.readTop(f.values(text))
	}
	if len(f.lists) == 0 && len(f.diags) == 0 {
		f.refuseAsOther(1, noList)
	}
	f.isOther = f.isOther && !toolKey.MatchString(text)
}

// search reads the lists under a key "tools" in a value. If the value is about one server, it returns that list.
func (f *file) search(v value, at place) *savedList {
	switch at.depth++; {
	case v.raw == "{}" || !v.isSearched():
		return nil
	case at.depth > textfile.MaxDepth:
		f.errorf(v.line, tooDeep, textfile.MaxDepth)
		return nil
	case v.length() > inventory.MaxTools:
		if at.depth == 1 || v.hasChild(value.isNested) {
			f.errorf(v.line, tooManyTools)
		}
		return nil
	}
	o := v.object()
	if at.depth == 1 || v.key == "result" {
		f.noteReply(o)
	}
	name := o.text("name", "server", "serverName")
	at.joined = at.joined || v.key == "_meta" || slices.Contains(groupKeys, foldKey(v.key))
	at = at.within(v.key).within(name)
	if v.key == "" && name == "" && !o.has("jsonrpc") {
		at = at.within(cmp.Or(o.get("serverInfo").object().text("name"), o.text("slug", "title", "id")))
	}
	var list *savedList
	if tools := o.tools(); tools.isGiven() {
		list = f.readList(tools, at)
		f.searchBeside(list, o, tools, at)
	} else if !o.isDefinition() {
		list = f.searchEach(v.children(), at)
	}
	// What a catalogue says of its name, total and cursor is not said of a server in it.
	if list == nil || !at.joined && (v.isArray() || strings.HasSuffix(foldKey(v.key), "servers")) {
		return nil
	}
	if name != "" && !at.joined && !list.isNamed {
		list.names, list.isNamed = at.path, true
	}
	if stated := list.readCompleteness(v); at.joined && o.tools().isGiven() {
		list.checkTotal(stated, o.tools().length())
	} else {
		list.total = list.total.max(stated)
	}
	return list
}

// searchEach searches values side by side, and returns the list that they are about if there is only one.
func (f *file) searchEach(values iter.Seq[value], at place) (only *savedList) {
	isCatalogue := false
	var bare []value
	found := map[*savedList]bool{}
	for v := range values {
		if f.shouldStop() {
			return nil
		}
		before := f.listsRead
		if list := f.search(v, at); f.listsRead > before {
			only, found[list] = list, true
			isCatalogue = isCatalogue || v.key != "result" && v.key != "capabilities" && (v.key == "" || v.object().has("tools"))
		} else if len(bare) <= maxLists && (v.isObject() || v.key == "" && v.isText()) {
			bare = append(bare, v)
		}
	}
	if isCatalogue && f.noteBare(bare, at, only) || len(found) > 1 {
		return nil
	}
	return only
}

// noteBare takes the entries without a list for servers with no tools, and reports whether there are any.
func (f *file) noteBare(entries []value, at place, beside *savedList) (found bool) {
	for _, v := range entries {
		o := v.object()
		switch name := cmp.Or(o.text("name", "server", "serverName"), v.key, v.text()); {
		case name == "", v.key != "" && !o.has("description") && !o.hasServerKeys():
		case o.isDefinition():
			f.errorf(v.line, `tool %q stands beside lists of tools; move it into one`, diag.Excerpt(name))
		case !at.joined:
			f.list(at.within(name).path, v.line).isBare, found = true, true
		case beside != nil && (v.key == "" || o.has("description") || o.has(countKeys...)):
			beside.errorf(v.line, several, diag.Excerpt(name))
		}
	}
	return found
}

// noteReply takes the version from a handshake, and refuses an error.
func (f *file) noteReply(o object) {
	if version := o.get("serverInfo").object().text("version"); version != "" {
		f.versions = append(f.versions, version)
	}
	if failure := o.get("error"); failure.isGiven() && !o.has("name", "tools") && !failure.object().isDefinition() {
		f.errorf(failure.line, "this is the server's error %.300q, not a list of tools; fix that, and save the list again",
			cmp.Or(failure.text(), failure.object().text("message"), failure.raw))
	}
}

// searchBeside reads an object's further lists, and the definitions that it has for the names in its own.
func (f *file) searchBeside(list *savedList, o object, tools value, at place) {
	for _, member := range o.members {
		before := f.listsRead
		if member == tools || !member.isSearched() {
			continue
		}
		if f.search(member, at); f.listsRead > before {
			continue
		}
		for entry := range member.children() {
			members := entry.object().unwrap()
			name := cmp.Or(members.text("name"), entry.key, entry.text())
			isTool := members.isDefinition() || entry.key == "" && strings.HasSuffix(foldKey(member.key), "tools")
			if _, isListed := list.index[name]; isListed && members.isDefinition() {
				list.startGroup()
				f.readTool(list, entry, members)
			} else if isTool && !isListed && name != "" && !slices.Contains(list.appOnly, name) {
				list.warnSkipped(entry.line, name, `it is not under "tools"`)
			}
		}
	}
}

// readTop reads a file that has no key "tools". Servers have a name and a description too, so where no entry has
// what only a tool has, it refuses a lone one, and any that has a server's keys.
func (f *file) readTop(values iter.Seq[value]) {
	var entries []value
	isSure, inArray, server := false, false, value{}
	for v := range values {
		o := v.object().unwrap()
		switch {
		case o.has("jsonrpc"):
		case o.text("name", "server") != "":
			entries = append(entries, v)
		case v.isArray() || v.isMapOfTools():
			entries, inArray = slices.AppendSeq(entries, v.children()), v.isArray()
		default:
			f.refuseAsOther(v.line, noList)
		}
	}
	for _, entry := range entries {
		o := entry.object().unwrap()
		isSure = isSure || o.isDefinition() || o.has("annotations", "arguments", "parameters") || o.text("server") != ""
		if o.hasServerKeys() {
			server = cmp.Or(server, entry)
		}
	}
	switch isLone := len(entries) == 1 && !inArray; {
	case len(f.diags) > 0 || len(entries) == 0 && !inArray:
	case !isSure && isLone && !entries[0].object().has("description"):
		f.refuseAsOther(entries[0].line, noList)
	case !isSure && isLone:
		f.noteBare(entries, place{}, nil)
	case !isSure && server.isGiven():
		f.errorf(server.line, mayBeServer, diag.Excerpt(cmp.Or(server.object().text("name"), server.key)))
	default:
		f.readEntries(f.list(nil, 1), slices.Values(entries))
	}
}

// readList reads what is under a key "tools". It goes on with an earlier list only as its next page or part.
func (f *file) readList(tools value, at place) *savedList {
	f.listsRead++
	if open := f.byPath[pathKey(at.path)]; open != nil && !at.joined && !open.Gap.EndsPage && !open.isEmpty() {
		delete(f.byPath, pathKey(at.path))
	}
	list := f.list(at.path, tools.line)
	if at.joined {
		list.startGroup()
	} else {
		list.startPage(tools.line)
	}
	switch {
	case tools.isDynamic():
		list.errorf(tools.line, `"dynamic" is no tool, and means that only the server knows its list; `+
			`ask it with -url or -- COMMAND`)
	case tools.length() > inventory.MaxTools:
		list.errorf(tools.line, tooManyTools)
	default:
		f.readEntries(list, tools.children())
	}
	return list
}

// readEntries reads or refuses each entry of a list.
func (f *file) readEntries(list *savedList, entries iter.Seq[value]) {
	for entry := range entries {
		if list.shouldStop() || f.shouldStop() {
			return
		}
		o := entry.object().unwrap()
		if declared := o.get("functionDeclarations"); declared.isArray() && !o.has("name") {
			for function := range declared.children() {
				f.readTool(list, function, function.object())
			}
		} else if server := o.text("server", "serverName"); server != "" {
			own := f.list(append(slices.Clip(list.names), server), entry.line)
			own.isNamed, own.whole = true, list
			list.split++
			f.readTool(own, entry, o)
		} else {
			f.readTool(list, entry, o)
		}
	}
}

// filePath matches where a tool is defined, which a configuration may list under "tools".
var filePath = regexp.MustCompile(`/.*\.(json|ya?ml|toml|md|[jt]s|py)$`)

func (f *file) readTool(list *savedList, entry value, o object) {
	tool := decodeTool(o, entry.line, false)
	tool.Name = cmp.Or(tool.Name, spelling.Trim(entry.key), o.text("toolName"))
	switch name := entry.text(); {
	case entry.key == "" && (isName(name) && !filePath.MatchString(name) || placeholder.MatchString(name)):
		list.addTool(inventory.Tool{Name: name, Line: entry.line})
	case o.get("unlisted").flag() == inventory.True:
		list.noteGap(entry.line, unlistedCause)
	case entry.isArray() || foldedName.MatchString(cmp.Or(tool.Name, name)) || o.holdsSeveral():
		list.errorf(entry.line, several, diag.Excerpt(cmp.Or(tool.Name, name, entry.raw)))
	case !entry.isObject() || tool.Name == "":
		list.errorf(entry.line, `this is not a tool with a name; write it as {"name": "get_task"}`)
	case tool.appOnly:
		list.appOnly = append(list.appOnly, tool.Name)
	default:
		for _, oddity := range tool.oddities {
			list.errorf(oddity.line, "tool %q %s; correct it", diag.Excerpt(tool.Name), oddity.text)
		}
		if tool.Declared.ReadOnly == inventory.Absent {
			f.refuseUnknownHints(list, entry, 0)
		}
		list.addTool(tool.Tool)
	}
}

// hintLikeKey matches a folded key that may say whether a tool only reads.
var hintLikeKey = regexp.MustCompile(`readonly|mutat|^(is)?writes?$`)

// refuseUnknownHints names what may be a tool's missing hint, since a write would pass for a read.
func (f *file) refuseUnknownHints(list *savedList, v value, depth int) {
	const maxDepth = 3
	for _, member := range v.object().members {
		key := foldKey(member.key)
		isIgnored := slices.ContainsFunc(f.options.IgnoreColumns, func(name string) bool { return foldKey(name) == key })
		if member.isSearched() && depth < maxDepth {
			f.refuseUnknownHints(list, member, depth+1)
		} else if member.flag() != inventory.Absent && !isIgnored && len(list.diags) == 0 && hintLikeKey.MatchString(key) {
			list.errorf(member.line, `%[1]q may say whether a tool only reads; give each tool a "readOnlyHint" beside `+
				`its name, or go on without it with -ignore-column %[1]q`, diag.Excerpt(member.key))
		}
	}
}

// isSearched is false of schemas and arguments, in which "tools" is a parameter, and of the protocol's other lists.
func (v value) isSearched() bool {
	if !v.isNested() {
		return false
	}
	key := foldKey(v.key)
	return !slices.Contains(unsearchedKeys, key) && (v.isObject() || !slices.Contains(otherListKeys, key))
}

func (v value) isDynamic() bool {
	return strings.EqualFold(strings.Trim(v.raw, "[] \t\n"), `"dynamic"`)
}

func (v value) isMapOfTools() bool {
	return !v.hasChild(func(member value) bool { return !member.isObject() }) &&
		v.hasChild(func(member value) bool { return member.object().has("description", "inputSchema", "annotations") })
}

// tools returns the member that holds an object's tools. The capability {"listChanged": true} is none.
func (o object) tools() value {
	for _, key := range listKeys {
		if v := o.get(key); v.isArray() || v.isDynamic() || v.hasChild(value.isNested) {
			return v
		}
	}
	return value{}
}

// unwrap returns the tool in {"type": "function", "function": {…}} and the like.
func (o object) unwrap() object {
	for _, key := range wrapperKeys {
		if inner := o.get(key).object(); inner.has("name") && !o.has("name") {
			return inner
		}
	}
	return o
}

// isDefinition is true of what only a tool has. Prompts have arguments too, and resources annotations.
func (o object) isDefinition() bool {
	return o.has("inputSchema", "readOnlyHint") || o.get("annotations").object().has(inventory.HintKeys[:]...) ||
		o.text("type") == "function" || o.get("parameters").object().has("properties")
}

func (o object) hasServerKeys() bool {
	return o.has(serverKeys...) || o.has(sharedKeys...) || o.has(countKeys...) || o.has("tools")
}

// holdsSeveral is true of an entry that has no schema, and counts tools or has entries inside it.
func (o object) holdsSeveral() bool {
	switch {
	case o.has("inputSchema"):
		return false
	case o.has(listKeys...), o.has(countKeys...), o.has("count") && !o.isDefinition(), o.text("type") == "group":
		return true
	case !o.has("name", "toolName", "description", "title", "annotations", "parameters", "readOnlyHint"):
		return slices.ContainsFunc(o.members, value.isSearched)
	}
	isTool := func(v value) bool {
		inner := v.object()
		return inner.isDefinition() || !inner.has("type") && toolStyle.MatchString(inner.text("name"))
	}
	return slices.ContainsFunc(o.members, func(v value) bool {
		return v.isArray() && v.isSearched() && v.hasChild(isTool) || v.key == "children" || v.key == "items"
	})
}
