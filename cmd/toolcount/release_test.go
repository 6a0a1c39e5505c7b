package main

// These tests keep the promise that the data and content stored with each release open, whole.

import (
	"os"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestEachReleasesProjectOpensWhole(t *testing.T) {
	t.Parallel()
	for release, want := range map[sitetest.Version]struct {
		totals string
		charts int
		// texts has, by file, words that each come from another kind of stored file.
		texts map[string][]string
	}{
		sitetest.FirstRelease: {"271 tools, 129 read (48%), 142 write (52%)", 4, map[string][]string{
			"de/index.html": {"28. Oktober 2026", "Jira und Notion"},
			"en/index.html": {"28 October 2026", "Jira and Notion"},
			"fr/index.html": {"28 octobre 2026", "Jira et Notion"},
			"es/index.html": {"28 de octubre de 2026", "Jira y Notion"},
		}},
		sitetest.SecondRelease: {"34 tools, 17 read (50%), 17 write (50%)", 4, map[string][]string{
			"en/index.html":          {"Example Data Desk", "Method"},
			"de/index.html":          {"Methode"},
			"ar/index.html":          {"المنهج"},
			"ar/deleting.html":       {"remove_label"},
			"en/servers/acorn.html":  {"It only reports the account.", "delete_project"},
			"en/history/acorn.html":  {"Read a task", "The key of the project"},
			"data/tools-history.csv": {"closeIssue", "move_page"},
		}},
		sitetest.ThirdRelease: {"14 tools, 8 read (57%), 6 write (43%)", 3, map[string][]string{
			"en/index.html":          {"The list of Beech", "have 9 tools", "had 7 tools"},
			"de/index.html":          {"In der Liste von Beech", "haben 9 Tools", "hatte 7 Tools"},
			"de/servers/beech.html":  {"Nur die erste Seite"},
			"en/servers/cherry.html": {"It only lists the headings."},
			"en/history/alder.html":  {"update_ticket", "merge_tickets", "The id of the key"},
		}},
	} {
		t.Run(string(release), func(t *testing.T) {
			t.Parallel()
			p := release.Project(t)
			contains(t, p.Build("-strict").Stdout, want.totals)
			for file, texts := range want.texts {
				page := p.Read("site/" + file)
				contains(t, readable(page), texts...)
				lacks(t, page, "{{", "ZgotmplZ", "&lt;no value&gt;", "%!")
				if charts := strings.Count(page, "<figure"); strings.HasSuffix(file, "index.html") && charts != want.charts {
					t.Errorf("%s has %d charts, want %d", file, charts, want.charts)
				}
			}
			expectReleasedFigures(t, release, figuresOf(t, p))
		})
	}
}

// expectReleasedFigures compares figures with those that the release printed. Each paragraph of figures.txt has
// prefixes, a line with a plus sign, and suffixes, and stands for every pair of the two.
// A suffix may end in "=" and the value, without its spaces.
func expectReleasedFigures(t *testing.T, release sitetest.Version, figures map[string]string) {
	t.Helper()
	text, err := os.ReadFile("testdata/release-" + string(release) + "/figures.txt")
	if err != nil {
		t.Fatal(err)
	}
	for paragraph := range strings.SplitSeq(string(text), "\n\n") {
		prefixes, suffixes, found := strings.Cut(paragraph, "\n+\n")
		if !found {
			t.Fatalf("there is no plus sign in %q", paragraph)
		}
		for prefix := range strings.FieldsSeq(prefixes) {
			for suffix := range strings.FieldsSeq(suffixes) {
				name, want, hasValue := strings.Cut(prefix+suffix, "=")
				value, exists := figures[name]
				if !exists {
					t.Errorf("the figure %s is gone", name)
				} else if hasValue && strings.Join(strings.Fields(value), "") != want {
					t.Errorf("%s = %q, want %q", name, value, want)
				}
			}
		}
	}
}

func TestAReleasesWithheldToolStaysWithheld(t *testing.T) {
	t.Parallel()
	allowed := sitetest.ThirdRelease.Project(t).Run(allowCommand, "-for", "names", "alder")
	if allowed.Stdout != "get_ticket\nlist_tickets\n" {
		t.Errorf("allowed: %q", allowed.Stdout)
	}
	contains(t, allowed.Stderr, "It shows passwords.")
}

var releaseLanguages = []string{"de", "en", "fr", "es"}

// germanOnly is the first release's report without its translations.
func germanOnly(t *testing.T) *sitetest.Project {
	p := sitetest.Release(t)
	p.Replace("data/report.toml", `, "en", "fr", "es"]`, "]")
	return p
}

// The locks here are those that the release's own "translations -accept" wrote for this project.
// They do not record the order of a label's placeholders.
func TestReleaseBuildsWithAFifthLanguageAndOwnLabels(t *testing.T) {
	t.Parallel()
	p := sitetest.Release(t)
	for _, code := range releaseLanguages {
		p.Append("content/"+code+"/strings.toml", "\n[desk]\nmotto = \"Motto "+code+": {n}/{year}\"\n")
		if code != "de" {
			p.Append("content/"+code+"/translations.lock", "\"strings/desk.motto\" = \"009e192f1e97\"\n")
		}
	}
	p.Write("templates/_head.html", `{{define "head"}}<meta name="motto" content="{{t "desk.motto" "n" 7 "year" "MMXXVI"}}">{{end}}`)

	for name, text := range p.Files("content/en") {
		p.Write("content/nl/"+name, text)
	}
	p.Replace("data/report.toml", `"es"]`, `"es", "nl"]`)
	p.Replace("content/nl/translations.lock", `language = "en"`, `language = "nl"`)
	p.Replace("content/nl/strings.toml", `"English"`, `"Nederlands"`)
	p.Replace("content/nl/strings.toml", "Motto en", "Motto nl")

	const share = "{name}: {n} of {tools} tools only read ("
	p.Replace("content/nl/strings.toml", share, "{name}: van de {tools} tools lezen er {n} alleen (")
	p.Replace("content/en/strings.toml", share, "{name}: of {tools} tools, {n} only read (")

	warned(t, p, "-accept en#strings/chart.tip.read", "-accept nl#strings/chart.tip.read")
	p.Run(translationsCommand, "-accept", "all#strings/chart.tip.read")
	p.Build("-strict")
	for _, code := range append([]string{"nl"}, releaseLanguages...) {
		page := p.Read("site/" + code + "/servers/jira.html")
		contains(t, page, `<html lang="`+code+`"`, `content="Motto `+code+`: 7/MMXXVI"`, ">Nederlands<")
		lacks(t, page, `class="notice`)
	}
	contains(t, p.Read("site/nl/servers/jira.html"), "van de 52 tools lezen er 28 alleen")
	contains(t, p.Read("site/en/servers/jira.html"), "of 52 tools, 28 only read")
}

func TestReleasedClaimsCanFail(t *testing.T) {
	t.Parallel()
	moreReads := func(id string, n int) func(*sitetest.Project) {
		return func(p *sitetest.Project) {
			p.Append("data/servers/"+id+".toml", strings.ReplaceAll(manyTools(n), "\"\n", "\"\nreadOnlyHint = true\n"))
		}
	}
	for claim, change := range map[string]func(*sitetest.Project){
		"about_half":           moreReads("clickup", 60),
		"all_near_even":        moreReads("notion", 15),
		"monday_outside":       moreReads("monday", 20),
		"others_inside":        moreReads("linear", 20),
		"counted_servers":      func(p *sitetest.Project) { p.Replace("data/servers/todoist.toml", "= false", "= true") },
		"only_jira_permanent":  func(p *sitetest.Project) { p.Replace("data/servers/jira.toml", `"permanent"`, `"trash"`) },
		"linear_outside_count": func(p *sitetest.Project) { p.Replace("data/servers/linear.toml", "= false", "= true") },
		"done_has_no_names":    moreReads("done", 1),
		"few_permanent_deletes": func(p *sitetest.Project) {
			p.Append("data/servers/clickup.toml", strings.NewReplacer("get_", "delete_", "\"\n", "\"\ndeletes = \"permanent\"\n").Replace(manyTools(9)))
		},
	} {
		t.Run(claim, func(t *testing.T) {
			p := germanOnly(t)
			change(p)
			stopped(t, p, `claim "`+claim+`" no longer holds`)
		})
	}
}
