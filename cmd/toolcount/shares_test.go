package main

import (
	"testing"

	"toolcount/cmd/internal/sitetest"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestOneWriteInManyIsNotNone(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/servers/oak.toml", "counted = false\n"+tallytest.Unlisted("Oak", 300, 1))
	expectFigures(t, p, map[string]string{"oak.write_share": "<1%", "oak.read_share": ">99%"})
	p.Build()
	contains(t, p.Read("site/en/servers.html"), `<td data-n="1" data-of="301">`, "&lt;1%")
	contains(t, p.Read("site/de/servers.html"), "&lt;1\u00a0%")
}
