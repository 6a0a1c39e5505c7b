package main

// These tests are about the report that release 8e0906d shipped.

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

var releaseLanguages = []string{"de", "en", "fr", "es"}

// germanOnly is the released report without its translations.
func germanOnly(t *testing.T) *sitetest.Project {
	return sourceLanguageOnly(t, sitetest.FirstRelease)
}

func TestReleaseGivesTheOriginalCount(t *testing.T) {
	t.Parallel()
	expectFigures(t, sitetest.Release(t), map[string]string{
		"total.tools": "271", "total.read": "129", "total.write": "142", "total.read_share": "48%", "total.write_share": "52%",
		"jira.tools": "52", "jira.read": "28", "jira.write": "24", "jira.read_share": "54%", "jira.named": "52",
		"notion.tools": "68", "notion.read": "37", "notion.write": "31", "notion.read_share": "54%", "notion.named": "64",
		"clickup.tools": "65", "clickup.read": "28", "clickup.write": "37", "clickup.read_share": "43%", "clickup.named": "65",
		"done.tools": "86", "done.read": "36", "done.write": "50", "done.read_share": "42%", "done.named": "0",
		"total.servers": "4", "total.named": "181", "total.spread": "12", "total.distance": "8", "total.decided": "1", "all.unsure": "0",
		"highest.names": "Jira, Notion", "lowest.names": "Done",
		"inferred.tools": "133", "inferred.read": "65", "notion.unlisted.read": "2", "notion.unlisted.write": "2",

		"jira.groups.read_jira": "27", "jira.groups.search_jira": "1",
		"jira.groups.write_jira": "15", "jira.groups.delete_jira": "3", "jira.groups.manage_jira": "6",
		"done.destructive": "13", "done.idempotent": "21", "done.open_world": "3",
		"jira.deletes.permanent": "3", "notion.deletes.trash": "2", "notion.deletes.unspecified": "1", "clickup.deletes": "2",
		"notion.facts.trash_items": "20", "done.facts.trash_days": "30",
		"done.deletes": "unknown", "jira.destructive": "unknown", "total.destructive": "unknown",

		"jira.by_name.read": "31", "jira.by_name.read_share": "60%",
		"jira.disputed.names": "getJiraWorkflows, getJiraWorkflowEditorLink, getJiraScreen",

		"linear.read": "38", "linear.tools": "70", "linear.read_share": "54%",
		"todoist.read": "23", "todoist.tools": "47", "todoist.read_share": "49%",
		"monday.read": "32", "monday.tools": "92", "monday.read_share": "35%",

		"notion.on.2026-10-16.read": "30", "notion.on.2026-10-16.tools": "56",
		"notion.on.2026-11-05.read": "39", "notion.on.2026-11-05.tools": "71",
		"clickup.on.2026-10-08.read": "27", "clickup.on.2026-10-08.tools": "61",
		"clickup.on.2026-11-14.read": "29", "clickup.on.2026-11-14.tools": "67", "clickup.on.2026-11-14.deletes": "3",
		"clickup.on.2026-11-14.destructive": "16", "clickup.on.2026-11-14.confirms": "65",
		"linear.on.2026-10-13.read": "38", "linear.on.2026-10-13.tools": "68",
	})
}

func TestReleaseGivesItsWholeArticle(t *testing.T) {
	aloneAndWithOverrides(t, sitetest.FirstRelease, expectReleaseArticle)
}

// expectReleaseArticle builds under -strict, and checks that each language gets the whole article in its own formats.
func expectReleaseArticle(t *testing.T, p *sitetest.Project) {
	t.Helper()
	contains(t, p.Build("-strict").Stdout, "271 tools, 129 read (48%), 142 write (52%)")
	for code, wanted := range map[string][]string{
		"de": {"48\u00a0%", "28. Oktober 2026", "Jira</a> und <a"},
		"en": {"48%", "28 October 2026", "Jira</a> and <a"},
		"fr": {"48\u00a0%", "28 octobre 2026", "Jira</a> et <a"},
		"es": {"48\u00a0%", "28 de octubre de 2026", "Jira</a> y <a"},
	} {
		page := p.Read("site/" + code + "/index.html")
		contains(t, page, append(wanted, `<html lang="`+code+`"`, `68</a><abbr class="mark"`)...)
		lacks(t, page, "{{", "ZgotmplZ", `class="notice`)
		if charts := strings.Count(page, "<figure"); charts != 4 {
			t.Errorf("%s has %d charts", code, charts)
		}
	}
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
	contains(t, readable(p.Read("site/nl/servers/jira.html")), "van de 52 tools lezen er 28 alleen")
	contains(t, readable(p.Read("site/en/servers/jira.html")), "of 52 tools, 28 only read")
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
