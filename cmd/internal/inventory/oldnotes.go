package inventory

import (
	"slices"
	"strings"
)

// Release 94cb994 had no keys "incomplete" and "live", and said both only in a source's note.
// Where a key is absent, these sentences stand for it. No other code looks into a note.

func oldNoteSaysIncomplete(sources []Source) bool {
	return slices.ContainsFunc(sources, func(source Source) bool {
		return strings.Contains(source.Note, "Incomplete: the server has further")
	})
}

func oldNoteSaysLive(source Source) bool {
	return source.Kind == OwnImport && strings.HasPrefix(source.Note, "Listed over ")
}
