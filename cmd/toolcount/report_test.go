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

func TestOneMoreToolMovesEveryFigure(t *testing.T) {
	t.Parallel()
	// Totals this large cannot turn up in a page by chance.
	p := sitetest.Fixture(t)
	p.Replace("data/servers/dune.toml", "read = 5\nwrite = 7", "read = 115\nwrite = 128")
	p.Replace("data/report.toml", "tools = 40\nread = 19", "tools = 271\nread = 129")
	p.Replace("data/claims.toml", `["dune"]`, `["cedar"]`)
	for _, code := range languages {
		p.Replace("content/"+code+"/article.md", "{{Words total.servers}}", "{{total.read}} + {{total.write}}")
	}
	p.Run(translationsCommand, "-accept", "all")
	p.Build()
	cardBefore := p.Read("site/de/card.png")
	p.Append("data/servers/birch.toml", tool("get_goal"))
	contains(t, p.Build("-strict").Stdout, "272 tools, 130 read", "birch 11 -> 12 tools; all 271 -> 272")

	site := p.Files("site")
	ofOriginal := regexp.MustCompile(`<p class="notice updated">.*</p>|<td>271\D.*?</td>`)
	geometry := regexp.MustCompile(` (x|y|width|height|viewBox)="[^"]*"`)
	old := regexp.MustCompile(`\b(271|129)\b`)
	for name, text := range site {
		// The quoted facts hold the original count, which does not move.
		if strings.HasPrefix(name, "vendor/") || strings.HasSuffix(name, ".png") || name == "data/quoted-facts.csv" {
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
	if site["de/card.png"] == cardBefore {
		t.Error("the social card did not change")
	}
}

func TestSameInputGivesSameBytes(t *testing.T) {
	build := func(cores int) map[string]string {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		p := sitetest.Fixture(t)
		p.AddServers(40, 5)
		p.Build("-base-url", "http://localhost/report")
		return p.Files("site")
	}
	if one, many := build(1), build(4); !maps.Equal(one, many) {
		t.Error("a build on one core differs from a build on four")
	}
}

func TestClassifying(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/servers/fern.toml", fern+
		tool("silent")+
		tool("get_both", "readOnlyHint = true", "destructiveHint = true", "idempotentHint = true")+
		tool("get_plain", "readOnlyHint = true", "openWorldHint = false")+
		tool("purge_all", "readOnlyHint = false", "destructiveHint = false")+
		tool("send_mail", "readOnlyHint = true")+
		tool("get_lock", "readOnlyHint = true", `access = "write"`, `reason = "It takes a lock."`))
	expectFigures(t, p, map[string]string{
		"fern.read": "3", "fern.write": "3", "fern.destructive": "2", "fern.idempotent": "0", "fern.open_world": "5",
		"fern.deletes.unspecified.names": "purge_all", "fern.disputed.names": "send_mail, get_lock",
	})
	p.Build()
	page := p.Read("site/en/servers/fern.html")
	contains(t, readable(page),
		"silent writes by default, with no hint no (default) yes (default)",
		"get_both only reads by the server’s hint Also marked destructive; counted as a read, and not as destructive. yes yes yes yes (default)",
		"get_lock It takes a lock. writes editorial decision By its name, it only reads. By its hint, it only reads.",
		"2 tools that we show as reads are left out.", "Left out: also marked destructive by the server. get_both")
	contains(t, page, `tabindex="0">get_plain`+"\n</pre>")
}

func TestUnsureToolIsAWriteWithANotice(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/servers/fern.toml", strings.Replace(fern, "annotations", "verbs", 1)+tool("frobnicate"))
	contains(t, p.Build().Stderr, "review; run: toolcount review -out")
	expectFigures(t, p, map[string]string{"fern.write": "1", "fern.destructive": "unknown"})

	p.Write("data/verbs.toml", `read = ["frobnicate"]`)
	clean(t, p)
	expectFigures(t, p, map[string]string{"fern.read": "1", "total.read": "19"})
}
