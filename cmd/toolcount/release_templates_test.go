package main

// A template fails on a missing field only in a branch that runs. These tests
// reach the branches of release 94cb994's templates that its project does not.

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

const releaseSettings = "data/report.toml"

// withReleasedTemplates is the project in English alone, with all the release's templates.
func withReleasedTemplates(t *testing.T) *sitetest.Project {
	t.Parallel()
	p := sourceLanguageOnly(t, sitetest.SecondRelease)
	sitetest.SecondRelease.CopyTo(p, "templates")
	return p
}

func TestReleasedTemplatesShowLogosAndColours(t *testing.T) {
	p := withReleasedTemplates(t)
	p.Write("static/logo.svg", p.Read("content/en/bin.svg"))
	p.Replace(releaseSettings, "[facts]", "logo = \"logo.svg\"\n[colours]\nread = \"#1d4f91\"\n[facts]")
	p.Build("-strict")
	contains(t, p.Read("site/en/index.html"), `src="../logo.svg"`)
	contains(t, p.Read("site/en/charts/read-write.svg"), "#1d4f91")

	p.Write("static/dark.svg", p.Read("static/logo.svg"))
	p.Replace(releaseSettings, "[colours]", "logo_dark = \"dark.svg\"\n[colours]")
	p.Build("-strict")
	contains(t, p.Read("site/en/index.html"), "../dark.svg")
}

func TestReleasedTemplatesNeedNoSettings(t *testing.T) {
	p := withReleasedTemplates(t)
	p.Replace(releaseSettings, "base_url", "# base_url")
	p.Replace(releaseSettings, "licence_url", "# licence_url")
	p.Replace(releaseSettings, "desk@desk.example", "The newsroom")
	p.Build("-strict")
	contains(t, readable(p.Read("site/en/index.html")), "The newsroom", "CC BY 4.0")
	contains(t, p.Read("site/404.html"), "<script")
}

func TestReleasedTemplatesMarkStaleTranslations(t *testing.T) {
	t.Parallel()
	p := sitetest.SecondRelease.Project(t)
	sitetest.SecondRelease.CopyTo(p, "templates")
	p.Replace("content/en/method.md", `"Method"`, `"Our method"`)
	p.Replace("content/en/article.md", "Comparison", "A comparison")
	p.Replace("content/en/strings.toml", "Example Data Desk", "The Desk")
	p.Build("-strict=false")
	contains(t, p.Read("site/de/method.html"), `class="notice`)
	contains(t, p.Read("site/de/index.html"), `class="notice`)
}

func TestReleasedTemplatesShowALargeReport(t *testing.T) {
	p := withReleasedTemplates(t)
	p.AddServers(40, 40)
	p.AddHistory(4, 18, 12, 10)
	p.Build("-strict")
	contains(t, p.Read("site/en/changes.html"), `href="history/acorn.html`)
	contains(t, readable(p.Read("site/en/history/acorn.html")), "The key of the project")
	contains(t, p.Read("site/en/tools.html"), `href="servers/acorn.html`)
}

func TestReleasedTemplatesShowEditions(t *testing.T) {
	t.Parallel()
	p := sitetest.SecondRelease.Project(t)
	sitetest.SecondRelease.CopyTo(p, "templates")
	exits(t, p.Run(archiveCommand, "autumn", "-strict"), cli.Done)
	p.Build("-strict")
	contains(t, p.Read("site/archive/autumn/en/index.html"), "edition-banner")
	contains(t, p.Read("site/en/method.html"), `href="../archive/autumn/en/index.html"`)

	p.Replace(releaseSettings, `, "ar"]`, "]")
	p.Build("-strict")
	contains(t, p.Read("site/ar/index.html"), `href="../index.html"`)
}

func TestReleasedTemplatesShowAReportWithNoHistory(t *testing.T) {
	p := withReleasedTemplates(t)
	p.Remove("data/snapshots")
	p.Write("data/claims.toml", "")
	p.Write("content/en/article.md", "+++\ntitle = \"Tools\"\n+++\n\n{{chart read-write}}\n")
	p.Build("-strict")
	lacks(t, p.Read("site/en/changes.html"), `id="history-`)
	contains(t, p.Read("site/en/changes.html"), "<h1")
}

func TestReleasedTemplatesShowRareChanges(t *testing.T) {
	p := withReleasedTemplates(t)
	list := func(path, day, method, rest string) {
		id := strings.Split(path, "/")[1]
		p.Write("data/"+path+".toml", fmt.Sprintf("name = %q\ncounted = false\nmethod = %q\nchecked = %s\n%s", id, method, day, rest))
	}
	const (
		get      = "[[tools]]\nname = \"get_cone\"\n"
		add      = "[[tools]]\nname = \"add_cone\"\n"
		reads    = "readOnlyHint = true\n"
		unlisted = "[unlisted]\nread = 1\nwrite = 60\n"
	)
	list("snapshots/fir/2026-10-01", "2026-10-01", "annotations", get+add)
	list("snapshots/fir/2026-10-02", "2026-10-02", "annotations", get+reads+add+"destructiveHint = false\n")
	list("snapshots/fir/2026-10-03", "2026-10-03", "annotations", get+reads+add+"destructiveHint = true\n")
	list("servers/fir", "2026-10-04", "annotations", unlisted+get+reads+add+"destructiveHint = true\n")
	list("snapshots/fir/2026-11-01", "2026-11-01", "verbs", unlisted+add)
	list("servers/gorse", "2026-10-04", "verbs", get)
	list("snapshots/gorse/2026-11-01", "2026-11-01", "verbs", get)
	list("snapshots/hazel/2026-10-01", "2026-10-01", "verbs", manyTools(300))
	list("servers/hazel", "2026-10-04", "verbs", add)
	p.Append("content/en/strings.toml", "\n[format]\ndate = \"{year}, {month} {n}\"\n")
	p.Build("-strict")
	contains(t, readable(p.Read("site/en/changes.html")), "get_cone", "destructiveHint")
	contains(t, p.Read("site/en/changes.xml"), "destructiveHint")
	contains(t, p.Read("site/en/tools.html"), "data-year-first")
}
