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
	countKeys      = strings.Fields("toolcount toolscount numtools totaltools")
	// serverKeys are what a catalogue or a spreadsheet says of a server, and seldom of a tool.
	serverKeys = slices.Concat(countKeys, strings.Fields(`tools transport remotes packages repository serverurl
		serverinfo mcpservers servers image command url homepage endpoint version`))
)

var (
	// toolKey shows that a file is meant as a list, even if it cannot be read as one.
	toolKey = regexp.MustCompile(`(?i)"(input_?schema|read_?only_?hint)"`)
	// filePath matches where a tool is defined, which a configuration may list under "tools".
	filePath = regexp.MustCompile(`/.*\.(json|ya?ml|toml|md|[jt]s|py)$`)
	// hintLikeKey matches a folded key that may say whether a tool only reads.
	hintLikeKey = regexp.MustCompile(`readonly|mutat|^(is)?writes?$`)
)

// readJSON reads one value, or one for each page, tool or server.
func (f *file) readJSON(text string) {
	if f.searchEach(f.values(text), "", 0); len(f.servers) == 0 {
		f.readTop(f.values(text))
	}
	if len(f.servers) == 0 && !f.Diags.Failed() {
		f.refuseAsOther(1, noList)
	}
	f.isOther = f.isOther && !toolKey.MatchString(text)
}

// search reads the lists under a key "tools" in a value. If the value is about one server, it returns that list.
// The name is the nearest name or key above the value.
func (f *file) search(v value, name string, depth int) (list *Server) {
	switch {
	case v.raw == "{}" || !v.isSearched():
		return nil
	case depth >= textfile.MaxDepth:
		f.errorf(v.line, tooDeep, textfile.MaxDepth)
		return nil
	case v.length() > inventory.MaxTools:
		if depth == 0 || v.hasChild(value.isNested) {
			f.errorf(v.line, tooManyTools)
		}
		return nil
	}
	o := v.object()
	if depth == 0 || v.key == "result" {
		f.noteReply(o)
	}
	ownName := o.text("name", "server", "serverName")
	if v.key == "" && !o.has("jsonrpc") {
		name = cmp.Or(o.get("serverInfo").object().text("name"), o.text("slug", "title", "id"), name)
	} else if v.key != "result" {
		name = cmp.Or(v.key, name)
	}
	name = cmp.Or(ownName, name)
	if tools := o.tools(); tools.isGiven() {
		list = f.readList(tools, name)
		for _, member := range o.members {
			if member != tools {
				f.readBeside(list, member, depth)
			}
		}
	} else if !o.isDefinition() {
		list = f.searchEach(v.children(), name, depth+1)
	}
	// What a catalogue says of its name, total and cursor is not said of a server in it.
	if list == nil || v.isArray() || strings.HasSuffix(foldKey(v.key), "servers") {
		return nil
	}
	if ownName != "" && !list.IsNamed {
		list.Name, list.IsNamed = ownName, true
	}
	list.readCompleteness(v)
	return list
}

// searchEach searches values side by side, and returns the list that they are about if there is only one.
func (f *file) searchEach(values iter.Seq[value], name string, depth int) (only *Server) {
	isCatalogue, first := false, len(f.servers)
	var others []value
	keys := map[*Server]string{}
	for v := range values {
		if f.Diags.Failed() {
			return nil
		}
		before := len(f.servers)
		if list := f.search(v, name, depth); list != nil || len(f.servers) > before {
			only, keys[list] = list, v.key
			isEntry := v.key == "" || v.key != "result" && v.key != "capabilities" && v.object().has("tools")
			isCatalogue = isCatalogue || isEntry
		} else if len(others) <= maxLists && (v.isObject() || v.key == "" && v.isText()) {
			others = append(others, v)
		}
	}
	if isCatalogue {
		f.noteBare(others)
	}
	if len(f.servers) <= first+1 {
		return only
	}
	// A key that each list is under, such as "reply", tells none from the others.
	found := f.servers[first:]
	if !slices.ContainsFunc(found, func(s *Server) bool { return s.IsNamed || s.Name != found[0].Name }) {
		for _, list := range found {
			list.Name = cmp.Or(keys[list], list.Name)
		}
	}
	return nil
}

