package spelling

import (
	"strings"

	"golang.org/x/text/width"
)

// Caseless drops what differs between two typings of one name: the letters' case and width, spacing, and a full stop.
func Caseless(name string) string {
	words := strings.Fields(strings.ToLower(width.Fold.String(name)))
	return strings.TrimSuffix(strings.Join(words, " "), ".")
}
