package main

import (
	"strings"
	"testing"
)

func TestTheSummaryNamesWhatWhenDropsAndBringsBack(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Append("data/claims.toml", "forty = 'total.tools == 40'\nnever = 'total.tools < 0'\n")
	p.Write("content/en/more.md", `+++
title = "{{when forty}}Secret title"
description = "{{when forty}}Secret summary"
+++
{{when forty}}Secret {{total.tools}} words.

{{when never}}Secret draft.

## {{when forty}}Secret heading {#part}

Secret text.
`)
	lacks(t, p.Build().Stdout, "{{when")

	// A site from an earlier release has no record of what was hidden.
	p.Remove("site/.toolcount-hidden")
	lacks(t, p.Build().Stdout, "{{when")

	inventory := p.Read("data/servers/birch.toml")
	p.Append("data/servers/birch.toml", tool("get_goal"))
	said := p.Build().Stdout
	contains(t, said, `content/en/more.md:2: {{when forty}} dropped the title "Secret title"`, "dropped the description",
		`content/en/more.md:5: {{when forty}} dropped the paragraph "Secret … words."`, `dropped the section "Secret heading"`)
	lacks(t, said, "never")
	for _, text := range p.Files("site") {
		lacks(t, text, "Secret title", "Secret summary", "Secret draft", "Secret heading")
	}
	lacks(t, p.Read("site/.toolcount-hidden"), "Secret", "forty")

	p.Replace("content/en/more.md", "{{when never}}Secret draft.", "New.\n\n{{when never}}Reworded.")
	lacks(t, p.Build().Stdout, "{{when")

	p.Write("data/servers/birch.toml", inventory)
	if said := p.Build().Stdout; strings.Count(said, "{{when forty}} brought back the") != 4 {
		t.Errorf("want four passages back:\n%s", said)
	}
}
