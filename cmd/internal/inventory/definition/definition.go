// Package definition keeps what a server tells a model of a tool and an inventory
// has no room for, such as its input schema, and finds how two of them differ.
package definition

// Definition is the part of a tool that is kept beside its inventory. The zero value records nothing.
type Definition struct {
	Title string
	// Untitled is set if the tool is known to have no title. Many saved lists just leave titles out.
	Untitled bool
	// Schema is the input schema as valid JSON. It is parsed only when it differs from another.
	Schema  string
	Margins Margins
}

// Margins are the invisible characters around a description, which an inventory trims.
type Margins struct{ Start, End string }

// Around gives the description as the server sent it.
func (m Margins) Around(description string) string { return m.Start + description + m.End }

func (d Definition) recordsTitle() bool { return d.Title != "" || d.Untitled }

// Or fills what d does not record of the title and the schema from an earlier definition.
func (d Definition) Or(earlier Definition) Definition {
	if !d.recordsTitle() {
		d.Title, d.Untitled = earlier.Title, earlier.Untitled
	}
	if d.Schema == "" {
		d.Schema = earlier.Schema
	}
	return d
}
