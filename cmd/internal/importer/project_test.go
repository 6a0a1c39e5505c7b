package importer

import (
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/toollist"
)

// watchedFS notes each file and folder that is opened.
type watchedFS struct {
	files  fs.FS
	mu     sync.Mutex
	opened []string
}

func (w *watchedFS) Open(name string) (fs.File, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.opened = append(w.opened, name)
	return w.files.Open(name)
}

func TestAPlanReadsOnlyItsOwnServer(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{}
	for _, id := range []string{"pantry", "shed"} {
		for path, day := range map[string]string{"servers/" + id: "2026-02-01", "snapshots/" + id + "/2026-01-01": "2026-01-01"} {
			text := "name = \"A\"\nmethod = \"verbs\"\ncounted = true\nchecked = " + day + "\n[[sources]]\ntitle = \"List\"\n[[tools]]\nname = \"get_a\"\n"
			files["data/"+path+".toml"] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	var diags diag.List
	fsys := &watchedFS{files: files}
	project := Open(fsys, verbs.Load(fsys, "", &diags))
	for _, name := range fsys.opened {
		if strings.HasPrefix(name, "data/snapshots/") {
			t.Errorf("opened %s before any plan", name)
		}
	}
	fsys.opened = nil
	day, _ := civil.Parse("2026-03-01")
	list := toollist.ParseServer("list", strings.NewReader("get_a\nadd_a\n"), toollist.Options{}, &diags)
	if _, err := project.prepare(Request{ID: "pantry", List: list, SourceTitle: "List", Date: day}, &diags); err != nil || len(fsys.opened) == 0 {
		t.Fatal(err, diags.Sorted())
	}
	for _, name := range fsys.opened {
		if !strings.Contains(name, "pantry") {
			t.Errorf("opened %s", name)
		}
	}
}
