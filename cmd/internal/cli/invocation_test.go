package cli

import (
	"flag"
	"testing"
)

func TestPasteableNamesTheUsersProgramAndProject(t *testing.T) {
	before := invocation
	t.Cleanup(func() { invocation = before })
	SetProgram(GoRun)
	invocation.flags = flag.NewFlagSet("", flag.ContinueOnError)
	root := RootFlag(invocation.flags)
	for _, c := range []struct{ root, message, want string }{
		{"", `run "toolcount translations -accept de"`, `run "go run ./cmd/toolcount translations -accept de"`},
		{"our report", "toolcount labels", "go run ./cmd/toolcount labels -root 'our report'"},
		{"report", "toolcount init", "go run ./cmd/toolcount init"},
		{"report", "toolcount did not write this", "toolcount did not write this"},
	} {
		*root = c.root
		if got := Pasteable(c.message); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
