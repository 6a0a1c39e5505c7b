package main

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
	"toolcount/cmd/internal/textfile"
	"toolcount/static"
	"toolcount/templates"
)

func TestAFailedBuildLeavesTheSiteAsItWas(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*sitetest.Project){
		"unreadable file": func(p *sitetest.Project) { p.Append("data/servers/acme.toml", "oops") },
		"unknown figure":  func(p *sitetest.Project) { p.Append("content/en/article.md", "{{total.oops}}") },
		"dead link":       func(p *sitetest.Project) { p.Append("content/en/article.md", "\n[x](oops.html)") },
		"strict warning":  func(p *sitetest.Project) { p.Write("data/servers/oops.txt", "") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := englishOnly(t)
			p.Build()
			before := p.Files("site")
			p.Append("data/servers/birch.toml", tool("get_goal"))
			spoil(p)
			if result := p.Run(buildCommand, "-strict"); result.Status != cli.BadInput || result.Stdout != "" {
				t.Errorf("%+v", result)
			}
			if entries, _ := os.ReadDir(p.Root); !maps.Equal(p.Files("site"), before) || len(entries) != 3 {
				t.Errorf("the site changed, or something was left among %v", entries)
			}
		})
	}
}

func TestOldPagesGoAndOthersFilesStay(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("data/servers/fern.toml", fern+tool("a"))
	p.Build()
	p.Write("site/CNAME", "report.example")
	p.Write("site/.git/HEAD", "ref")
	p.Remove("data/servers/fern.toml")
	p.Write("data/servers/fern-two.toml", fern+tool("a"))
	contains(t, p.Build().Stdout, "fern-two is new (0 read, 1 write); fern is gone")

	site := p.Files("site")
	if site["en/servers/fern.html"] != "" || site["en/servers/fern-two.html"] == "" {
		t.Error("the renamed server's pages did not move")
	}
	if site["CNAME"] != "report.example" || site[".git/HEAD"] != "ref" {
		t.Error("a file that the build did not write is gone")
	}
}

func TestTwoBuildsAtOnce(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Build()
	want := p.Files("site")
	var builds sync.WaitGroup
	for range 3 {
		builds.Go(func() {
			if result := p.Run(buildCommand); result.Status != cli.Done {
				t.Error(result.Stderr)
			}
		})
	}
	builds.Wait()
	if !maps.Equal(p.Files("site"), want) {
		t.Error("the site is not one complete version")
	}
}

// Editors add files and editions to static/, so there the theme is what a built-in template names.
func TestEveryThemeFileIsEmbedded(t *testing.T) {
	t.Parallel()
	var markup strings.Builder
	builtin, _ := fs.Glob(templates.Files, "*")
	for _, name := range builtin {
		text, _ := fs.ReadFile(templates.Files, name)
		markup.Write(text)
	}
	for folder, embedded := range map[string]fs.FS{"templates": templates.Files, "static": static.Files} {
		err := fs.WalkDir(os.DirFS("../../"+folder), ".", func(name string, _ fs.DirEntry, err error) error {
			inTheme := name != "embed.go" && !textfile.IsJunkFile(path.Base(name))
			if folder == "static" {
				inTheme = slices.Contains([]string{".css", ".js"}, path.Ext(name)) && strings.Contains(name, "/") && strings.Contains(markup.String(), name+`"`)
			}
			if _, missing := fs.Stat(embedded, name); missing != nil && inTheme {
				t.Errorf("embed.go does not name %s", name)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}
