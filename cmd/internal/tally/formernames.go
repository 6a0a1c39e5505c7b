package tally

// Severity returns the change, which compares itself.
func (c Change) Severity() Change { return c }
