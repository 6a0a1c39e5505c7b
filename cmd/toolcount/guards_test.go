package main

// These tests are about ordinary edits: which stop a plain build, and which must not.

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/folderlock"
	"toolcount/cmd/internal/sitetest"
)

func move(t *testing.T, p *sitetest.Project, from, to string) {
	t.Helper()
	if err := os.Rename(p.Path(from), p.Path(to)); err != nil {
		t.Fatal(err)
	}
}

func TestAWarningStopsEveryCommandThatPublishes(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"pg", "readme"} {
		p := sitetest.Fixture(t)
		p.Write("data/servers/"+id+".toml.txt", fern+tool("get_row"))
		for _, run := range []func(flag string) sitetest.Result{
			func(flag string) sitetest.Result { return p.Run(buildCommand, strings.Fields(flag)...) },
			func(flag string) sitetest.Result { return p.Run(checkCommand, strings.Fields(flag)...) },
			func(flag string) sitetest.Result { return p.Run(archiveCommand, strings.Fields("spring "+flag)...) },
		} {
			exits(t, run(""), cli.BadInput, id+".toml.txt:1: warning: this is not read")
			exits(t, run("-strict=false"), cli.Done)
		}
	}
}

func TestACopyStopsTheBuildAndAForkDoesNot(t *testing.T) {
	t.Parallel()
	inventory := func(name, kind string, tools ...string) string {
		text := fmt.Sprintf("name = %q\nmethod = \"verbs\"\nchecked = 2026-10-28\ncounted = true\n", name) +
			fmt.Sprintf("[[sources]]\ntitle = \"A list\"\nkind = %q\ndate = 2026-10-28\n", kind)
		for _, name := range tools {
			text = fmt.Sprint(text, tool(name))
		}
		return text
	}
	noted := englishOnly(t)
	for id, name := range map[string]string{"fern": "Fern", "frond": "Frond"} {
		text := strings.Replace(inventory(name, "capture", "get_a"), "[[sources]]\n", "[[sources]]\nnote = \"From a log.\"\n", 1)
		noted.Write("data/servers/"+id+".toml", text)
	}
	warned(t, noted, "the tools and the sources of data/servers/fern.toml")

	for name, c := range map[string]struct {
		kind, second, said string
		status             int
	}{
		"unchanged":           {"import", inventory("Fern", "import", "get_a", "add_a"), "is also that of", cli.BadInput},
		"in capitals":         {"import", inventory("FERN ", "import", "get_a", "add_a", "get_b"), "is also that of", cli.BadInput},
		"renamed":             {"vendor", inventory("Fern 2", "vendor", "add_a", "get_a"), "the tools and the sources of", cli.BadInput},
		"fork in a catalogue": {"import", inventory("Frond", "import", "get_a", "add_a"), "notice: counted servers have the same tools", cli.Done},
		"namesake":            {"import", inventory("fern", "import", "get_b", "add_b"), "", cli.Done},
		"same vendor":         {"vendor", inventory("Frond", "vendor", "get_b", "add_b"), "", cli.Done},
	} {
		t.Run(name, func(t *testing.T) {
			p := englishOnly(t)
			p.Write("data/servers/fern.toml", inventory("Fern", c.kind, "get_a", "add_a"))
			p.Write("data/servers/frond.toml", c.second)
			exits(t, p.Run(checkCommand), c.status, c.said)
		})
	}
}

func TestLeftoversStopABuildOnlyIfAServerLacksThem(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.AddWatched(1, 2)
	move(t, p, "data/servers/watched-0.toml", "data/servers/renamed.toml")
	warned(t, p, "move them to data/snapshots/renamed", "renamed.definitions.json is missing")
	p.Remove("data/servers/renamed.toml")
	exits(t, p.Run(checkCommand), cli.Done, "data/snapshots/watched-0:1: notice:", "watched-0.definitions.json:1: notice:")
}

func TestNoStaticFileStandsInForOneOfTheBuild(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Build("-base-url", "http://localhost/report")
	names := []string{"en/Index.html", "data/Tools.csv"}
	for name := range p.Files("site") {
		if folder, _, _ := strings.Cut(name, "/"); folder == "de" || folder == "data" || strings.HasPrefix(name, "js/allow/") {
			names = append(names, name)
		}
	}
	for _, name := range names {
		p.Write("static/"+name, "ours")
	}
	result := p.Run(buildCommand, "-strict=false", "-base-url", "http://localhost/report")
	exits(t, result, cli.BadInput)
	for _, name := range names {
		contains(t, strings.ToLower(result.Stderr), strings.ToLower("the build makes "+name+" itself"))
	}
}

