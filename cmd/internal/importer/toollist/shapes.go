package toollist

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/spelling"
)

const noList = `this JSON holds no list of tools; save a reply to tools/list, or write {"tools": [{"name": "get_task"}]}`

// readJSON reads JSON: one value, or one for each page or tool.
func (r *reader) readJSON(text string) {
	found := false
	for message := range r.values(text) {
		members := message.object()
		switch {
		case r.readAnyShape(message, members):
			found = true
		case members.get("jsonrpc").isGiven():
			// A saved session also holds the handshake and notifications.
		default:
			r.errorf(message.line, noList)
		}
	}
	if !found && len(r.faults) == 0 {
		r.errorf(1, noList)
	}
}

// readAnyShape reads a value if it has the shape of a list, and reports whether it has.
func (r *reader) readAnyShape(v value, members object) bool {
	switch tools, result, failure := members.get("tools"), members.get("result"), members.get("error"); {
	case v.isArray():
		r.readPage(v, value{})
	case tools.isArray() || tools.isObject():
		r.readPage(tools, members.get("nextCursor"))
	case failure.isGiven():
		r.errorf(failure.line, "this is the server's error %.300q, not a list of tools; mend that, and save the list again",
			cmp.Or(failure.text(), failure.object().get("message").text(), failure.raw))
	case result.isGiven():
		return r.readAnyShape(result, result.object())
	case isTool(members):
		r.readTool("", v)
	case isKeyedByName(v):
		r.readPage(v, value{})
	default:
		return false
	}
	return true
}

// isTool asks for more than a "name" key, so that a package.json is not taken for a tool.
func isTool(members object) bool {
	other := len(members)
	for _, key := range []string{"name", "title", "description"} {
		if _, has := members[key]; has {
			other--
		}
	}
	return members.get("name").isText() && (other == 0 || hasAny(members, "inputSchema", "annotations", "arguments", "readOnlyHint"))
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

func hasAny(members object, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return members.get(key) != value{} })
}

func (r *reader) readPage(tools, cursor value) {
	if r.pages == MaxPages {
		r.errorf(tools.line, "the list is past the limit of 1,000 pages; join them")
	}
	r.pages++
	r.NextCursor = cursor.verbatim()
	if cursor.isGiven() && !cursor.isText() {
		r.errorf(cursor.line, `"nextCursor" is %s, but must be text; put it in "quotes", or remove it`, diag.Excerpt(cursor.raw))
	}
	for key, tool := range tools.children() {
		if r.readTool(key, tool); r.shouldStop() {
			return
		}
	}
}

// readTool reads an object or a bare name. The key is empty in an array.
func (r *reader) readTool(key string, v value) {
	if key == "" && isName(v.text()) {
		r.add(inventory.Tool{Name: v.text(), Line: v.line})
		return
	}
	members := v.object()
	tool := inventory.Tool{Name: cmp.Or(members.get("name").text(), spelling.Trim(key)), Line: v.line}
	if !v.isObject() || tool.Name == "" {
		r.errorf(v.line, `this is not a tool with a name; write it as {"name": "get_task"}`)
		return
	}
	description, annotations := members.get("description"), members.get("annotations")
	if description.isGiven() && !description.isText() {
		r.errorf(description.line, `the description of tool %q must be text; put it in "quotes"`, diag.Excerpt(tool.Name))
	}
	if annotations.isGiven() && !annotations.isObject() {
		r.errorf(annotations.line, `the annotations of tool %q must be an object; write {"readOnlyHint": true}`, diag.Excerpt(tool.Name))
	}
	hints := annotations.object()
	flag := func(i int) inventory.Flag {
		// Flattened exports have the hints beside the name.
		key := inventory.HintKeys[i]
		return r.readHint(tool.Name, key, cmp.Or(hints.get(key), members.get(key)))
	}
	tool.Title, tool.Description = cmp.Or(members.get("title").text(), hints.get("title").text()), description.text()
	tool.Hints = inventory.Hints[inventory.Flag]{ReadOnly: flag(0), Destructive: flag(1), Idempotent: flag(2), OpenWorld: flag(3)}
	r.add(tool)
}

func (r *reader) readHint(tool, key string, hint value) inventory.Flag {
	if !hint.isGiven() {
		return inventory.Absent
	}
	switch strings.ToLower(cmp.Or(hint.text(), hint.raw)) {
	case "true":
		return inventory.True
	case "false":
		return inventory.False
	}
	r.errorf(hint.line, "%q of tool %q is %s; write true or false", key, diag.Excerpt(tool), diag.Excerpt(hint.raw))
	return inventory.Absent
}
