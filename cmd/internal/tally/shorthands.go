package tally

import "toolcount/cmd/internal/inventory"

// Projects' templates know some measures by these names. A new measure needs none: templates can call Counts.Of.

// Destructive is the measure "destructive".
func (c Counts) Destructive() inventory.Amount { return c.Of("destructive") }

// Idempotent is the measure "idempotent".
func (c Counts) Idempotent() inventory.Amount { return c.Of("idempotent") }

// OpenWorld is the measure "open_world".
func (c Counts) OpenWorld() inventory.Amount { return c.Of("open_world") }

// Hints are the counts of the hints. That of ReadOnly is left unknown, since Read says more.
func (c Counts) Hints() inventory.Hints[inventory.Amount] {
	return inventory.Hints[inventory.Amount]{Destructive: c.Destructive(), Idempotent: c.Idempotent(), OpenWorld: c.OpenWorld()}
}

// Permanent is the measure "deletes.permanent".
func (c Counts) Permanent() int { return c.Of("deletes.permanent").N }

// Trash is the measure "deletes.trash".
func (c Counts) Trash() int { return c.Of("deletes.trash").N }

// Unspecified is the measure "deletes.unspecified".
func (c Counts) Unspecified() int { return c.Of("deletes.unspecified").N }

// Disputed is the measure "disputed".
func (c Counts) Disputed() int { return c.Of("disputed").N }

// Unsure is the measure "unsure".
func (c Counts) Unsure() int { return c.Of("unsure").N }

// Decided is the measure "decided".
func (c Counts) Decided() int { return c.Of("decided").N }

// ReadByName is the measure "by_name.read".
func (c Counts) ReadByName() int { return c.Of("by_name.read").N }
