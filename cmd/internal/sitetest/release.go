package sitetest

import (
	"embed"
	"io/fs"
	"os"
	"testing"
)

// release holds the files of release 8e0906d, byte for byte. They stand for
// the projects that people made with it, so they are never edited.
//
//go:embed testdata/release-8e0906d
var release embed.FS

const releaseFolder = "testdata/release-8e0906d/"

// Release makes a copy of the report of release 8e0906d: its data and content.
func Release(t testing.TB) *Project {
	t.Helper()
	p := &Project{Root: t.TempDir(), t: t}
	p.CopyFromRelease("content", "data")
	return p
}

// CopyFromRelease copies files or folders of release 8e0906d into the project,
// such as "static" or "templates/layout.html", where they act as overrides.
func (p *Project) CopyFromRelease(names ...string) {
	p.t.Helper()
	for _, name := range names {
		if text, err := release.ReadFile(releaseFolder + name); err == nil {
			p.Write(name, string(text))
			continue
		}
		folder, err := fs.Sub(release, releaseFolder+name)
		p.must(err)
		p.must(os.CopyFS(p.Path(name), folder))
	}
}

// ReleaseTemplates lists the templates of release 8e0906d, such as "templates/layout.html".
func ReleaseTemplates(t testing.TB) []string {
	t.Helper()
	entries, err := release.ReadDir(releaseFolder + "templates")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, "templates/"+entry.Name())
	}
	return names
}
