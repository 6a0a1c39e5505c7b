package main

import (
	"strings"
	"sync/atomic"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

const fernDefinitions = "data/servers/fern.definitions.json"

// jarTool is a list of one tool, with a description of itself and one of its parameter.
func jarTool(description, parameter string) string {
	return `{"tools": [{"name": "get_jar", "title": "Get a jar", "description": "` + description + `", "inputSchema":
		{"type": "object", "required": ["id", "shelf"], "properties": {"shelf": {}, "id": {"type": "string", "description": "` + parameter + `"}}}}]}`
}

func TestARewordedParameterIsPublished(t *testing.T) {
	t.Setenv("ACME_TOKEN", testToken)
	var list atomic.Value
	address := oldServer(t, func(e exchange) { e.result(strings.ReplaceAll(list.Load().(string), "\n", "")) })
	p := sitetest.Fixture(t)
	run := func(parameter string) sitetest.Result {
		list.Store(jarTool("Gets a jar.", parameter))
		return p.Run(importCommand, "fern", "-url", address, "-token-env", "ACME_TOKEN", "-date", "2026-12-01")
	}
	exits(t, run("The jar."), cli.Done, "wrote "+fernDefinitions)
	exits(t, run(`The <b>key\u200b `+testToken+`.`), cli.Done, "New wording for parameter: id")
	exits(t, p.Run(diffCommand, "fern"), cli.Done, "Before: The jar.", "After:  The <b>key⟨U+200B⟩ [hidden].")
	contains(t, p.Read(fernDefinitions), `key\u200b [hidden].`)
	exits(t, run(`The <b>key\u200b `+testToken+`.`), cli.Done, "unchanged")
	clean(t, p)
	exits(t, p.Build(), cli.Done)
	contains(t, p.Read("site/en/changes.html"), "Two lists of", "The <del>jar</del>.", "The <ins>&lt;b&gt;key⟨U&#43;200B⟩ [hidden]</ins>.")
}

func TestWhatIsNoChangeOfDefinition(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, importText(p, "fern", `[{"name": "get_jar", "description": "Gets a jar."}]`), cli.Done)
	exits(t, importText(p, "fern", jarTool("Gets a jar.", "The jar.")), cli.Done, "unchanged", "wrote "+fernDefinitions)
	staysAsItIs(t, p)
	for _, list := range []string{
		"get_jar",
		`[{"name": "get_jar", "description": "Gets a jar."}]`,
		`[{"name": "get_jar", "description": "Gets a jar.", "input_schema": {"required": ["shelf", "id"], "type": "object",
			"properties": {"id": {"description": "The jar.", "type": "string"}, "shelf": {}}}}]`,
	} {
		exits(t, importText(p, "fern", list), cli.Done, "unchanged")
	}
}

func TestOnlyTheVendorsDescriptionsCompare(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, importText(p, "fern", jarTool("Our summary.", "The jar."), "-descriptions", "editor"), cli.Done)
	sitetest.LacksLabel(t, importText(p, "fern", jarTool("Gets a jar.", "The jar."), "-date", "2026-12-02").Stdout, "change.definition")
	exits(t, importText(p, "fern", jarTool("Gets a jar.   ", "The jar."), "-date", "2026-12-03"), cli.Done, "1 reworded")
	exits(t, importText(p, "fern", jarTool(`Gets a jar.\udb40\udc68\udb40\udc69`, "The jar."), "-date", "2026-12-03"), cli.Done, "1 reworded")
	exits(t, p.Run(diffCommand, "fern"), cli.Done, "After:  Gets a jar.␣␣␣", "Gets a jar.⟨U+E00xx: hi⟩")
}

func TestDefinitionsMoveWithTheirList(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, importText(p, "fern", jarTool("Gets a jar.", "The jar.")), cli.Done)
	first := p.Read(fernDefinitions)
	exits(t, importText(p, "fern", jarTool("Gets any jar.", "Its id."), "-date", "2026-12-02", "-snapshot"), cli.Done, "1 reworded")
	second := p.Read("data/snapshots/fern/2026-12-02.definitions.json")
	sitetest.LacksLabel(t, importText(p, "fern", "get_jar\nget_lid", "-date", "2026-12-03", "-snapshot").Stdout, "change.definition")
	exits(t, p.Run(promoteCommand, "fern"), cli.Done)
	fileIs(t, p, fernDefinitions, second)
	fileIs(t, p, "data/snapshots/fern/2026-12-01.definitions.json", first)
	clean(t, p)

	p.Write(fernDefinitions, first)
	warned(t, p, fernDefinitions+" is of another list")
	p.Write(fernDefinitions, strings.Replace(second, `"inputSchema"`, `"inputShema"`, 1))
	stopped(t, p, fernDefinitions+`:1: this is not as import wrote it: json: unknown field "inputShema"`)
	p.Write(fernDefinitions, strings.Replace(second, `"properties":`, `"properties"`, 1))
	stopped(t, p, fernDefinitions+":6: this is not valid JSON")
}

func TestAStoredTitleReachesTheNameRule(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, importText(p, "fern", `[{"name": "oven", "title": "List ovens"}]`), cli.Done, "1 read")
	clean(t, p) // without the title, the rule would be unsure
}

func TestDefinitionsPastTheFileLimitKeepChecksums(t *testing.T) {
	t.Parallel()
	// Indentation makes this schema of 256 KB over 16 MiB in the file.
	schema := `{"enum": ` + strings.Repeat("[", 62) + strings.Repeat("0,", 128_000) + "0" + strings.Repeat("]", 62) + "}"
	p := sitetest.Fixture(t)
	exits(t, importText(p, "fern", `[{"name": "get_jar", "inputSchema": `+schema+"}]"), cli.Done, "wrote "+fernDefinitions)
	contains(t, p.Read(fernDefinitions), "SHA-256")
}
