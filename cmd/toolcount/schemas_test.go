package main

import (
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func TestOutputSchemasCompareOnceRecorded(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	run := func(jar, lid string) sitetest.Result {
		return importText(p, "fern", `[{"name": "get_jar", "inputSchema": {}`+jar+`}, {"name": "get_lid", "inputSchema": {}`+lid+`}]`, "-fail-on", "definition")
	}
	output := func(size string) string { return `, "outputSchema": {"properties": {"size": ` + size + `}}` }
	exits(t, run("", ""), cli.Done)
	exits(t, run(output(`{"enum": [1, 2]}`), ""), cli.Done, "unchanged", "wrote "+fernDefinitions)
	recorded := p.Read(fernDefinitions)
	exits(t, run(output(`{"enum": [2, 1]}`), ""), cli.Done, "unchanged")
	exits(t, run("", ""), cli.Done, "unchanged")
	fileIs(t, p, fernDefinitions, recorded)
	exits(t, run(output(`{"enum": [1, 3]}`), ""), cli.Changed, "get_jar")
	exits(t, run(output(`{"enum": [1, 3]}`), output("{}")), cli.Changed, "get_lid")
	exits(t, p.Build(), cli.Done)
	contains(t, readable(p.Read("site/en/changes.html")), "New type or rules for the output size", "Added to the output")
}
