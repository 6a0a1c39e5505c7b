package main

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// session is a saved session of a server with forty reads that share a description, and the given tools.
func session(version, description string, tools ...string) string {
	for i := range 40 {
		tools = append(tools, fmt.Sprintf(`{"name": "get_%02d", "description": %q, "annotations": {"readOnlyHint": true}}`, i, description))
	}
	return fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "result": {"serverInfo": {"name": "fern", "version": %q}}}
		{"jsonrpc": "2.0", "id": 2, "result": {"tools": [%s]}}`, version, strings.Join(tools, ","))
}

func TestASummaryLeadsWithTheWorst(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	exits(t, importText(p, "fern", session("1.0", "Gets.", hinted("set_a", false, `, "openWorldHint": false`), hinted("set_old", false)), "-date=2026-03-01"), cli.Done)
	later := session("2.0", "Fetches.", hinted("set_a", false), hinted("get_new", true), hinted("delete_z", false),
		hinted("set_w", false), hinted("set_x", false), hinted("set_y", false), hinted("set_z", false))
	result := importText(p, "fern", later, "-date=2026-03-02", "-snapshot", "-fail-on=any")
	const opening = `fern: Between 2026-03-01 and 2026-03-02, version 1.0 → 2.0
1 new tool that deletes, 4 new writes, 1 with weaker hints, 1 new read, 40 reworded, 1 removed
`
	exits(t, result, cli.Changed, opening+`tools 42 → 47, read 40 → 41, write 2 → 6
  new           delete_z  writes, deletes (not checked)
  new           set_w     writes
  new           set_x     writes
  new           set_y     writes
  new           set_z     writes
  hint changed  set_a     openWorldHint → yes
  new           get_new   only reads
  40 reworded   get_00, get_01, get_02, and 37 more
  removed       set_old  writes
Details: toolcount diff fern 2026-03-01 2026-03-02
`, "by:\n  2026-03-02 fern delete_z: new, new-write\n", "and 45 more")
	exits(t, p.Run(diffCommand, "fern"), cli.Done, opening, "get_39", "After:  Fetches.")
	promoted := p.Run(promoteCommand, "fern")
	exits(t, promoted, cli.Done, opening, "set_w, set_x, set_y, and 1 more", "review -out")

	again := importText(p, "fern", strings.Replace(later, `"version": "2.0"`, `"version": "2.1"`, 1), "-date=2026-03-03", "-fail-on=any")
	exits(t, again, cli.Done, "version 2.1; unchanged")
	lacks(t, again.Stdout, "review -out")
}

func TestAVendorsWordThatAReadWritesIsANewWrite(t *testing.T) {
	t.Parallel()
	for name, before := range map[string]string{"turned": tool("get_a", "readOnlyHint = true"), "first declared": tool("get_a") + tool("get_b", "readOnlyHint = true")} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := englishOnly(t)
			p.Write(fernPath, strings.Replace(fern, "annotations", "verbs", 1)+before)
			list := "[" + hinted("get_a", false) + "," + hinted("get_b", true) + "]"
			exits(t, importText(p, "fern", list, "-fail-on=new-write"), cli.Changed, "1 marked as not read-only", "get_a: hint, new-write (readOnlyHint)")
			exits(t, importText(p, "fern", list, "-fail-on=new-write"), cli.Done)
			exits(t, p.Run(diffCommand, "fern", "-json", "-fail-on=new-write"), cli.Changed, `"after": false`)
		})
	}
}

func TestFailOnAllowed(t *testing.T) {
	t.Parallel()
	const alarm, stale = "-fail-on=allowed", "fern: allowed (pasted settings are stale"
	p, write := sitetest.Fixture(t), hinted("set_b", false)
	exits(t, watchFern(p, 1, nil, alarm), cli.Done)
	exits(t, watchFern(p, 2, []string{write}, alarm, "-snapshot"), cli.Done)
	exits(t, watchFern(p, 3, []string{write, hinted("get_a", true)}, alarm, "-snapshot"), cli.Changed, "the allow-list gains get_a.", stale)
	exits(t, watchFern(p, 3, []string{write, hinted("get_a", true)}, alarm, "-snapshot"), cli.Done)
	exits(t, watchFern(p, 4, []string{write}, alarm), cli.Changed, "the allow-list loses get_a.", "1 removed", stale)
	exits(t, p.Run(diffCommand, "fern", "2026-03-01", "2026-03-02", alarm), cli.Done)
	exits(t, p.Run(diffCommand, "fern", "2026-03-02", "2026-03-03", alarm), cli.Changed, stale)
}

func TestAConfigurationClosesWithTheWorstServer(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	var servers []string
	for id, added := range map[string]string{"ash": hinted("get_b", true), "yew": hinted("set_b", false)} {
		exits(t, importText(p, id, "["+hinted("get_a", true)+"]", "-date=2026-03-01"), cli.Done)
		address := oldServer(t, func(e exchange) { e.result(`{"tools": [` + hinted("get_a", true) + "," + added + `]}`) })
		servers = append(servers, fmt.Sprintf(`%q: {"url": %q}`, id, address))
	}
	p.Write("mcp.json", `{"mcpServers": {`+strings.Join(servers, ",")+`}}`)
	exits(t, p.Run(importCommand, "-config", p.Path("mcp.json"), "-fail-on=allowed"), cli.Changed,
		"the worst first:\n  yew: 1 new write\n  ash: 1 new read\n", "by:\n  ash: allowed")
}
