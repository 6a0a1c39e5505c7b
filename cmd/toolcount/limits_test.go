package main

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func TestAPassedLimitOfToolsIsTheOnlyMessage(t *testing.T) {
	t.Parallel()
	for limit, c := range map[string]struct{ servers, tools int }{"20,000 a server": {1, 20_001}, "500,000 tools in all": {26, 20_000}} {
		p := sitetest.Fixture(t)
		for i := range c.servers {
			p.Write(fmt.Sprintf("data/servers/big%d.toml", i), fmt.Sprintf("%sunlisted.read = %d\n", fern, c.tools))
		}
		p.Write("data/servers/notes.txt", "")
		for _, result := range []sitetest.Result{p.Run(checkCommand), p.Run(promoteCommand), importText(p, "big0", "get_a")} {
			exits(t, result, cli.BadInput, "past the limit of "+limit)
			if strings.Count(result.Stderr, "data/") != 1 || strings.Contains(result.Stderr, "content/") {
				t.Errorf("more than one message:\n%s", result.Stderr)
			}
		}
	}
}
