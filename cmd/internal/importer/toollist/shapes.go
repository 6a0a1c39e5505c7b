package toollist

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
)

// The keys that tell tools, groups and servers apart, folded.
var (
	listKeys       = strings.Fields("tools toollist availabletools mcptools toolnames functions functiondeclarations")
	groupKeys      = strings.Fields("toolsets toolgroups groups categories toolcategories toolsbycategory sections")
	groupNameKeys  = strings.Fields("toolset group category section")
	wrapperKeys    = strings.Fields("function toolspec tool")
	unsearchedKeys = strings.Fields("params parameters arguments structuredcontent prompts resources resourcetemplates")
	serverKeys     = strings.Fields("transport remotes packages repository serverurl serverinfo mcpservers servers")
	sharedKeys     = strings.Fields("image command url homepage endpoint version") // of servers, and of some tools
	countKeys      = strings.Fields("toolcount toolscount numtools totaltools")
)

func isKey(key string, keys []string) bool { return slices.Contains(keys, spelling.Fold(key)) }

func mayHoldList(key string, v value) bool {
	return (v.isObject() || v.isArray()) && !isKey(key, unsearchedKeys) && !strings.HasSuffix(spelling.Fold(key), "schema")
}

func anyChild(v value, test func(value) bool) bool {
	for _, child := range v.children() {
		if test(child) {
			return true
		}
	}
	return false
}

func hasAny(members object, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return members.get(key) != value{} })
}

// tools returns the member that holds an object's tools. The capability {"listChanged": true} is none.
func (o object) tools() value {
	for _, key := range listKeys {
		v := o[key]
		if v.isArray() || isDynamic(v) || v.isObject() && (anyChild(v, value.isObject) || isArraysByName(v)) {
			return v
		}
	}
	return value{}
}

func (o object) serverName() string {
	return cmp.Or(o.get("name").text(), o.get("server").text(), o.get("serverName").text(), o.get("serverInfo").object().get("name").text(),
		o.get("slug").text(), o.get("title").text())
}

func isDynamic(v value) bool {
	return strings.EqualFold(strings.Trim(v.raw, "[] \t\n"), `"dynamic"`)
}

// isArraysByName is true of groups such as {"Jars": ["get_jar"]}, but not of an app's filter.
func isArraysByName(v value) bool {
	return v.isObject() && anyChild(v, value.isArray) &&
		!hasAny(v.object(), "include", "exclude", "allow", "deny", "allowed", "enabled", "disabled")
}

// unwrap returns the tool in {"type": "function", "function": {…}} and the like.
func (o object) unwrap() object {
	for _, key := range wrapperKeys {
		if inner := o[key].object(); inner.get("name").isText() && !o.get("name").isText() {
			return inner
		}
	}
	return o
}

// hasToolKeys is true of what only a tool has. Prompts have arguments too, and resources annotations.
func (o object) hasToolKeys() bool {
	return hasAny(o, "inputSchema", "readOnlyHint") || hasAny(o.get("annotations").object(), inventory.HintKeys[:]...) ||
		o.get("type").text() == "function" || hasAny(o.get("parameters").object(), "properties")
}

// isDefinition is true of what is a tool wherever it is.
func isDefinition(v value) bool {
	members := v.object()
	return len(members) > 0 && (members.hasToolKeys() || members.unwrap().hasToolKeys()) && !holdsTools(v)
}

// isListOfDefinitions asks more of a map, whose other members may be anything, and which may be a tool's own metadata.
func isListOfDefinitions(v value) bool {
	if hasAny(v.object(), "annotations", "hints") {
		return false
	}
	return anyChild(v, isDefinition) && (v.isArray() || !anyChild(v, func(child value) bool { return !isDefinition(child) }))
}

// isTooLong is true of more objects than a list or a catalogue may have, so that none of them need be looked into.
func isTooLong(v value) bool { return v.length() > inventory.MaxTools && anyChild(v, value.isObject) }

// holdsTools is true of a server or group that has a list, under any key.
func holdsTools(v value) bool {
	members := v.object()
	if hasAny(members, "inputSchema") {
		return false
	}
	for key, child := range members {
		if slices.Contains(groupKeys, key) && anyChild(child, holdsTools) ||
			child.isArray() && mayHoldList(key, child) && !members.hasToolKeys() && anyChild(child, isDefinition) {
			return true
		}
	}
	return members.tools().isGiven()
}

func isGroup(v value) bool { return v.isArray() || holdsTools(v) || isMapOfTools(v) }

// isMapOfEntries is true of a group's tools by name, but also of a tool's parts by name, unless those have a type.
func isMapOfEntries(v value) bool {
	for key, child := range v.children() {
		if !child.isObject() || isKey(key, unsearchedKeys) || isKey(key, wrapperKeys) || hasAny(child.object(), "type") && !isDefinition(child) {
			return false
		}
	}
	return v.isObject() && isKeyedByName(v) && !isDefinition(v) && !holdsTools(v)
}

// isMapOfTools is true of {"get_jar": {"description": "Gets a jar"}}.
func isMapOfTools(v value) bool {
	return isMapOfEntries(v) && slices.ContainsFunc(membersOf(v), func(m member) bool { return isCompound(m.key) })
}

// isFolded is true of an entry that says it has tools, but has no list of them.
func isFolded(v value) bool {
	members := v.object()
	return (hasAny(members, "tools") || hasAny(members, countKeys...)) && !members.hasToolKeys() && !holdsTools(v)
}

// isNamedGroup is true of {"category": "Jars", "tools": […]}. With a name beside it, that is a server in a category.
func isNamedGroup(v value) bool {
	members := v.object()
	return hasAny(members, groupNameKeys...) && members.serverName() == "" && holdsTools(v)
}

func isServer(v value) bool {
	members := v.object()
	return !members.hasToolKeys() && (hasAny(members, serverKeys...) || hasAny(members, "image", "command", "url") && members.tools().isGiven())
}

// isLoneTool asks for more than a "name" key, so that a package.json is not taken for a tool.
func isLoneTool(v value) bool {
	members := v.object().unwrap()
	other := len(members)
	for _, key := range []string{"name", "title", "description"} {
		if _, has := members[key]; has {
			other--
		}
	}
	return members.get("name").isText() &&
		(other == 0 || members.hasToolKeys() || hasAny(members, "annotations", "arguments") && !hasAny(members, serverKeys...))
}

func isKeyedByName(v value) bool {
	described := false
	for _, member := range v.children() {
		if !member.isObject() {
			return false
		}
		described = described || hasAny(member.object(), "description", "inputSchema", "annotations")
	}
	return described
}
