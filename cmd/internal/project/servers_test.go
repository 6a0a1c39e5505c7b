package project_test

import (
	"os"
	"slices"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/sitetest"
)

func TestLoadServersReadsOnlyThoseNamed(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.AddWatched(2, 2)
	p.Write("data/snapshots/watched-1/2026-10-28.toml", "not TOML")
	for id, isBroken := range map[string]bool{"watched-0": false, "watched-1": true} {
		var diags diag.List
		servers, all := project.LoadServers(os.DirFS(p.Root), []string{id}, &diags)
		if diags.Failed() != isBroken || (len(servers) == 0) != isBroken || !slices.Contains(all, "watched-1") {
			t.Errorf("%s: %d servers of %v, with the faults %v", id, len(servers), all, diags.Sorted())
		}
	}
}
