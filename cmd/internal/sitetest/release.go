package sitetest

import (
	"embed"
	"io/fs"
	"os"
	"testing"
)

// releaseFiles stand for the projects that people made with each release, so they are never edited.
//
//go:embed testdata/release-*
var releaseFiles embed.FS

// Version is a release's commit. Each release has a project that passed -strict with it.
type Version string

const (
	// FirstRelease has the report that it shipped.
	FirstRelease Version = "8e0906d"
	// SecondRelease has a small project of invented servers, with definitions, snapshots and pages of its own.
	SecondRelease Version = "94cb994"
	// ThirdRelease has invented servers with categories, selections, an incomplete list and a withheld tool.
	ThirdRelease Version = "4d1ccc5"
)

// Project returns a copy of the release's project: its data and content.
func (v Version) Project(t testing.TB) *Project {
	t.Helper()
	p := &Project{Root: t.TempDir(), t: t}
	files, err := fs.Sub(releaseFiles, "testdata/release-"+string(v))
	p.must(err)
	p.must(os.CopyFS(p.Root, files))
	return p
}

// Release is the first release's project, for tests that need a report of real servers.
func Release(t testing.TB) *Project {
	t.Helper()
	return FirstRelease.Project(t)
}
