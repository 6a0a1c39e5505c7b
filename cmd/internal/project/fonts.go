package project

import (
	"errors"
	"io/fs"
	"strings"

	"toolcount/cmd/internal/card"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/textfile"
)

// readCardFonts returns the fonts by language. It reads each file once, since one for Chinese has many megabytes.
func readCardFonts(fsys fs.FS, named map[string]settings.File, diags *diag.List) map[string]*card.Font {
	fonts, files := map[string]*card.Font{}, map[string][]byte{}
	for code, file := range named {
		if file.Name == "" {
			continue
		}
		if !fs.ValidPath(file.Name) || strings.Contains(file.Name, ":") {
			diags.Errorf(file.Pos, `%q is outside the project; copy the font into it, and write a path such as "fonts/card.otf"`,
				diag.Excerpt(file.Name))
			continue
		}
		var err error
		if files[file.Name] == nil {
			files[file.Name], err = fs.ReadFile(fsys, file.Name)
		}
		if errors.Is(err, textfile.ErrLinkLeaves) {
			textfile.Unreadable(file.Name, err, diags)
		} else if err != nil {
			diags.Errorf(file.Pos,
				`cannot read the font %q: %v; give its path from the project's folder, such as "fonts/card.otf"`,
				diag.Excerpt(file.Name), errors.Unwrap(err))
		} else if fonts[code], err = card.ParseFont(files[file.Name], code); err != nil {
			diags.Errorf(file.Pos, "%s is not a font that can be used (%v); name a TTF, OTF or TTC file, not WOFF",
				file.Name, err)
		}
	}
	return fonts
}
