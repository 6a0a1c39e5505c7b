package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestDocumentedWorkflowsPassActionlint(t *testing.T) {
	sitetest.Slow(t)
	t.Parallel()
	if _, err := exec.LookPath("actionlint"); err != nil {
		sitetest.Skip(t, "actionlint is not installed")
	}
	block := regexp.MustCompile("(?s)```yaml\r?\n(.*?)```")
	for _, name := range []string{"publishing.md", "acting.md"} {
		page, err := os.ReadFile("../../docs/" + name)
		workflows := block.FindAllStringSubmatch(string(page), -1)
		if len(workflows) == 0 {
			t.Fatalf("%s has no workflow: %v", name, err)
		}
		for _, workflow := range workflows {
			lint := exec.CommandContext(t.Context(), "actionlint", "-")
			lint.Stdin = strings.NewReader(workflow[1])
			if out, err := lint.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", name, err, out)
			}
		}
	}
}
