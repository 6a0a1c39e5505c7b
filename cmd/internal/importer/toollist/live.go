package toollist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
)

// Page is one result of tools/list from a live server.
type Page struct {
	// NextCursor is nil on the last page. An empty cursor is still a cursor.
	NextCursor *string
	entries    []value
}

// ParsePage reads a page from valid JSON. Nobody can edit a live reply, so an odd entry is no error.
func ParsePage(result string) (Page, error) {
	reply := value{raw: result}.object()
	tools, cursor := reply.get("tools"), reply.get("nextCursor")
	switch {
	case !tools.isArray():
		return Page{}, errors.New(`it has no array "tools"`)
	case tools.length() > inventory.MaxTools:
		return Page{}, errTooManyTools
	case cursor.isGiven() && !cursor.isText():
		return Page{}, fmt.Errorf(`its "nextCursor" is %s, which is not text`, diag.Excerpt(cursor.raw))
	}
	page := Page{entries: slices.Collect(tools.children())}
	if cursor.isText() {
		page.NextCursor = new(cursor.verbatim())
	}
	return page, nil
}

var errTooManyTools = errors.New("the list is past the limit of 20,000 tools")

// Live joins a server's pages into a list. The zero value is empty.
type Live struct {
	tools    []jsonTool
	index    map[string]int // of tools, by name
	entries  int
	nameless int
	warnings []string
	gap      Gap
}

// Len is the number of tools so far.
func (l *Live) Len() int { return len(l.tools) }

// Repeats reports whether a page names tools, and only ones that were added before.
func (l *Live) Repeats(page Page) bool {
	repeats := false
	for _, entry := range page.entries {
		name := entry.object().text("name")
		_, known := l.index[name]
		if !known && name != "" {
			return false
		}
		repeats = repeats || known
	}
	return repeats
}

// Add adds the next page.
func (l *Live) Add(page Page) error {
	if l.index == nil {
		l.index = map[string]int{}
	}
	for _, entry := range page.entries {
		l.entries++
		tool := decodeTool(entry.object(), 0, true)
		first, repeated := l.index[tool.Name]
		switch {
		case tool.Name == "":
			l.nameless++
			l.Gapf("its entry %d is not a tool with a name", l.entries)
			l.Warnf("entry %d of the server's list is left out, since it is not a tool with a name: %s",
				l.entries, diag.Excerpt(entry.raw))
		case repeated:
			l.tools[first].merge(tool)
		default:
			l.index[tool.Name], l.tools = len(l.tools), append(l.tools, tool)
		}
	}
	if len(l.tools)+l.nameless > inventory.MaxTools {
		return errTooManyTools
	}
	return nil
}

// Warnf adds a warning to the list.
func (l *Live) Warnf(format string, args ...any) {
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}

// Gapf marks the list as incomplete. The text completes "the list is incomplete, since"; the first cause is kept.
func (l *Live) Gapf(format string, args ...any) {
	if l.gap == (Gap{}) {
		l.gap.Cause = fmt.Sprintf(format, args...)
	}
}

// List returns the tools that a model is offered. It refuses a list that has none, or that is mostly unreadable.
func (l *Live) List() (*List, error) {
	list := &List{Warnings: slices.Clone(l.warnings), Gap: l.gap}
	for _, tool := range l.tools {
		name := diag.Excerpt(tool.Name)
		if tool.appOnly {
			list.Notices = append(list.Notices, appOnlyNotice(tool.Name))
			continue
		}
		list.Tools = append(list.Tools, tool.Tool)
		for _, oddity := range tool.oddities {
			list.Warnings = append(list.Warnings, fmt.Sprintf("tool %q %s, %s", name, oddity.text, oddity.outcome))
		}
	}
	switch {
	case l.nameless > len(l.tools):
		return nil, fmt.Errorf("the server's list is mostly unreadable: no tool's name is in %d of its %d entries; "+
			"report that to its vendor", l.nameless, l.entries)
	case len(l.tools) == 0:
		return nil, errors.New("the server lists no tools; check that the account may see any")
	case len(list.Tools) == 0:
		return nil, errors.New("the server lists no tools for a model, " +
			"since _meta.ui.visibility keeps them all for its app; leave this server out")
	}
	noteAbsences(list.Tools)
	list.Warnings, list.Notices = firstRemarks(list.Warnings), firstRemarks(list.Notices)
	return list, nil
}

// merge takes in a further entry of the same name.
func (t *jsonTool) merge(again jsonTool) {
	t.note(0, "is listed more than once", "and counts once")
	t.appOnly = t.appOnly && again.appOnly
	t.Definition, t.Description = t.Or(again.Definition), cmp.Or(t.Description, again.Description)
	first, second := t.Declared.All(), again.Declared.All()
	t.Declared = eachHint(func(i int) inventory.Flag { return t.settle(i, 0, first[i], second[i]) })
}

// noteAbsences records that what a live server's tool lacks is absent, and not just left out of a copy.
func noteAbsences(tools []inventory.Tool) {
	if !slices.ContainsFunc(tools, func(tool inventory.Tool) bool { return tool.Schema != "" }) {
		return
	}
	for i := range tools {
		tools[i].Schema, tools[i].Untitled = cmp.Or(tools[i].Schema, "{}"), tools[i].Title == ""
		tools[i].Output = cmp.Or(tools[i].Output, definition.NoOutput)
	}
}

// firstRemarks keeps an error that every tool has from filling the screen.
func firstRemarks(remarks []string) []string {
	const most = 10
	if len(remarks) <= most+1 {
		return remarks
	}
	return diag.Shortlist(remarks, most, "and %d more about the server's list")
}
