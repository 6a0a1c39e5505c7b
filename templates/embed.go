// Package templates embeds the built-in templates.
package templates

import "embed"

// Files names each file, because a pattern would let a file that an editor adds stop the build from compiling.
//
//go:embed 404.html allow.html allow-list.html article.html changes.html chart.html chart.svg
//go:embed downloads.html history.html steps.html marks.html
//go:embed editions.html find-root.js index.html later.html layout.html lists.html
//go:embed authors.html figures.html rows.html server.html tools.html
//go:embed look.html server-list.html
var Files embed.FS
