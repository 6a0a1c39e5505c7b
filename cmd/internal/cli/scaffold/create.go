package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/textfile"
)

// Create writes a project into a folder, which may hold other things but no part of a project.
func Create(dir string, project fs.FS) error {
	present := textfile.List(os.DirFS(dir), ".", &diag.List{})
	for _, folder := range []string{"data", "content"} {
		if name, taken := present.Take(folder); taken {
			return fmt.Errorf("%s: this exists already, and init overwrites nothing; choose another folder", filepath.Join(dir, name))
		}
	}
	if err := os.CopyFS(dir, project); err != nil {
		return fmt.Errorf("cannot make the project: %w", err)
	}
	ignore := filepath.Join(dir, ".gitignore")
	if _, err := os.Lstat(ignore); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.WriteFile(ignore, []byte("/site/\n/.site.toolcount-*\n"), 0o666)
}
