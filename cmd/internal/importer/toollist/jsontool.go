package toollist

import (
	"cmp"
	"regexp"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
)

// filePath matches where a tool is defined, which a configuration may list under "tools".
var filePath = regexp.MustCompile(`/.*\.(json|ya?ml|toml|md|[jt]s|py)$`)

// toolName takes the key that the tool has in a map, if any.
func (o object) toolName(key string) string {
	return cmp.Or(o.get("name").text(), spelling.Trim(key), o.get("toolName").text())
}

// readJSONTool reads an object or a bare name. The key is empty in an array.
func (l *savedList) readJSONTool(key string, v value, members object) {
	if key == "" && (isName(v.text()) && !filePath.MatchString(v.text()) || placeholder.MatchString(v.text())) {
		l.addTool(inventory.Tool{Name: v.text(), Line: v.line})
		return
	}
	if members = members.unwrap(); members.get("unlisted").raw == "true" {
		l.noteGap(v.line, unlistedCause)
		return
	}
	tool := inventory.Tool{Name: members.toolName(key), Line: v.line}
	if !v.isObject() || tool.Name == "" {
		l.errorf(v.line, `this is not a tool with a name; write it as {"name": "get_task"}`)
		return
	}
	if isAppOnly(membersOf(v)) {
		l.entries, l.appOnly = l.entries+1, append(l.appOnly, tool.Name)
		return
	}
	if foldedName.MatchString(tool.Name) {
		l.noteFoldedGroup(tool.Name, v.line)
		return
	}
	description, annotations := members.get("description"), members.get("annotations")
	if description.isGiven() && !description.isText() {
		l.errorf(description.line, `the description of tool %q must be text; put it in "quotes"`, diag.Excerpt(tool.Name))
	}
	if annotations.isGiven() && !annotations.isObject() && annotations.raw != "[]" { // PHP writes an empty object so
		l.errorf(annotations.line, `the annotations of tool %q must be an object; write {"readOnlyHint": true}`, diag.Excerpt(tool.Name))
	}
	hints := annotations.object()
	flag := func(i int) inventory.Flag {
		// Flattened exports have the hints beside the name.
		key := inventory.HintKeys[i]
		hint := l.readJSONHint(tool.Name, key, cmp.Or(hints.get(key), members.get(key)))
		if flat, _ := members.get(key).flag(); hint != inventory.Absent && flat != inventory.Absent && hint != flat {
			l.errorf(members.get(key).line, "%q of tool %q differs from that in its annotations; make them agree", key, diag.Excerpt(tool.Name))
		}
		return hint
	}
	tool.Description = description.text()
	tool.Definition = newDefinition(description, members.get("title"), hints.get("title"), cmp.Or(members.get("inputSchema"), members.get("parameters")), members.get("outputSchema"))
	if tool.Declared = eachHint(flag); tool.Declared.ReadOnly == inventory.Absent {
		l.warnOfUnreadHints(v)
	}
	if !isCompound(tool.Name) && !members.hasToolKeys() {
		l.warnOfPossibleGroup(tool.Name, v)
	}
	l.addTool(tool)
}

// warnOfPossibleGroup tells of an entry such as {"name": "Jars", "items": ["get_jar"]}. A name with a type is a parameter's.
func (l *savedList) warnOfPossibleGroup(name string, v value) {
	for _, m := range membersOf(v) {
		if !m.isArray() || !mayHoldList(m.key, m.value) {
			continue
		}
		for _, element := range m.children() {
			inner := cmp.Or(element.text(), element.object().get("name").text())
			if toolStyle.MatchString(inner) && !hasAny(element.object(), "type") {
				l.warnf(element.line, `%q is counted as one tool, and %q under it is not; if it is a group, give its list the key "tools"`,
					diag.Excerpt(name), diag.Excerpt(inner))
				return
			}
		}
	}
}

// hintLikeKey matches a folded key that may say whether a tool only reads.
var hintLikeKey = regexp.MustCompile(`readonly|mutat|^(is)?(writes?|destructive)$`)

// warnOfUnreadHints names, once, what may be a tool's missing hint in another spelling or place, since a write would pass for a read.
func (l *savedList) warnOfUnreadHints(v value) {
	for _, m := range membersOf(v) {
		if l.hasUnreadHint {
			return
		}
		if mayHoldList(m.key, m.value) {
			l.warnOfUnreadHints(m.value)
		} else if flag, _ := m.flag(); flag != inventory.Absent && hintLikeKey.MatchString(spelling.Fold(m.key)) {
			l.hasUnreadHint = true
			l.warnSkipped(m.line, m.key, `no hint is known by that key in that place; if it says whether a tool only reads, give each tool a "readOnlyHint" beside its name`)
		}
	}
}

func (l *savedList) readJSONHint(tool, key string, hint value) inventory.Flag {
	flag, _ := hint.flag()
	if flag == inventory.Absent && hint.isGiven() {
		l.errorf(hint.line, "%q of tool %q is %s; write true or false", key, diag.Excerpt(tool), diag.Excerpt(hint.raw))
	}
	return flag
}
