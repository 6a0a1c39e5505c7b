package main

import (
	"encoding/json"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/sitetest"
	"toolcount/cmd/internal/textfile"
)

// onlyError checks the project, which must have exactly one diagnostic.
func onlyError(t *testing.T, p *sitetest.Project) diag.Diagnostic {
	t.Helper()
	said := p.Run(checkCommand, "-json").Stdout
	var diags []diag.Diagnostic
	if err := json.Unmarshal([]byte(said), &diags); err != nil || len(diags) != 1 {
		t.Fatalf("want one fault: %v\n%s", err, said)
	}
	return diags[0]
}

func TestABrokenClaimGivesOneMessage(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Replace("data/servers/dune.toml", "read = 5", "read = 7")
	diagnostic := onlyError(t, p)
	contains(t, diagnostic.String(), "content/en/article.md:", `claim "dune_is_lowest" no longer holds`, `rewrite "Dune comes last with 50%`,
		`lowest.ids is ["cedar"] (Cedar has 43%, Dune has 50%)`, "the condition in data/claims.toml:2 (also at content/de/article.md:")
	if len(diagnostic.Also) != 1 || diagnostic.Also[0].Path != "content/de/article.md" {
		t.Errorf("the other places are %v", diagnostic.Also)
	}
}

func TestATypoGivesOneMessageWhereItIs(t *testing.T) {
	t.Parallel()
	for right, typo := range map[string]string{
		"{{total.read_share}}":     "{{total.raed_share}}",
		"{{claim dune_is_lowest}}": "{{claim dune_is_lowst}}",
		"{{chart squares}}":        "{{chart sqares}}",
	} {
		for _, path := range []string{"content/en/article.md", "content/de/article.md"} {
			p := sitetest.Fixture(t)
			p.Replace(path, right, typo)
			diagnostic := onlyError(t, p)
			if diagnostic.Path != path {
				t.Errorf("%s in %s: got %s", typo, path, diagnostic)
			}
			lacks(t, diagnostic.Message, "add it", "remove")
		}
	}
}

func TestAMissingServerGivesOneMessage(t *testing.T) {
	t.Parallel()
	p := sitetest.Release(t)
	p.Remove("data/servers/notion.toml")
	said := stopped(t, p, `there is no server "notion"`, "content/fr/servers/notion.md:1", "data/snapshots/notion:1")
	if strings.Count(said, "no server")+strings.Count(said, "not in data/servers") != 1 {
		t.Errorf("want one message of the server:\n%s", said)
	}
}

func TestALimitIsTheOnlyMessage(t *testing.T) {
	sitetest.Slow(t)
	t.Parallel()
	for _, path := range []string{"data/report.toml", "data/servers/birch.toml", "content/en/article.md", "content/de/translations.lock"} {
		p := sitetest.Fixture(t)
		p.Append(path, strings.Repeat("\n", textfile.MaxSize))
		contains(t, onlyError(t, p).String(), path+":1: the file is larger than the limit")
	}
}
