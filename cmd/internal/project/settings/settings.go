// Package settings takes data/report.toml and returns what holds for the report
// as a whole: its languages, its address, its look and who stands behind it.
package settings

import (
	"fmt"
	"io/fs"
	"net/mail"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project/palette"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/tomlfile"
)

// Settings is the report's file. What an editor has not set is empty.
type Settings struct {
	// Languages are BCP 47 codes. The first is the source of the others.
	Languages    []string
	LanguagesPos diag.Pos
	// DataLanguage is the language of descriptions, reasons and sources.
	DataLanguage string
	BaseURL      string // ends in a slash
	Publisher    string
	Contact      Contact
	Licence      string
	LicenceURL   string
	// Facts are texts and dates that the pages quote, so that no translation types them again.
	Facts    map[string]any
	Original *Original
	Look
}

// Contact is how readers reach the publisher. Href is empty for a postal address or the like.
type Contact struct{ Text, Href string }

// Original is the published count that the article starts from.
type Original struct {
	Title       string
	Language    string // of the title, if it is given
	Date        civil.Date
	DatePos     diag.Pos
	Tools, Read int
	// Facts are other numbers that it states.
	Facts map[string]int
	// Servers are its parts by id, if the editor has recorded them.
	Servers map[string]*Part
}

// Write is the number of tools that did not only read.
func (o *Original) Write() int { return o.Tools - o.Read }

// Part is one server's counts within the original count.
type Part struct {
	Tools, Read int
	Inferred    bool
}

// Write is the number of tools that did not only read.
func (p *Part) Write() int { return p.Tools - p.Read }

// Load reads the file. What has an error is left empty.
func Load(fsys fs.FS, path string, diags *diag.List) *Settings {
	file, ok := tomlfile.Read(fsys, path, diags)
	if !ok {
		return &Settings{Look: Look{Colours: palette.Builtin()}}
	}
	file.Expect("languages", "data_language", "base_url", "publisher", "contact", "licence", "licence_url", "facts",
		"original", "logo", "logo_dark", "colours", "colors", "card_font")
	s := &Settings{
		Languages:    readLanguages(file),
		LanguagesPos: file.Pos("languages"),
		DataLanguage: "en",
		Publisher:    file.String("publisher"),
		Contact:      readContact(file.String("contact")),
		Licence:      file.String("licence"),
		LicenceURL:   file.URL("licence_url"),
	}
	if code := file.String("data_language"); code != "" {
		s.DataLanguage = readLanguage(file, "data_language", code)
	}
	var err error
	if s.BaseURL, err = CleanBaseURL(file.String("base_url")); err != nil {
		file.Errorf("base_url", "%v", err)
	}
	s.Look = readLook(file, s.Languages, diags)
	s.Facts = readFacts(file.Table("facts"))
	if file.Has("original") {
		s.Original = readOriginal(file.Table("original"))
	}
	return s
}

// CleanBaseURL checks the site's address and makes it end in a slash. It may be empty.
func CleanBaseURL(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	if !spelling.IsWebAddress(text) || strings.ContainsAny(text, "?# ") {
		return "", fmt.Errorf("%q is not the http(s) address of a folder; write one such as https://example.org/report/",
			diag.Excerpt(text))
	}
	return strings.TrimRight(text, "/") + "/", nil
}

func readLanguages(file *tomlfile.Table) []string {
	typed := file.Strings("languages")
	if len(typed) == 0 && (file.IsList("languages") || !file.Has("languages")) {
		file.Errorf("languages", `the report has no language; write languages = ["en"], with the source language first`)
	}
	var codes []string
	for _, text := range typed {
		switch code := readLanguage(file, "languages", text); {
		case slices.Contains(codes, code):
			file.Errorf("languages", "the language %q is listed twice; remove one", code)
		case code != "":
			codes = append(codes, code)
		}
	}
	return codes
}

func readLanguage(file *tomlfile.Table, key, text string) string {
	tag, err := language.Raw.Parse(text)
	if err != nil || tag == language.Und {
		file.Errorf(key, `%q is not a language code; write one such as "en" or "pt-BR"`, diag.Excerpt(text))
		return ""
	}
	return tag.String()
}

func readContact(text string) Contact {
	if spelling.IsWebAddress(text) {
		return Contact{text, text}
	}
	if address, err := mail.ParseAddress(strings.TrimPrefix(text, "mailto:")); err == nil {
		return Contact{address.Address, "mailto:" + address.Address}
	}
	return Contact{Text: text}
}

func readFacts(table *tomlfile.Table) map[string]any {
	facts := map[string]any{}
	for _, name := range table.Names() {
		table.Require(name, `"1.2.0"`)
		if strings.HasSuffix(name, "_date") {
			facts[name] = table.PastDate(name)
		} else {
			facts[name] = table.String(name)
		}
	}
	return facts
}

func readOriginal(table *tomlfile.Table) *Original {
	table.Expect("title", "language", "date", "tools", "read", "facts", "servers")
	table.Require("date", "2026-10-28")
	tools, read := readCounts(table)
	original := &Original{
		Title: table.String("title"), Date: table.PastDate("date"), DatePos: table.Pos("date"),
		Tools: tools, Read: read, Facts: inventory.ParseFacts(table.Table("facts")),
	}
	if code := table.String("language"); code != "" {
		original.Language = readLanguage(table, "language", code)
	}
	original.Servers = readParts(table, original)
	return original
}

func readCounts(table *tomlfile.Table) (tools, read int) {
	table.Require("tools", "100")
	table.Require("read", "50")
	tools, hasTools := table.Int("tools")
	read, _ = table.Int("read")
	switch {
	case !hasTools:
	case tools < 1:
		table.Errorf("tools", `"tools" is %d, but a count has at least one tool; correct it`, tools)
	case read < 0 || read > tools:
		table.Errorf("read", `"read" is %d, but there are %d tools; correct one of the counts`, read, tools)
	}
	return tools, read
}

// readParts refuses parts that do not add up, since readers are shown them as the reason for a new total.
func readParts(table *tomlfile.Table, original *Original) map[string]*Part {
	servers, parts := table.Table("servers"), map[string]*Part{}
	var sum Part
	for _, id := range servers.Names() {
		entry, part := servers.Table(id), &Part{}
		entry.Expect("tools", "read", "inferred")
		part.Tools, part.Read = readCounts(entry)
		part.Inferred, _ = entry.Bool("inferred")
		for key, count := range map[string]int{"tools": part.Tools, "read": part.Read} {
			if fact, isStated := original.Facts[id+"_"+key]; isStated && fact != count {
				servers.Errorf(id, "%q is %d here, but the fact %s_%[1]s is %[4]d; correct one of them", key, count, id, fact)
			}
		}
		parts[id] = part
		sum.Tools += part.Tools
		sum.Read += part.Read
	}
	if len(parts) > 0 && (sum.Tools != original.Tools || sum.Read != original.Read) {
		table.Errorf("servers",
			"these servers have %d tools, of which %d read, but the original count has %d and %d; correct one of the counts",
			sum.Tools, sum.Read, original.Tools, original.Read)
	}
	return parts
}

// Look is what a project sets of its appearance.
type Look struct {
	Colours *palette.Palette
	// Logo and DarkLogo are files in static/.
	Logo, DarkLogo File
	// CardFonts are files in the project, by language.
	CardFonts map[string]File
}

// File is the name of a file, with the line that sets it. The name is empty if none is set.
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
