package project_test

import (
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render"
)

const inventory = "name = \"Acme\"\nmethod = \"verbs\"\nchecked = \"28.10.2026\"\n[unlisted]\nwrite = 2\n[[tools]]\nname = \"get_task\"\n"

// fuzzFile puts any text in one file of a minimal project, kept in memory for speed. The build
// must give a site, or diagnostics whose line is within their file, and never crash.
func fuzzFile(f *testing.F, path string, wrap func(string) string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		files := fstest.MapFS{
			"data/report.toml":       {Data: []byte(`languages = ["en"]`)},
			"data/claims.toml":       {Data: []byte(`it = 'total.read > 0'`)},
			"data/servers/acme.toml": {Data: []byte(inventory)},
			"content/en/article.md":  {Data: []byte("+++\ntitle = \"T\"\n+++\n{{claim it}}A.\n\n{{chart read-write}}\n\n{{chart deletes}}")},
			"content/en/method.md":   {Data: []byte("+++\ntitle = \"M\"\n+++\nText.")},
		}
		text = wrap(text)
		files[path] = &fstest.MapFile{Data: []byte(text)}
		var diags diag.List
		if p := project.Load(files, &diags); !diags.Failed() {
			if err := render.Site(p, nil, &diags, func(string, io.Reader) error { return nil }); err != nil {
				t.Fatal(err)
			}
		}
		lines := strings.Count(text, "\n") + strings.Count(text, "\r") + 1
		for _, diagnostic := range diags.Sorted() {
			if diagnostic.Line < 1 || diagnostic.Path == path && diagnostic.Line > lines || strings.HasPrefix(diagnostic.Path, "templates") {
				t.Errorf("misplaced: %s", diagnostic)
			}
		}
	})
}

func unchanged(text string) string { return text }

func FuzzInventory(f *testing.F) {
	fuzzFile(f, "data/servers/acme.toml", unchanged, inventory, inventory+"readOnlyHint = \"true\"\n[[sources]]\ntitle = \"x\"\ndate = \"1/13/2026\"")
}

func FuzzMarkdown(f *testing.F) {
	fuzzFile(f, "content/en/method.md", func(body string) string { return "+++\ntitle = \"{{total.tools}}\"\n+++\n" + body },
		"{{count total.read\n\"tool\"}} [{{acme.name}}](#a) ![{{Words total.servers}}](../icon.svg) 3\n\n## {{when it}}H {#a}\n\n{{chart shares}} T",
		"> - {{plural total.read one=\"a\" other=\"b\"}} {{typed 1}} {{day total.checked}}\n\n| a |\n|---|\n| {{total.read}} |\n\n{{list methods}}",
		"{{ {{}} }} <!-- x --> `{{` {{\"\"}}\n\n[a]: b")
}

func FuzzClaim(f *testing.F) {
	fuzzFile(f, "data/claims.toml", func(condition string) string { return "it = '''" + condition + "'''" },
		`lowest.ids == ["acme"] and abs(acme.on.2026-10-28.read_share - 50) < 0.5`, `"a.b" in total.ids`)
}

func FuzzLabel(f *testing.F) {
	fuzzFile(f, "content/en/strings.toml", unchanged,
		"[extra]\nlabel = \"{n} {{typed 3}} {words}\"", "[noun]\ntool = { one = \"a\", other = \"{n} }\" }", `dateline = "As of {period}"`)
}
