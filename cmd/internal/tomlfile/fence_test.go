package tomlfile

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
)

func TestAMarkdownFenceIsNamed(t *testing.T) {
	t.Parallel()
	var diags diag.List
	Parse("a.toml", "```toml\nname = \"A\"\n```\n", &diags)
	if all := diags.Sorted(); len(all) != 1 || !strings.Contains(all[0].Message, "remove the lines of ```") {
		t.Errorf("got %v", all)
	}
}
