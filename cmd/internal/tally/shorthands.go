package tally

import "toolcount/cmd/internal/inventory"

// Destructive is the measure "destructive".
func (c Counts) Destructive() inventory.Amount { return c.Of("destructive") }

// Permanent is the measure "deletes.permanent".
func (c Counts) Permanent() int { return c.Of("deletes.permanent").N }

// Trash is the measure "deletes.trash".
func (c Counts) Trash() int { return c.Of("deletes.trash").N }

// Unspecified is the measure "deletes.unspecified".
func (c Counts) Unspecified() int { return c.Of("deletes.unspecified").N }

// Unsure is the measure "unsure".
func (c Counts) Unsure() int { return c.Of("unsure").N }
