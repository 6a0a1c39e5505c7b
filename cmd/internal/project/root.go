package project

import (
	"cmp"
	"fmt"
	"io/fs"

	"toolcount/cmd/internal/textfile"
)

// Open returns the files of the project in a folder, and none outside it. The empty name is the working directory.
func Open(root string) (fs.FS, error) {
	root = cmp.Or(root, ".")
	fsys := textfile.Confined(root)
	if !Exists(fsys) {
		return nil, fmt.Errorf(`%s: there is no project here, since it has no data folder; name one with -root, or make one with "toolcount init"`, root)
	}
	return fsys, nil
}
