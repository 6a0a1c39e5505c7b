package main

import (
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
)

var rule = verbs.Load(nil, "", new(diag.List))

func TestScore(t *testing.T) {
	servers, err := readServers(strings.NewReader(`
{"server": "acme", "name": "get_jar", "readOnlyHint": true}
{"server": "acme", "name": "add_jar", "readOnlyHint": false}
{"server": "acme", "name": "jar", "description": null, "readOnlyHint": false}
{"server": "acme", "name": "get_lid", "description": "Gets a lid", "readOnlyHint": false}
`), "tools.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	got := scoreServers(rule, servers, 0)
	const want = `servers: 1
right                 75.0%  3 of 4
writes called reads   33.3%  1 of 3
unsure                25.0%  1 of 4
reads allowed        100.0%  1 of 1
writes allowed        33.3%  1 of 3
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if !slices.Equal(got.misses, []string{`acme get_lid: labelled write, and allowed; "get" in the name; "Gets a lid"`}) {
		t.Errorf("misses are %q", got.misses)
	}
}

func TestHalvesAreFixed(t *testing.T) {
	// The SHA-256 of "a" starts with the even byte ca, and that of "e" with the odd 3f.
	tool := labelledTool{Name: "get_jar", ReadOnlyHint: new(bool)}
	servers := map[string][]labelledTool{"a": {tool}, "e": {tool, tool}}
	for half, want := range []int{3, 1, 2} {
		if got := scoreServers(rule, servers, half).tools; got != want {
			t.Errorf("half %d has %d tools, want %d", half, got, want)
		}
	}
}

func TestUnlabelledToolIsRefused(t *testing.T) {
	_, err := readServers(strings.NewReader("\n"+`{"name": "get_jar"}`), "tools.jsonl")
	if err == nil || !strings.HasPrefix(err.Error(), "tools.jsonl:2: this is not a labelled tool") {
		t.Errorf("got %v", err)
	}
}
