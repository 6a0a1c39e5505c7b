// Package review writes the sheets in which an editor decides of tools and describes servers (review.go), reads
// them as they come back (read.go), and turns them into edits of the lists (apply.go).
//
// The cells to fill in start empty, and an empty cell changes nothing, so an old sheet undoes no newer edit.
package review

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/sheet"
	"toolcount/cmd/internal/tally"
)

const (
	serverHeading     = "Server"
	toolHeading       = "Tool"
	accessHeading     = "Access"
	allowHeading      = "Allow"
	deletesHeading    = "Deletes"
	tagsHeading       = "Tags"
	reasonHeading     = "Reason"
	nameHeading       = "Name"
	countedHeading    = "Counted"
	categoriesHeading = "Categories"
	factPrefix        = "facts."
	// presentPrefix heads the columns that show a server's present values.
	presentPrefix = "Now: "
	// clearMark in a cell clears a value.
	clearMark = "-"
)

var (
	accesses  = []inventory.Access{inventory.Read, inventory.Write}
	deletions = []inventory.Deletes{inventory.Permanent, inventory.Trash, inventory.Unspecified, inventory.NoDeletion}

	// The widths keep a description in view while the first cells are filled in.
	toolColumns = []sheet.Column{
		{Heading: serverHeading, Width: 13},
		{Heading: toolHeading, Width: 24},
		{Heading: "Description", Width: 46},
		{Heading: "Counted as", Width: 11},
		{Heading: "Why", Width: 25},
		{Heading: "Decided so far", Width: 15},
		{Heading: accessHeading, Width: 9, Choices: choices(accesses),
			Prompt: `"read" puts the tool on the allow-list, so it needs a Reason. "write" needs none. "-" clears.`},
		{Heading: allowHeading, Width: 8, Choices: []string{"no", clearMark},
			Prompt: `"no" keeps a read off the allow-list, and needs a Reason. "-" clears.`},
		{Heading: deletesHeading, Width: 12, Choices: choices(deletions),
			Prompt: `Whether what the tool deletes is gone for good. "no" if it deletes nothing. "-" clears.`},
		{Heading: tagsHeading, Width: 18,
			Prompt: `Your own kinds of tool, such as: sends, pays. They replace the tool's tags. "-" clears.`},
		{Heading: reasonHeading, Width: 40,
			Prompt: "Why you decided Access, Allow, or that the tool deletes. Readers see it."},
		// A CSV file has no prompts.
		{Heading: "Note: Access read and Allow no need a Reason", Width: 28},
	}
	serverColumns = []sheet.Column{
		{Heading: nameHeading, Width: 26, Prompt: "The name that readers see."},
		{Heading: countedHeading, Width: 11, Choices: []string{"yes", "no"},
			Prompt: "Whether the server is part of the headline."},
		{Heading: categoriesHeading, Width: 30,
			Prompt: `Such as: Cloud, Developer tools. They replace the server's categories. "-" clears. ` +
				`For a number of your own, add a column with a heading like facts.tokens.`},
	}

	// toolHeadings and serverHeadings are those of the columns to fill in, besides the facts.
	toolHeadings   = []string{accessHeading, allowHeading, deletesHeading, tagsHeading, reasonHeading}
	serverHeadings = headings(serverColumns)
	knownHeadings  = slices.Concat(headings(toolColumns), serverHeadings)
)

func isOfTool(heading string) bool { return slices.Contains(toolHeadings, heading) }

func isOfServer(heading string) bool {
	return slices.Contains(serverHeadings, heading) || strings.HasPrefix(heading, factPrefix)
}

func headings(columns []sheet.Column) (texts []string) {
	for _, column := range columns {
		texts = append(texts, column.Heading)
	}
	return texts
}

func choices[S ~string](values []S) (texts []string) {
	for _, value := range values {
		texts = append(texts, string(value))
	}
	return append(texts, clearMark)
}

// Servers returns a sheet with a row for each server.
func Servers(servers []*tally.Server) *sheet.Form {
	known := map[string]int{}
	for _, server := range servers {
		maps.Copy(known, server.Facts)
	}
	facts := slices.Sorted(maps.Keys(known))
	toFill := slices.Clone(serverColumns)
	for _, name := range facts {
		heading := factPrefix + name
		width := float64(len(heading) + 4) // with the filter's button
		toFill = append(toFill, sheet.Column{Heading: heading, Width: width, Prompt: `A whole number. "-" clears.`})
	}
	form := &sheet.Form{Name: "Servers", Frozen: 1, Lines: 1, Columns: []sheet.Column{{Heading: serverHeading, Width: 24}}}
	for _, column := range toFill {
		form.Columns = append(form.Columns, sheet.Column{Heading: presentPrefix + column.Heading, Width: column.Width})
	}
	form.Columns = append(form.Columns, toFill...)

	byID := func(a, b *tally.Server) int { return cmp.Compare(a.ID, b.ID) }
	for _, server := range slices.SortedFunc(slices.Values(servers), byID) {
		counted := "no"
		if server.Counted {
			counted = "yes"
		}
		row := []string{server.ID, server.Name, counted, strings.Join(server.CategoryTexts, ", ")}
		for _, name := range facts {
			cell := ""
			if n, has := server.Facts[name]; has {
				cell = strconv.Itoa(n)
			}
			row = append(row, cell)
		}
		form.Rows = append(form.Rows, row)
	}
	return form
}

// Tools returns a sheet of the tools that await review, or of all those in the counted and the newest lists.
// Equal names stand together, at the place of the riskiest of them.
func Tools(servers []*tally.Server, all bool) *sheet.Form {
	toolsOf := (*tally.Server).Queue
	if all {
		toolsOf = (*tally.Server).ForReview
	}
	var queue []tally.Queued
	for _, server := range servers {
		queue = append(queue, toolsOf(server)...)
	}
	gravest := map[string]tally.Concern{}
	for _, q := range queue {
		if concern, seen := gravest[q.Tool.Name]; !seen || q.Concern < concern {
			gravest[q.Tool.Name] = q.Concern
		}
	}
	slices.SortFunc(queue, func(a, b tally.Queued) int {
		return cmp.Or(cmp.Compare(gravest[a.Tool.Name], gravest[b.Tool.Name]), cmp.Compare(a.Tool.Name, b.Tool.Name),
			cmp.Compare(a.Concern, b.Concern), cmp.Compare(a.List.ID, b.List.ID))
	})
	form := &sheet.Form{Name: "Tools", Columns: toolColumns, Frozen: 2, Lines: 3}
	for _, q := range queue {
		form.Rows = append(form.Rows, []string{
			q.List.ID, q.Tool.Name, oneLine(q.Tool.Description), string(q.Tool.Access), q.Concern.String(), decided(q.Tool),
		})
	}
	return form
}

// decided returns what an editor has decided of a tool, in the words of the columns to fill in.
func decided(tool *classify.Tool) string {
	var parts []string
	add := func(isDecided bool, heading, value string) {
		if isDecided {
			parts = append(parts, heading+": "+value)
		}
	}
	tags := tool.Tags.List()
	add(tool.Basis == classify.Editor, accessHeading, string(tool.Access))
	add(tool.Withheld, allowHeading, "no")
	add(tool.DeletesStated, deletesHeading, string(cmp.Or(tool.Deletes, inventory.NoDeletion)))
	add(len(tags) > 0, tagsHeading, strings.Join(tags, ", "))
	add(tool.Reason != "", reasonHeading, oneLine(tool.Reason))
	return strings.Join(parts, "; ")
}
