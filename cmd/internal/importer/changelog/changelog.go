// Package changelog passes on the functions of toolcount/cmd/internal/changelog.
package changelog

import "toolcount/cmd/internal/changelog"

// The functions that import prints with.
var (
	Summarize = changelog.Summarize
	Recap     = changelog.Recap
	Counts    = changelog.Counts
	Names     = changelog.Names
)
