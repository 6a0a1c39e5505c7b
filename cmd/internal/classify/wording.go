package classify

import "toolcount/cmd/internal/inventory/definition"

// Wording implements inventory.Comparable.
func (t Tool) Wording() (string, definition.Tool) {
	wording := definition.Tool{Description: t.Description}
	if t.Definition != nil {
		wording.Definition = *t.Definition
	}
	return t.Name, wording
}
