// Package toolcount holds the built-in templates, static files and words of the name rule.
package toolcount

import "embed"

// Builtin names each file, because a pattern would let a file that an editor adds stop the build from compiling.
//
//go:embed data/verbs.toml
//go:embed templates/404.html templates/article.html templates/changes.html templates/chart.html templates/chart.svg
//go:embed templates/find-root.js templates/index.html templates/layout.html templates/lists.html
//go:embed templates/rows.html templates/server.html templates/tools.html
//go:embed static/icon.svg static/css/charts.css static/css/page.css static/css/tools.css
//go:embed static/js/allow-list.js static/js/charts.js static/js/explorer.js static/js/forward.js static/js/languages.js
var Builtin embed.FS
