package importer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

func TestEditTouchesOnlyTheKeysThatDiffer(t *testing.T) {
	t.Parallel()
	const text = `name = 'Acme' # ours
method = "verbs"
checked = 2025-01-01

# Looks harmless.
[[tools]]
name = 'get_a'

[[tools]]
name = 'get_b' # keep
`
	root := t.TempDir()
	path := filepath.Join(root, "data/servers/acme.toml")
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	var diags diag.List
	p := Open(os.DirFS(root), nil)
	stored := p.Load("acme", &diags).List
	changed := *stored
	if file, err := p.Edit(stored, &changed); file != nil || err != nil {
		t.Fatalf("with no change: %v, %v", file, err)
	}

	changed.Name = "Acme Cloud"
	changed.Tools = slices.Clone(stored.Tools)
	changed.Tools[0].Override = inventory.Read
	if _, err := p.Edit(stored, &changed); err == nil || !strings.Contains(err.Error(), "no reason") {
		t.Errorf("with no reason: %v", err)
	}

	changed.Tools[0].Reason = "Logs."
	file, err := p.Edit(stored, &changed)
	if err != nil {
		t.Fatal(err)
	}
	if err := (Disk{Root: root}).Write(&Plan{Files: []*File{file}})[0]; err != nil {
		t.Fatal(err)
	}
	want := strings.NewReplacer(
		"'Acme'", `"Acme Cloud"`,
		"'get_a'\n", "'get_a'\naccess      = \"read\"\nreason      = \"Logs.\"\n",
	).Replace(text)
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
