package importer

import (
	"os"
	"strings"
	"testing"
)

// The inventory is missing here, since a lack of permission would not stop the superuser.
func TestWriteTakesTheSnapshotBackIfTheInventoryFails(t *testing.T) {
	root := t.TempDir()
	plan := Plan{Files: []*File{
		{Path: "data/snapshots/acme/2026-10-28.toml", isNew: true},
		{Path: "data/servers/acme.toml"},
	}}
	if err := plan.Write(root); err == nil || !strings.HasPrefix(err.Error(), "data/servers/acme.toml: cannot write this") {
		t.Errorf("got %v", err)
	}
	if left, err := os.ReadDir(root); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}
