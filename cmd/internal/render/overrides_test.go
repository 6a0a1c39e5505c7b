package render_test

import (
	"os"
	"strings"
	"sync"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render"
	"toolcount/cmd/internal/sitetest"
)

// renderSite returns the files of a project that has no error, dead links included, and the notices about it.
func renderSite(t *testing.T, p *sitetest.Project) (files map[string]string, notices string) {
	t.Helper()
	var diags diag.List
	loaded := project.Load(os.DirFS(p.Root), &diags)
	if diags.Failed() {
		t.Fatal(diags.Sorted())
	}
	loaded.Settings.BaseURL = "https://example.org/" // for the feed
	var mu sync.Mutex
	files = map[string]string{}
	err := render.Site(loaded, nil, &diags, func(name string, data []byte) error {
		mu.Lock()
		defer mu.Unlock()
		files[name] = string(data)
		return nil
	})
	for _, diagnostic := range diags.Sorted() {
		notices += diagnostic.String() + "\n"
	}
	if err != nil || diags.Failed() {
		t.Fatalf("%v\n%s", err, notices)
	}
	return files, notices
}

func emptied(name string) string { return `{{define "` + name + `"}}{{""}}{{end}}` }

func TestLinksLeadOnlyToTheLaterRowsThatAPageHas(t *testing.T) {
	for name, c := range map[string]struct {
		own           string
		section, rows bool
	}{
		"no override":       {"", true, true},
		"another override":  {emptied("head"), true, true},
		"no section":        {emptied("later-section"), false, false},
		"no rows":           {emptied("later-rows"), true, false},
		"rows of one's own": {`{{define "later-section"}}<table>{{.AddedRows}}{{.ChangedRows}}</table>{{end}}`, false, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			p.Append("data/snapshots/birch/2026-04-01.toml", "\n[[tools]]\nname = \"purge_page\"\nreadOnlyHint = false\ndeletes = \"permanent\"\n")
			if c.own != "" {
				p.Write("templates/own.html", c.own)
			}
			files, _ := renderSite(t, p)
			for _, link := range []struct {
				page, href string
				want       bool
			}{
				{"de/servers/birch.html", "#later", c.section},
				{"de/servers/birch.html", "#tool-purge_page", c.rows},
				{"de/tools.html", "servers/birch.html#tool-purge_page", c.rows},
				{"en/index.html", "servers/birch.html#tool-purge_page", c.rows},
			} {
				if got := strings.Contains(files[link.page], `href="`+link.href+`"`); got != link.want {
					t.Errorf("%s links to %s: %v, want %v", link.page, link.href, got, link.want)
				}
			}
		})
	}
}

func TestTheFeedLinksToAStepOnlyIfThePageHasIt(t *testing.T) {
	t.Parallel()
	for own, want := range map[string]string{
		emptied("head"):         `/en/changes.html#step-birch-2026-04-01-1"`,
		emptied("history-step"): `/en/changes.html#history-birch"`,
	} {
		p := sitetest.Fixture(t)
		p.Write("templates/own.html", own)
		if files, _ := renderSite(t, p); !strings.Contains(files["en/changes.xml"], want) {
			t.Errorf("with %s, the feed lacks %s:\n%s", own, want, files["en/changes.xml"])
		}
	}
}

func TestAPageWhoseMenuIsNotShownGetsANotice(t *testing.T) {
	t.Parallel()
	for own, want := range map[string]bool{
		emptied("head"):   false,
		emptied("footer"): true,
		`{{define "footer"}}<a href="{{.Up}}imprint.html">Imprint</a>{{end}}`: false,
	} {
		p := sitetest.Fixture(t)
		for _, code := range []string{"en", "de"} {
			p.Write("content/"+code+"/imprint.md", "+++\ntitle = \"Imprint\"\ndescription = \"Who we are.\"\nmenu = \"footer\"\n+++\n\nWho we are.\n")
		}
		p.Write("templates/own.html", own)
		if _, notices := renderSite(t, p); strings.Contains(notices, "does not show this menu") != want {
			t.Errorf("with %s, the notices are %q", own, notices)
		}
	}
}

func TestTheExplorerLinksToNoLaterRowsThatItLacks(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Append("data/snapshots/birch/2026-04-01.toml", "\n[[tools]]\nname = \"purge_page\"\nreadOnlyHint = false\n")
	p.Write("templates/own.html", emptied("later-results"))
	files, _ := renderSite(t, p)
	if strings.Contains(files["en/tools.html"], `href="#later"`) {
		t.Error("the explorer links to #later")
	}
}
