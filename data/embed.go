// Package data embeds the shipped report's data, for cmd/toolcount alone.
package data

import "embed"

// Files is this folder.
//
//go:embed report.toml claims.toml servers/*.toml snapshots/*/*.toml
var Files embed.FS
