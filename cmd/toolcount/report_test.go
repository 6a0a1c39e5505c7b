package main

import (
	"encoding/json"
	"maps"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func figuresOf(t *testing.T, p *sitetest.Project) map[string]string {
	t.Helper()
	var listed []listedFigure
	if err := json.Unmarshal([]byte(p.Run(checkCommand, "-figures", "-json").Stdout), &listed); err != nil {
		t.Fatal(err)
	}
	figures := map[string]string{}
	for _, f := range listed {
		figures[f.Name] = f.Value
	}
	return figures
}

func expectFigures(t *testing.T, p *sitetest.Project, wanted map[string]string) {
	t.Helper()
	figures := figuresOf(t, p)
	for name, want := range wanted {
		if figures[name] != want {
			t.Errorf("%s = %q, want %q", name, figures[name], want)
		}
	}
}

func TestShippedReportIsClean(t *testing.T) { clean(t, sitetest.Shipped(t)) }

func TestOneMoreToolMovesEveryFigure(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Build()
	cardBefore := p.Read("site/fr/card.png")
	p.Append("data/servers/clickup.toml", tool("clickup_get_goal"))
	contains(t, p.Build("-strict").Stdout, "272 tools, 130 read", "clickup 65 -> 66 tools; all 271 -> 272")

	site := p.Files("site")
	ofOriginal := regexp.MustCompile(`<p class="notice updated">.*</p>|Lesen oder schreiben: 271 MCP-Tools`)
	geometry := regexp.MustCompile(` (x|y|width|height|viewBox)="[^"]*"`)
	old := regexp.MustCompile(`\b(271|129)\b`)
	for name, text := range site {
		if strings.HasPrefix(name, "vendor/") || strings.HasSuffix(name, ".png") {
			continue
		}
		if left := old.FindString(geometry.ReplaceAllString(ofOriginal.ReplaceAllString(text, ""), "")); left != "" {
			t.Errorf("%s still has %s", name, left)
		}
	}
	for _, code := range languages {
		page := site[code+"/index.html"]
		contains(t, regexp.MustCompile(`<title>.*</title>`).FindString(page), "272")
		contains(t, regexp.MustCompile(`<meta name="description".*`).FindString(page), "130", "142")
		contains(t, ofOriginal.FindString(page), "notice updated", "271", "129")
		contains(t, site[code+"/charts/read-write.svg"], "272")
	}
	contains(t, site["data/summary.json"], `"tools": 272`, `"read": 130`)
	contains(t, site["index.html"], "272")
	if site["fr/card.png"] == cardBefore {
		t.Error("the social card did not change")
	}
}

func TestSameInputGivesSameBytes(t *testing.T) {
	build := func(cores int) map[string]string {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		p := sitetest.Shipped(t)
		p.AddServers(40, 5)
		p.Build("-base-url", "http://localhost/report")
		return p.Files("site")
	}
	if one, many := build(1), build(4); !maps.Equal(one, many) {
		t.Error("a build on one core differs from a build on four")
	}
}

func TestSharesNeverAddUpTo101(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Write("data/servers/acme.toml", acme+"[unlisted]\nread = 1\nwrite = 7\n")
	p.Build()
	page := p.Read("site/en/servers/acme.html")
	contains(t, page, ">13%<", ">87%<")
	lacks(t, page+p.Read("site/en/charts/server-acme.svg"), "88%")
	contains(t, p.Read("site/data/summary.json"), "\"read_percent\": 13,\n      \"write_percent\": 87")
	contains(t, readable(p.Read("site/en/method.html")), "one read and seven writes appear as 13% and 87%")
}

func TestClassifying(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Write("data/servers/acme.toml", acme+
		tool("silent")+
		tool("get_both", "readOnlyHint = true", "destructiveHint = true", "idempotentHint = true")+
		tool("get_plain", "readOnlyHint = true", "openWorldHint = false")+
		tool("purge_all", "readOnlyHint = false", "destructiveHint = false")+
		tool("send_mail", "readOnlyHint = true")+
		tool("get_lock", "readOnlyHint = true", `access = "write"`, `reason = "It takes a lock."`))
	expectFigures(t, p, map[string]string{
		"acme.read": "3", "acme.write": "3", "acme.destructive": "2", "acme.idempotent": "0", "acme.open_world": "5",
		"acme.deletes.unspecified.names": "purge_all", "acme.disputed.names": "send_mail, get_lock",
	})
	p.Build()
	page := p.Read("site/en/servers/acme.html")
	contains(t, readable(page),
		"silent writes by default, with no hint no (default) yes (default) no (default) yes (default)",
		"get_both only reads by the server’s hint Also marked destructive; counted as a read, and not as destructive. yes yes yes yes (default)",
		"get_lock It takes a lock. writes editorial decision By its name, it only reads. By its hint, it only reads.",
		"2 disputed tools are left out.")
	contains(t, page, `<pre id="allowed" dir="ltr">get_plain</pre>`)
}

func TestUnsureToolIsAWriteWithAWarning(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Write("data/servers/acme.toml", strings.Replace(acme, "annotations", "verbs", 1)+tool("frobnicate"))
	warned(t, p, `data/servers/acme.toml:6: warning: the name rule is unsure of tool "frobnicate", so it counts as a write`)
	expectFigures(t, p, map[string]string{"acme.write": "1", "acme.destructive": "unknown"})

	p.Write("data/verbs.toml", `read = ["frobnicate"]`)
	clean(t, p)
	expectFigures(t, p, map[string]string{"acme.read": "1", "total.read": "129"})
}
