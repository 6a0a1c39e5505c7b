// Package static embeds the built-in style sheets, scripts and icon.
package static

import "embed"

// Files names each file, because a pattern would let a file that an editor adds stop the build from compiling.
//
//go:embed css/figures.css js/popover.js
//go:embed icon.svg css/charts.css css/page.css css/tools.css
//go:embed css/allow.css js/allow-list.js js/charts.js js/forward.js js/languages.js
//go:embed js/explorer/page.js js/explorer/tools.js js/explorer/matching.js js/explorer/count.js
//go:embed js/explorer/rows.js js/explorer/print.js js/explorer/address.js
//go:embed css/chart-tips.css js/chart-tips.js
//go:embed css/server-list.css js/server-list.js js/search.js
var Files embed.FS
