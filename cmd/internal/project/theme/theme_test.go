package theme

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project/settings"
)

func TestAStaticFileIsOpenedAndNotReadAhead(t *testing.T) {
	project := fstest.MapFS{"static/film.mp4": {Data: []byte("frames")}}
	static := Load(project, settings.Look{}, &diag.List{}).Static
	film := static[slices.IndexFunc(static, func(file File) bool { return file.Name == "film.mp4" })]
	content, err := film.Open()
	if _, isTheFile := content.(fs.File); !isTheFile {
		t.Errorf("got a %T and %v", content, err)
	}
}
