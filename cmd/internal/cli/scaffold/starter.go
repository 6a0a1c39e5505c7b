package scaffold

import (
	"bytes"
	"embed"
	"io/fs"
	"testing/fstest"
)

//go:embed starter
var starter embed.FS

// Starter returns a project with no servers, whose article holds for any. The language must be built in.
func Starter(language string) (fs.FS, error) {
	files, err := fs.Sub(starter, "starter")
	if err != nil {
		return nil, err
	}
	project := fstest.MapFS{"data/servers": {Mode: fs.ModeDir}}
	for _, folder := range []string{"data", "content/" + language} {
		if err := copyFolder(project, files, folder); err != nil {
			return nil, err
		}
	}
	report := project["data/report.toml"]
	report.Data = bytes.Replace(report.Data, []byte(`["en"]`), []byte(`["`+language+`"]`), 1)
	return project, nil
}