// noteBare takes a catalogue's entries without a list for servers with no tools.
func (f *file) noteBare(entries []value) {
	for _, v := range entries {
		o := v.object()
		switch name := cmp.Or(o.text("name", "server", "serverName"), v.key, v.text()); {
		case name == "", v.key != "" && !o.has("description") && !o.has(serverKeys...):
		case o.isDefinition():
			f.errorf(v.line, `tool %q stands beside lists of tools; move it into one`, diag.Excerpt(name))
		default:
			f.newServer(name, v.line).isBare = true
		}
	}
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

// readList reads what is under a key "tools". It goes on with the list before only as its next page.
func (f *file) readList(tools value, name string) (list *Server) {
	if len(f.servers) > 0 {
		list = f.servers[len(f.servers)-1]
	}
	if list == nil || list.Name != name || !list.Gap.EndsPage && !list.isBlank() {
		list = f.newServer(name, tools.line)
	}
	list.startPage(tools.line)
	switch {
	case tools.isDynamic():
		list.errorf(tools.line, `"dynamic" is no tool, and means that only the server knows its list; `+
			`ask it with -url or -- COMMAND`)
	case slices.Contains(groupKeys, foldKey(tools.key)):
		list.errorf(tools.line, "%q holds groups of tools; save them as one list, as in "+listForm, tools.key)
	case tools.length() > inventory.MaxTools:
		list.errorf(tools.line, tooManyTools)
	default:
		entries := withDeclared(tools)
		if len(unique(each(entries, value.server))) > 1 {
			f.errorf(tools.line, "these tools name several servers; save them as JSON lines, one tool a line")
		}
		for i := 0; i < len(entries) && !list.shouldStop(); i++ {
			f.readTool(list, entries[i], list.add)
		}
	}
	return list
}

// withDeclared returns a list's entries, with the functions of {"functionDeclarations": […]} in its place.
func withDeclared(tools value) (entries []value) {
	for entry := range tools.children() {
		declared := entry.object().get("functionDeclarations")
		if declared.isArray() && len(entries)+declared.length() <= inventory.MaxTools {
			entries = slices.AppendSeq(entries, declared.children())
		} else {
			entries = append(entries, entry)
		}
	}
	return entries
}

// readBeside looks through the rest of a server's entry. A definition there belongs to the tool of its name.
func (f *file) readBeside(list *Server, v value, depth int) {
	if !v.isSearched() || depth >= textfile.MaxDepth {
		return
	}
	key := foldKey(v.key)
	for entry := range v.children() {
		o := entry.object().unwrap()
		name := cmp.Or(o.text("name"), entry.key, entry.text())
		_, isListed := list.index[name]
		isUnlisted := !isListed && name != "" && (entry.key == "" || key == "tools" && entry.isObject())
		switch {
		case isListed && o.isDefinition():
			f.readTool(list, entry, list.merge)
		case isUnlisted && key == "tools":
			list.errorf(entry.line, "%q is in a second list of this entry, and not in the first; keep one",
				diag.Excerpt(name))
		case isUnlisted && strings.HasSuffix(key, "tools"), name != "" && o.isDefinition():
			list.warnSkipped(entry.line, name, `it is not under "tools"`)
		default:
			f.readBeside(list, entry, depth+1)
		}
	}
}

// readTop reads a file that has no key "tools". Servers have a name and a description too, so where no entry has
// what only a tool has, it refuses a lone one, and any that has a server's keys.
func (f *file) readTop(values iter.Seq[value]) {
	var entries []value
	isSure, inArray, server := false, false, value{}
	for v := range values {
		switch o := v.object().unwrap(); {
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
		isSure = isSure || o.isDefinition() || o.has("annotations", "arguments", "parameters") || entry.server() != ""
		if o.has(serverKeys...) {
			server = cmp.Or(server, entry)
		}
	}
	switch isLone := len(entries) == 1 && !inArray; {
	case f.Diags.Failed():
	case len(entries) == 0 && inArray:
		f.newServer("", 1)
	case !isSure && isLone && !entries[0].object().has("description"):
		f.refuseAsOther(entries[0].line, noList)
	case !isSure && isLone:
		f.noteBare(entries)
	case !isSure && server.isGiven():
		f.errorf(server.line, mayBeServer, diag.Excerpt(cmp.Or(server.object().text("name"), server.key)))
	default:
		for i := 0; i < len(entries) && !f.Diags.Failed(); i++ {
			list := f.serverNamed(entries[i].server(), entries[i].line)
			f.readTool(list, entries[i], list.add)
		}
	}
}

// readTool refuses an entry of a list, or passes its tool to add.
func (f *file) readTool(list *Server, entry value, add func(inventory.Tool)) {
	o := entry.object().unwrap()
	tool := decodeTool(o, entry.line, false)
	tool.Name = cmp.Or(tool.Name, spelling.Trim(entry.key), o.text("toolName"))
	switch name := entry.text(); {
	case entry.key == "" && (isName(name) && !filePath.MatchString(name) || placeholder.MatchString(name)):
		add(inventory.Tool{Name: name, Line: entry.line})
	case o.get("unlisted").flag() == inventory.True:
		list.noteGap(entry.line, unlistedCause)
	case entry.isArray() || foldedName.MatchString(cmp.Or(tool.Name, name)) || o.holdsSeveral():
		list.errorf(entry.line, several, diag.Excerpt(cmp.Or(tool.Name, name, entry.raw)))
	case !entry.isObject() || tool.Name == "":
		list.errorf(entry.line, `this is not a tool with a name; write it as {"name": "get_task"}`)
	case tool.appOnly:
		list.appOnly[tool.Name] = true
		add(tool.Tool)
	default:
		for _, oddity := range tool.oddities {
			list.errorf(oddity.line, "tool %q %s; correct it", diag.Excerpt(tool.Name), oddity.text)
		}
		if tool.Declared.ReadOnly == inventory.Absent {
			f.refuseUnknownHints(list, entry, 0)
		}
		add(tool.Tool)
	}
}

// refuseUnknownHints names what may be a tool's missing hint, since a write would pass for a read.
func (f *file) refuseUnknownHints(list *Server, v value, depth int) {
	const maxDepth = 3
	for _, member := range v.object().members {
		key := foldKey(member.key)
		isIgnored := slices.ContainsFunc(f.options.IgnoreColumns, func(name string) bool { return foldKey(name) == key })
		if member.isSearched() && depth < maxDepth {
			f.refuseUnknownHints(list, member, depth+1)
		} else if member.flag() != inventory.Absent && !isIgnored && !list.Diags.Failed() && hintLikeKey.MatchString(key) {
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

// server returns the server that a tool names, if any.
func (v value) server() string { return v.object().unwrap().text("server", "serverName") }

// tools returns the member that holds an object's tools, or their groups. The capability {"listChanged": true} is none.
func (o object) tools() value {
	for _, key := range listKeys {
		if v := o.get(key); v.isArray() || v.isDynamic() || v.hasChild(value.isNested) {
			return v
		}
	}
	for _, key := range groupKeys {
		if v := o.get(key); v.hasChild(value.isNested) {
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

// toolStyle matches get_jar and getJar.
var toolStyle = regexp.MustCompile(`_|^[a-z]+[A-Z]`)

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
