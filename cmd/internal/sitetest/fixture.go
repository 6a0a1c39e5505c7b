package sitetest

import (
	"embed"
	"io/fs"
	"os"
	"testing"
)

//go:embed testdata/fixture
var fixture embed.FS

// Fixture makes a copy of a small project of invented servers, which passes -strict.
// Its source language is "en", translated to "de". The pages place every chart and list.
//
//	server  method       tools  read  write  share  and
//	acme    groups          10     5      5    50%  2 permanent deletes; getAuditLog is disputed
//	birch   verbs           11     6      5    55%  inferred; 2+1 unlisted; 1 trash and 1 unspecified delete
//	cedar   annotations      7     3      4    43%  1 unspecified delete; start-timer declares no hints
//	dune    annotations     12     5      7    42%  all unlisted: 4 destructive, 6 idempotent, 1 open-world
//	total                   40    19     21    48%  25 named, 15 unlisted; equal to [original]
//	elm     annotations      6     4      2    67%  not counted; 1 permanent delete; send_feedback is disputed
//	all                     46    23     23    50%  31 named
//
// Birch also has an editor's decision (page_outline), a note, and snapshots of 2026-02-01 (6 tools)
// and 2026-04-01 (10 tools, with hints). The claims are about_half, dune_is_lowest and some_unlisted.
func Fixture(t testing.TB) *Project {
	t.Helper()
	p := &Project{Root: t.TempDir(), t: t}
	files, err := fs.Sub(fixture, "testdata/fixture")
	p.must(err)
	p.must(os.CopyFS(p.Root, files))
	return p
}
