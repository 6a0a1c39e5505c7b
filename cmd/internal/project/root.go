package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
)

// Open gives the files of the project in a folder. The empty name is the working directory.
func Open(root string) (fs.FS, error) {
	root = cmp.Or(root, ".")
	fsys := os.DirFS(root)
	if !Exists(fsys) {
		return nil, fmt.Errorf(`%s: there is no project here, since it has no data folder; name one with -root, or make one with "toolcount init"`, root)
	}
	return fsys, nil
}