func TestUnsureToolsShareOneLineAndStopNothing(t *testing.T) {
	t.Parallel()
	p, lists := englishOnly(t), t.TempDir()
	for i := range 20 {
		list := fmt.Appendf(nil, "get_row_%d\nzork\nblorple\n", i)
		if err := os.WriteFile(filepath.Join(lists, fmt.Sprintf("s%d.txt", i)), list, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, result := range []sitetest.Result{
		p.Run(importCommand, "-all", lists, "-counted=false"), p.Run(checkCommand), p.Run(buildCommand),
	} {
		exits(t, result, cli.Done, " tools await review")
		if n := strings.Count(result.Stdout+result.Stderr, "await review"); n != 1 {
			t.Errorf("%d messages", n)
		}
	}
}

func TestNoLinkLeadsOutOfTheProject(t *testing.T) {
	t.Parallel()
	outside := sitetest.Fixture(t)
	outside.Write("private", "A private text.\n")
	for link, target := range map[string]string{
		"static/notes.txt": "private", "static/more": "data", "static": "data", "static/logo.svg": "private",
		"content/en/photo.svg": "private", "content/en/photos": "data", "content/en/servers/acme.md": "private",
		"templates/own.html": "private", "fonts": "data", "data/servers/fern.toml": "data/servers/elm.toml",
	} {
		t.Run(link, func(t *testing.T) {
			p := englishOnly(t)
			switch link {
			case "fonts":
				p.Write("data/report.toml", "card_font.en = \"fonts/report.toml\"\n"+p.Read("data/report.toml"))
			case "static/logo.svg":
				p.Write("data/report.toml", "logo = \"logo.svg\"\n"+p.Read("data/report.toml"))
			case "content/en/photo.svg":
				p.Append("content/en/article.md", "\n![A photo](photo.svg)\n")
			}
			relative, err := filepath.Rel(filepath.Dir(p.Path(link)), outside.Path(target))
			if err != nil {
				t.Fatal(err)
			}
			symlink(t, p, link, relative)
			exits(t, p.Run(buildCommand, "-strict=false"), cli.BadInput, link, "leads out of the project")
		})
	}
	p := englishOnly(t)
	p.Write("shared/notes.txt", "Public.")
	symlink(t, p, "static/notes.txt", "../shared/notes.txt")
	p.Build()
	contains(t, p.Read("site/notes.txt"), "Public.")
}

func symlink(t *testing.T, p *sitetest.Project, link, target string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(p.Path(link)), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, p.Path(link)); err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

// onWrite calls a function with each text.
type onWrite func(string)

func (f onWrite) Write(text []byte) (int, error) {
	f(string(text))
	return len(text), nil
}

func TestPublishingWaitsForAnImport(t *testing.T) {
	t.Parallel()
	for args, command := range map[string]cli.Command{"": buildCommand, "spring": archiveCommand} {
		p := englishOnly(t)
		unlock, err := folderlock.Write(t.Context(), p.Root)
		if err != nil {
			t.Fatal(err)
		}
		// The import goes on only once the command waits for it.
		finishImport := onWrite(func(said string) {
			if strings.Contains(said, "waiting for an import") {
				p.Append("data/servers/birch.toml", tool("get_more"))
				unlock()
			}
		})
		var out strings.Builder
		all := append(strings.Fields(args), "-root", p.Root)
		command.Execute(t.Context(), command.Name, all, cli.Call{Stdout: &out, Stderr: finishImport})
		contains(t, out.String(), "41 tools")
	}
}

func TestAWaitingBuildCanBeStopped(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	unlock, err := folderlock.Write(t.Context(), p.Root)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	call := cli.Call{Stdout: io.Discard, Stderr: onWrite(func(string) { cancel() })}
	if status := buildCommand.Execute(ctx, "build", []string{"-root", p.Root}, call); status != cli.BadInput {
		t.Errorf("exited with %d", status)
	}
}

func TestAReadOnlyProjectBuilds(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	if err := os.Chmod(p.Root, 0o555); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Chmod(p.Root, 0o755) })
	p.Build("-out", filepath.Join(t.TempDir(), "site"))
}

func TestAPageWithoutAHeadlineOnItsCardShowsNoTotals(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("content/en/second.md", "+++\ntitle = \"新聞\"\ndescription = \"新聞\"\n+++\n\nText.\n")
	contains(t, p.Build().Stderr, `the social card of a page in "en" has no headline`)
	before := p.Files("site")
	p.Append("data/servers/birch.toml", tool("get_more"))
	p.Build()
	if p.Read("site/en/card.png") == before["en/card.png"] || p.Read("site/en/second.card.png") != before["en/second.card.png"] {
		t.Error("the totals must be on the report's card, and not on the page's")
	}
}
