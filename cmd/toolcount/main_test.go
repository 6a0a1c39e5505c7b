package main

import (
	"html"
	"os"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/cli/build"
	"toolcount/cmd/internal/sitetest"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // Like the program, trade memory for time.
	testscript.Main(m, map[string]func(){"toolcount": main, testBrowser: followRedirects})
}

// TestScripts runs the program as a process. The command "fixture DIR" copies the fixture.
func TestScripts(t *testing.T) {
	sitetest.Slow(t)
	t.Parallel()
	fixture := sitetest.Fixture(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// Only the program itself is on the path, so no script can reach npm.
			program, _, _ := strings.Cut(env.Getenv("PATH"), string(os.PathListSeparator))
			env.Setenv("PATH", program)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"fixture": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs(args[0]), os.DirFS(fixture.Root)))
			},
		},
	})
}

var (
	languages    = []string{"en", "de"} // of the fixture
	buildCommand = build.Command(nil)
)

// fern is the head of a small inventory that the fixture lacks, four lines long.
const fern = "name = \"Fern\"\nmethod = \"annotations\"\nchecked = 2026-10-28\ncounted = false\n"

// tool is a [[tools]] table: two lines, and one more for each of the rest.
func tool(name string, rest ...string) string {
	return strings.Join(append([]string{"[[tools]]", `name = "` + name + `"`}, rest...), "\n") + "\n"
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("missing %q in:\n%.3000s", want, text)
		}
	}
}

func lacks(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, bad := range unwanted {
		if i := strings.Index(text, bad); i >= 0 {
			t.Errorf("found %q in: …%s…", bad, text[max(i-100, 0):min(i+100, len(text))])
		}
	}
}

// stopped checks the project, which must fail with the messages.
func stopped(t *testing.T, p *sitetest.Project, messages ...string) string {
	t.Helper()
	result := p.Run(checkCommand)
	if result.Status != cli.BadInput {
		t.Errorf("check exited with %d", result.Status)
	}
	contains(t, result.Stderr, messages...)
	return result.Stderr
}

// warned checks the project, which must stop at the warnings, and pass with -strict=false.
func warned(t *testing.T, p *sitetest.Project, messages ...string) string {
	t.Helper()
	result := p.Run(checkCommand, "-strict=false")
	strict := p.Run(checkCommand)
	contains(t, strict.Stderr, "-strict=false lets warnings through")
	if result.Status != cli.Done || strict.Status != cli.BadInput {
		t.Errorf("check -strict=false exited with %d, and check with %d:\n%s", result.Status, strict.Status, result.Stderr)
	}
	contains(t, result.Stderr, messages...)
	return result.Stderr
}

func clean(t *testing.T, p *sitetest.Project) {
	t.Helper()
	if result := p.Run(checkCommand, "-strict"); result.Status != cli.Done {
		t.Errorf("check -strict exited with %d:\n%s", result.Status, result.Stderr)
	}
}

var (
	inlineTag = regexp.MustCompile(`</?(a|abbr|code|b|strong|em)\b[^>]*>`)
	otherTag  = regexp.MustCompile(`(?s)<script.*?</script>|<[^>]*>`)
)

// readable is a page's text as a reader sees it, with plain spaces.
func readable(page string) string {
	text := html.UnescapeString(otherTag.ReplaceAllString(inlineTag.ReplaceAllString(page, ""), " "))
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "\u00ad", "")), " ")
}

// englishOnly is the fixture without its translation, so that a test can edit the source alone.
func englishOnly(t *testing.T) *sitetest.Project {
	p := sitetest.Fixture(t)
	p.Replace("data/report.toml", `["en", "de"]`, `["en"]`)
	return p
}
