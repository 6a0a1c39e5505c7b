package main

import (
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/support/diag"
)

var rule = verbs.Load(nil, "", new(diag.List))

func TestScore(t *testing.T) {
	got, err := scoreTools(rule, strings.NewReader(`
{"server": "acme", "name": "get_jar", "readOnlyHint": true}
{"server": "acme", "name": "add_jar", "readOnlyHint": false}
{"server": "acme", "name": "jar", "description": null, "readOnlyHint": false}
{"server": "acme", "name": "get_lid", "description": "Gets a lid", "readOnlyHint": false}
`), "tools.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	const want = `right                 75.0%  3 of 4
writes called reads   33.3%  1 of 3
unsure                25.0%  1 of 4
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if !slices.Equal(got.misses, []string{`acme get_lid: labelled write; "get" in the name; "Gets a lid"`}) {
		t.Errorf("misses are %q", got.misses)
	}
}

func TestUnlabelledToolIsRefused(t *testing.T) {
	_, err := scoreTools(rule, strings.NewReader("\n"+`{"name": "get_jar"}`), "tools.jsonl")
	if err == nil || !strings.HasPrefix(err.Error(), "tools.jsonl:2: this is not a labelled tool") {
		t.Errorf("got %v", err)
	}
}
