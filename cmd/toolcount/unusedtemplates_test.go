package main

import (
	"os"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/templates"
)

func TestAMisspeltDefineGetsANotice(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("templates/artcle.html", "<p>Mine</p>")
	p.Write("templates/own.html", `{{/* {{template "haed"}} */}}
{{define "haed"}}<meta name="author" content="Desk">{{template "included"}}{{once "cached" 1}}{{end}}
{{define "included"}}a{{end}}{{define "cached"}}b{{end}}
{{define "something-else"}}c{{end}}`)
	said := p.Build("-strict").Stderr
	contains(t, said, `templates/own.html:2: notice: this {{define "haed"}} is not used`, `did you mean "head"?`,
		`templates/own.html:4: notice: this {{define "something-else"}} is not used`,
		`templates/artcle.html:1: notice: the text outside a {{define}} is not used`, `did you mean "article.html"?`)
	lacks(t, said, `"included"`, `"cached"`)

	p.Write("templates/own.html", `{{define "head"}}{{once (print "head-" language) 1}}{{end}}{{define "head-en"}}{{""}}{{end}}`)
	lacks(t, p.Build("-strict").Stderr, "head-en")
}

func TestACopyOfTheBuiltinTemplatesGetsNoNotice(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	if err := os.CopyFS(p.Path("templates"), templates.Files); err != nil {
		t.Fatal(err)
	}
	result := p.Run(checkCommand, "-strict")
	exits(t, result, cli.Done)
	lacks(t, result.Stderr, "templates/")
}
