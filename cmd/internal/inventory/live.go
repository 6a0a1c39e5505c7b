package inventory

import "strings"

// ListedOver begins the note of a source that import took from a running server.
const ListedOver = "Listed over "

// IsLive reports whether the source is what a running server answered.
func (s Source) IsLive() bool {
	return s.Kind == Capture || s.Kind == OwnImport && strings.HasPrefix(s.Note, ListedOver)
}
