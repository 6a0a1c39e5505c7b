package main

import (
	"fmt"
	"testing"
)

func TestALongListOfNamesIsShortenedUnlessAskedFor(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	var tools []string
	for i := range 25 {
		tools = append(tools, tool(fmt.Sprintf("create_%02d", i), "readOnlyHint = true"))
	}
	p.Write("data/servers/fern.toml", hintedList("2026-03-10", tools...))
	const name = "fern.disputed.read.names"
	listing := listedFigures(p, "fern.disputed.")
	contains(t, listing, "create_08, create_09 and 15 more\n")
	lacks(t, listing, "create_24")
	contains(t, listedFigures(p, name), "create_23, create_24\n")
	contains(t, figuresOf(t, p)[name], "create_23, create_24")
}
