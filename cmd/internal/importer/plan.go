package importer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/textfile"
	"toolcount/cmd/internal/tomlfile"
)

// encode turns a document into a file, and parses that again to check that it holds the merged tools.
func (j job) encode(path string, doc *tomlfile.Document) (*File, *inventory.Server, error) {
	definitions, err := j.define(path, doc)
	if err != nil {
		return nil, nil, err
	}
	text := j.text(doc)
	if len(text) > textfile.MaxSize {
		return nil, nil, fmt.Errorf("%s: the file would be larger than the limit of %d MiB; import a list with shorter descriptions", path, textfile.MaxSize>>20)
	}
	// A new tool has no group yet, which is an error under the method "groups" alone.
	doc.Blocks[0].Set("method", tomlfile.Quote(string(inventory.ByVerbs)), profileWidth)
	server, err := j.parse(path, doc)
	if err != nil {
		return nil, nil, err
	}
	server.Define(definitionsOf(j.tools))
	if !sameTools(server.Tools, j.tools) {
		return nil, nil, fmt.Errorf("%s: nothing was written, since the result would not hold the tools of the list", path)
	}
	server.Method = j.method
	return &File{Path: path, data: []byte(text), definitions: definitions}, &inventory.Server{List: server}, nil
}

// parse reads a document as a build would.
func (j job) parse(path string, doc *tomlfile.Document) (*inventory.List, error) {
	var diags diag.List
	if server := inventory.Parse(j.ID, path, doc.String(), &diags); server != nil {
		return server, nil
	}
	return nil, fmt.Errorf("%s: nothing was written, since the result would be faulty: %s", path, diags.Sorted()[0].Message)
}

// text has the line endings of the inventory.
func (j job) text(doc *tomlfile.Document) string {
	if bytes.ContainsRune(j.currentBytes, '\r') {
		return strings.ReplaceAll(doc.String(), "\n", "\r\n")
	}
	return doc.String()
}

func sameTools(tools, wanted []inventory.Tool) bool {
	named := inventory.ByName(tools)
	return len(tools) == len(wanted) && !slices.ContainsFunc(wanted, func(want inventory.Tool) bool {
		tool := named[want.Name]
		tool.Line = want.Line
		return tool != want
	})
}

// completePlan adds the list, steps and advice to a plan. Server is the inventory after
// the import. Before and after are two of its lists; the second holds the imported list.
func (j job) completePlan(plan *Plan, server *inventory.Server, before, after *inventory.List) *Plan {
	j.arrangeDefinitions(plan, server)
	var diags diag.List
	history := tally.NewServer(server, j.rule, &diags)
	index := func(list *inventory.List) int {
		if i := slices.IndexFunc(history.Lists, func(s *tally.List) bool { return s.Path == list.Path }); i >= 0 {
			return i
		}
		// The list is superseded by a later one of its day.
		return slices.IndexFunc(history.Lists, func(s *tally.List) bool { return inventory.Order(s.List, list) >= 0 })
	}
	from, to := index(before), index(after)
	plan.List, plan.After, plan.Version = history.Lists[to], history, j.version()
	if from != to {
		plan.Steps = []tally.Step{history.Compare(history.Lists[min(from, to)], history.Lists[max(from, to)])}
	}
	if j.Author != "" && !j.hasDescriptions {
		plan.Advice = append(plan.Advice, diag.Diagnostic{Pos: diag.File(after.Path), Severity: diag.Warning,
			Message: "the list has no descriptions, so -descriptions changes nothing"})
	}
	if plan.Unchanged { // the advice was given when the list was new
		return plan
	}

	if plan.Removed == "" { // a promoted snapshot brings its own method and groups
		j.advise(after, &diags)
		plan.noteMethod(j.current.Method, after)
	}
	for _, diagnostic := range diags.Sorted() {
		if diagnostic.Path == after.Path {
			diagnostic.Severity = diag.Warning // the import is done; it is the next build that may stop
			plan.Advice = append(plan.Advice, diagnostic)
		}
	}
	return plan
}

// noteMethod tells the editor if a list could not have the method that was set for it.
func (p *Plan) noteMethod(wanted inventory.Method, list *inventory.List) {
	if list.Method != wanted {
		p.Advice = append(p.Advice, diag.Diagnostic{Pos: diag.File(list.Path), Severity: diag.Notice,
			Message: `the method changes from "annotations" to "verbs", since no tool has a readOnlyHint and all would count as writes`})
	}
}

func lacksHints(tool inventory.Tool) bool { return !inventory.HasHints([]inventory.Tool{tool}) }

func (j job) advise(list *inventory.List, diags *diag.List) {
	byHints := list.Method == inventory.ByAnnotations
	switch file := diag.File(list.Path); {
	case inventory.HasReadOnlyHint(j.List.Tools) && !byHints && !inventory.HasReadOnlyHint(j.current.Tools):
		diags.Warnf(file, `the server now declares hints; to count by them, set method = "annotations"; a tool without a readOnlyHint then counts as a write`)
	case !j.hasHints && byHints && slices.ContainsFunc(list.Tools, lacksHints):
		diags.Warnf(file, `the list has no hints, and a tool without one counts as a write; import a list that has them, or set method = "verbs"`)
	case list.AssumesWrites():
		diags.Warnf(file, `no tool has a readOnlyHint, so each is assumed to write; to go by their names, set method = "verbs"`)
	}
	for _, tool := range list.Tools {
		if list.Method == inventory.ByGroups && tool.Group == "" && tool.Override == "" {
			diags.Warnf(list.Pos(&tool), `the new tool %q needs a group before the next build; add group = "..." with one of the names under [groups]`,
				diag.Excerpt(tool.Name))
		}
	}
}
