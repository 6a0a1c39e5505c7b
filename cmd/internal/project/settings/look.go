package settings

import (
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project/palette"
	"toolcount/cmd/internal/tomlfile"
)

// Look is what a project sets of its appearance.
type Look struct {
	Colours *palette.Palette
	// Logo and DarkLogo are files in static/.
	Logo, DarkLogo File
	// CardFonts are files in the project, by language.
	CardFonts map[string]File
}

// File is the name of a file, with the line that gives it. The name is empty if none is set.
type File struct {
	Name string
	Pos  diag.Pos
}

func readLook(file *tomlfile.Table, languages []string, diags *diag.List) Look {
	colours := "colours"
	if file.Has("colors") && file.Has(colours) {
		file.Errorf("colors", "[colors] and [colours] are one table; use one spelling throughout")
	} else if file.Has("colors") {
		colours = "colors"
	}
	look := Look{
		Colours: palette.Read(file.Table(colours), diags),
		Logo:    readFile(file, "logo"), DarkLogo: readFile(file, "logo_dark"),
		CardFonts: readCardFonts(file, languages),
	}
	if look.DarkLogo.Name != "" && look.Logo.Name == "" {
		file.Errorf("logo_dark", `"logo_dark" stands in for "logo" in dark mode; set "logo" too`)
	}
	return look
}

func readFile(table *tomlfile.Table, key string) File {
	name := strings.ReplaceAll(table.String(key), `\`, "/")
	if name != "" && !strings.Contains(name, "://") {
		name = path.Clean(name)
	}
	return File{name, table.Pos(key)}
}

// readCardFonts takes one file for all languages, or a table with a file for each of some.
func readCardFonts(file *tomlfile.Table, languages []string) map[string]File {
	const key = "card_font"
	fonts := map[string]File{}
	if !file.IsTable(key) {
		for _, code := range languages {
			fonts[code] = readFile(file, key)
		}
		return fonts
	}
	table := file.Table(key)
	for _, name := range table.Names() {
		switch code := readLanguage(table, name, name); {
		case slices.Contains(languages, code):
			fonts[code] = readFile(table, name)
		case code != "":
			table.Errorf(name, `the report has no language %q; add it to "languages", or remove this line`, code)
		}
	}
	return fonts
}
