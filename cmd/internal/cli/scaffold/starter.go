package scaffold

import (
	"embed"
	"io/fs"
	"testing/fstest"
)

//go:embed starter
var starter embed.FS

// Starter gives a project with no servers, whose article holds for any.
func Starter() (fs.FS, error) {
	files, err := fs.Sub(starter, "starter")
	if err != nil {
		return nil, err
	}
	project := fstest.MapFS{"data/servers": {Mode: fs.ModeDir}}
	return project, copyFolder(project, files, ".")
}
