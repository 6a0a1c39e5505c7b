package scaffold

import (
	"embed"
	"io/fs"
	"testing/fstest"

	"toolcount"
)

//go:embed starter
var starter embed.FS

// Starter gives a project with no servers, whose article holds for any. Its labels are the shipped report's.
func Starter() (fs.FS, error) {
	labels, err := toolcount.Report.ReadFile("content/en/strings.toml")
	if err != nil {
		return nil, err
	}
	files, err := fs.Sub(starter, "starter")
	if err != nil {
		return nil, err
	}
	project := fstest.MapFS{"content/en/strings.toml": {Data: labels}, "data/servers": {Mode: fs.ModeDir}}
	return project, copyFolder(project, files, ".")
}
