// Package definition keeps what a server tells a model of a tool and an inventory
// has no room for, such as its schemas, and finds how two of them differ.
package definition

import "cmp"

// Definition is the part of a tool that is kept beside its inventory. The zero value records nothing.
type Definition struct {
	Title string
	// Untitled is set if the tool is known to have no title. Many saved lists just leave titles out.
	Untitled bool
	// SecondTitle is annotations.title, where that stands beside another title.
	SecondTitle string
	// HasOneTitle is set if the tool is known to have a title and no second one.
	HasOneTitle bool
	// Schema is the input schema as valid JSON. It is parsed only when it differs from another.
	Schema string
	// Output is the output schema, or NoOutput.
	Output  string
	Margins Margins
}

// NoOutput is the Output of a tool that is known to have no output schema.
const NoOutput = "null"

// Margins are the invisible characters around a description, which an inventory trims.
type Margins struct{ Start, End string }

// Around returns the description as the server sent it.
func (m Margins) Around(description string) string { return m.Start + description + m.End }

func (d Definition) recordsTitle() bool { return d.Title != "" || d.Untitled }

func (d Definition) recordsSecondTitle() bool {
	return d.SecondTitle != "" || d.HasOneTitle || d.Untitled
}

// Or fills what d does not record of the titles and the schemas from an earlier definition.
func (d Definition) Or(earlier Definition) Definition {
	if !d.recordsSecondTitle() {
		d.SecondTitle, d.HasOneTitle = earlier.SecondTitle, earlier.HasOneTitle
	}
	if !d.recordsTitle() {
		d.Title, d.Untitled = earlier.Title, earlier.Untitled
	}
	d.Schema, d.Output = cmp.Or(d.Schema, earlier.Schema), cmp.Or(d.Output, earlier.Output)
	return d
}

// SpelledAs keeps the earlier spelling of each schema that says the same, so that its file need not change.
func (d Definition) SpelledAs(earlier Definition) Definition {
	keep := func(old, now string) string {
		if old == now || old != "" && now != "" && spell(meaning(old)) == spell(meaning(now)) {
			return old
		}
		return now
	}
	d.Schema, d.Output = keep(earlier.Schema, d.Schema), keep(earlier.Output, d.Output)
	return d
}
