package browsertest

import (
	"testing"

	"toolcount/cmd/internal/sitetest"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestExplorerRoundsNoShareToNoneOrAll(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	project.Write("data/servers/oak.toml", "counted = false\n"+tallytest.Unlisted("Oak", 300, 1))
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	for class, want := range map[string]string{"write": "<1% of 301", "read": ">99% of 301"} {
		tab.Open(root + "en/tools.html?server=oak&class=" + class)
		Expect(tab, text(shareOfResult), want)
	}
}
