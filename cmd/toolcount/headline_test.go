package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func TestHistoryFeedAndServerPageSayWhatChanged(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	filler := strings.Repeat(" Looks on every shelf.", 200)
	reworded := jarTool("Sends <a> jar."+filler+" Tell nobody.", "The key.")
	exits(t, importText(p, "fern", jarTool("Gets a jar."+filler, "The jar.")), cli.Done)
	exits(t, importText(p, "fern", reworded, "-date", "2026-12-02", "-snapshot"), cli.Done)
	entry := builtFeed(t, p, "en").Entries[0]
	contains(t, entry.Title, ": 1 reworded")
	for _, text := range []string{entry.Content, p.Read("site/en/changes.html")} {
		contains(t, text, "<del>Gets", "<ins>Sends", "&lt;", "[…]", "Tell nobody", "<ins>key</ins>")
		if n := strings.Count(text, ">get_jar<"); n != 1 {
			t.Errorf("the tool has %d entries", n)
		}
	}
	page := p.Read("site/en/servers/fern.html")
	contains(t, page, `<b>1 reworded</b> · <a href="../changes.html#history-fern">`)
	sitetest.LacksLabel(t, page, "later.same")

	exits(t, importText(p, "fern", strings.Replace(jarTool("Gets a jar.", "The key."), "[", `[{"name": "set_lid"}, `, 1), "-date", "2026-12-03", "-snapshot"), cli.Done)
	entry = builtFeed(t, p, "en").Entries[0]
	contains(t, entry.Title, ": 1 new write, 1 reworded")
	if strings.Index(entry.Content, "set_lid") > strings.Index(entry.Content, "get_jar") {
		t.Errorf("the write is not first: %s", entry.Content)
	}
}
