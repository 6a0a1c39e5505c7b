// Package content embeds the shipped report's text, for cmd/toolcount alone.
package content

import "embed"

// Files is this folder.
//
//go:embed */article.md */method.md */strings.toml */translations.lock */servers/*.md
var Files embed.FS
