// Package toolcount embeds the shipped report, which "toolcount init" copies. cmd/build does not link it.
package toolcount

import "embed"

// Report holds content/ and data/. The pattern matches go.mod too, so that the
// program still compiles once the report has been deleted.
//
//go:embed [cdg][oa][nt.]*
var Report embed.FS
