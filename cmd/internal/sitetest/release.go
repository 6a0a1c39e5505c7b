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

// Versions lists the releases whose templates and static files are kept too, oldest first.
var Versions = []Version{FirstRelease, SecondRelease}

func (v Version) path(name string) string { return "testdata/release-" + string(v) + "/" + name }

// Project makes a copy of the release's project: its data and content.
func (v Version) Project(t testing.TB) *Project {
	t.Helper()
	p := &Project{Root: t.TempDir(), t: t}
	v.CopyTo(p, "content", "data")
	return p
}

// CopyTo copies files or folders of the release into a project, such as
// "static" or "templates/layout.html", where they act as overrides.
func (v Version) CopyTo(p *Project, names ...string) {
	p.t.Helper()
	for _, name := range names {
		if text, err := releaseFiles.ReadFile(v.path(name)); err == nil {
			p.Write(name, string(text))
			continue
		}
		folder, err := fs.Sub(releaseFiles, v.path(name))
		p.must(err)
		p.must(os.CopyFS(p.Path(name), folder))
	}
}

// Templates lists the release's templates, such as "templates/layout.html".
func (v Version) Templates(t testing.TB) []string {
	t.Helper()
	entries, err := releaseFiles.ReadDir(v.path("templates"))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, "templates/"+entry.Name())
	}
	return names
}

// Release is the first release's project, for tests that need a report of real servers.
func Release(t testing.TB) *Project {
	t.Helper()
	return FirstRelease.Project(t)
}

// CopyFromRelease returns the project overrides from the first release.
func (p *Project) CopyFromRelease(names ...string) {
	p.t.Helper()
	FirstRelease.CopyTo(p, names...)
}
