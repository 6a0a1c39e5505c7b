// Package theme takes the built-in templates and static files and a project's
// own, and returns one set in which the project's win, file by file. It
// also finds the logo that report.toml names.
package theme

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project/palette"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/textfile"
	"toolcount/static"
	"toolcount/templates"
)

// Theme is the look of the site.
type Theme struct {
	// Templates are in the order in which they are parsed: the built-in ones, the
	// project's copies of those, and its other files, each by name.
	Templates []Template
	Static    []File
	// Logo and DarkLogo are nil unless they are set.
	Logo, DarkLogo *Logo
}

// Template is the text of one file in templates/.
type Template struct {
	Name, Path, Text string
	// Own is set for a project's file.
	Own bool
}

// OwnTemplates returns the paths of the project's template files.
func (t *Theme) OwnTemplates() []string {
	var paths []string
	for _, file := range t.Templates {
		if file.Own {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// NameOwnTemplates returns the end of a message whose cause may be in one of the project's templates, if it has any.
func (t *Theme) NameOwnTemplates() string {
	if own := t.OwnTemplates(); own != nil {
		return "; check the project's own templates: " + strings.Join(own, ", ")
	}
	return ""
}

// File is one file in static/, named as it is in the site.
type File struct {
	Name, Path string
	// fsys has the file under the name source.
	fsys    fs.FS
	source  string
	colours *palette.Palette
	// parts make up a script that has no source of its own.
	parts []File
}

// Read returns the file's bytes as they are published: the stylesheet and the icon take the project's colours.
func (f File) Read() ([]byte, error) {
	if f.parts != nil {
		return joinScripts(f.parts)
	}
	data, err := fs.ReadFile(f.fsys, f.source)
	switch f.Name {
	case palette.Stylesheet:
		data = append(data, f.colours.CSS()...)
	case icon:
		data = []byte(f.colours.Light.Resolve(string(data)))
	}
	return data, err
}

// Open returns the bytes of Read as a stream, so that a film need not fit in memory.
func (f File) Open() (io.ReadCloser, error) {
	if f.parts != nil || f.Name == palette.Stylesheet || f.Name == icon {
		data, err := f.Read()
		return io.NopCloser(bytes.NewReader(data)), err
	}
	// Opening a named pipe would wait for ever.
	if info, err := fs.Stat(f.fsys, f.source); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is a link to a folder, a pipe or a device")
	}
	return f.fsys.Open(f.source)
}

const icon = "icon.svg"

// hostingFiles begin with a dot, and are published all the same.
var hostingFiles = []string{".nojekyll", ".htaccess", ".well-known"}

// IsSkipped reports whether a file or folder of this name is no part of a project.
func IsSkipped(name string) bool {
	return textfile.IsJunkFile(name) && !slices.Contains(hostingFiles, name)
}

// Load lays a project's files over the built-in ones.
func Load(project fs.FS, look settings.Look, diags *diag.List) *Theme {
	t := &Theme{Static: staticFiles(project, diags)}
	for i := range t.Static {
		t.Static[i].colours = look.Colours
	}
	t.Logo, t.DarkLogo = findLogo(look.Logo, t.Static, diags), findLogo(look.DarkLogo, t.Static, diags)
	builtin, own := readTemplates(templates.Files, ".", diags), readTemplates(project, "templates", diags)
	// An unchanged copy overrides nothing, and so need not be parsed.
	own = slices.DeleteFunc(own, func(file Template) bool { return slices.Contains(builtin, file) })
	var copies, others []Template
	for _, file := range own {
		file.Own = true
		if slices.ContainsFunc(builtin, func(other Template) bool { return other.Name == file.Name }) {
			copies = append(copies, file)
		} else {
			others = append(others, file)
		}
	}
	t.Templates = slices.Concat(builtin, copies, others)
	return t
}

func readTemplates(fsys fs.FS, dir string, diags *diag.List) []Template {
	var found []Template
	for _, file := range list(fsys, dir, "templates", diags) {
		name := strings.ToLower(file.Name)
		if !slices.Contains([]string{".html", ".svg", ".js"}, path.Ext(name)) {
			continue
		}
		if text, ok := textfile.Read(fsys, file.source, diags); ok {
			found = append(found, Template{Name: name, Path: file.Path, Text: text})
		}
	}
	return found
}

func staticFiles(project fs.FS, diags *diag.List) []File {
	own := list(project, "static", "static", diags)
	kept := slices.DeleteFunc(list(static.Files, ".", "static", diags), func(file File) bool {
		return slices.ContainsFunc(own, func(other File) bool { return other.Name == file.Name })
	})
	return joinExplorer(append(kept, own...))
}

// list returns the files below dir, with the paths that they would have in the project's folder.
func list(fsys fs.FS, dir, folder string, diags *diag.List) []File {
	var files []File
	// The walk never fails, since each error becomes a diagnostic.
	_ = fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist), name == dir && err == nil, name == folder+"/embed.go":
		case err != nil:
			textfile.Unreadable(name, err, diags)
		case IsSkipped(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			inner := strings.TrimPrefix(name, dir+"/")
			files = append(files, File{Name: inner, Path: path.Join(folder, inner), fsys: fsys, source: name})
		}
		return nil
	})
	return files
}

// The explorer's script is published as one file, because a page on disk may not load modules.
const (
	explorerScript = "js/explorer.js"
	explorerFolder = "js/explorer/"
	searchScript   = "js/search.js" // the page of servers loads it too
)

// explorerParts share one scope, and run in this order.
var explorerParts = []string{"page.js", "tools.js", "matching.js", "count.js", "rows.js", "print.js", "address.js"}

// joinExplorer puts the script in the place of its parts, unless the project has the whole script.
func joinExplorer(files []File) []File {
	script := File{Name: explorerScript, Path: "static/" + explorerFolder}
	search := slices.IndexFunc(files, func(file File) bool { return file.Name == searchScript })
	script.parts = append(script.parts, files[search])
	for _, name := range explorerParts {
		i := slices.IndexFunc(files, func(file File) bool { return file.Name == explorerFolder+name })
		script.parts = append(script.parts, files[i])
		files = slices.Delete(files, i, i+1)
	}
	if slices.ContainsFunc(files, func(file File) bool { return file.Name == explorerScript }) {
		return files
	}
	return append(files, script)
}

func joinScripts(parts []File) ([]byte, error) {
	script := []byte("(() => {\n")
	for _, part := range parts {
		text, err := part.Read()
		if err != nil {
			return nil, err
		}
		script = append(append(script, text...), '\n')
	}
	return append(script, "})();\n"...), nil
}
