package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
)

// SourceFolders are the folders of a project that a build reads.
var SourceFolders = []string{"data", "content", "templates", "static"}

// Folder is a listing in which letter case does not matter. A reader takes the
// entries that it knows, and WarnOfRest then names those that nobody took.
type Folder struct {
	Path    string
	fsys    fs.FS
	diags   *diag.List
	untaken map[string]string // lower-case name -> name on disk
}

// Entry is a file or folder that was taken from a Folder.
type Entry struct {
	Stem string // the name in lower case, without its extension
	Path string
}

// List reads a folder. One that does not exist is empty.
func List(fsys fs.FS, dir string, diags *diag.List) *Folder {
	folder := &Folder{Path: dir, fsys: fsys, diags: diags, untaken: map[string]string{}}
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		Unreadable(dir, err, diags)
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if IsJunkFile(name) {
			continue
		}
		if other, taken := folder.untaken[name]; taken {
			diags.Errorf(diag.File(path.Join(dir, entry.Name())),
				"this name and %q differ only in letter case; remove or rename one", other)
			continue
		}
		folder.untaken[name] = entry.Name()
	}
	return folder
}

// IsJunkFile reports whether a file is hidden, or is the temporary file of a text editor or file manager.
func IsJunkFile(name string) bool {
	name = strings.ToLower(name)
	return strings.IndexAny(name, ".#~") == 0 || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{".swp", ".swo", ".bak", ".orig", ".tmp"}, path.Ext(name)) ||
		slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx"}, name)
}

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// IsWindowsDevice reports whether Windows reserves a name, so that no file or folder can have it there.
func IsWindowsDevice(name string) bool { return windowsDevice.MatchString(name) }

// IsReadme reports whether a file is for those who browse the project, and so neither read nor warned of.
// A server may be named so too.
func IsReadme(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "readme") && !strings.Contains(name, ".toml")
}

// Take returns the path of the named entry, and whether it exists.
func (f *Folder) Take(name string) (string, bool) {
	onDisk, found := f.untaken[strings.ToLower(name)]
	if !found {
		return path.Join(f.Path, name), false
	}
	delete(f.untaken, strings.ToLower(name))
	return path.Join(f.Path, onDisk), true
}

// Folder takes and lists the named folder.
func (f *Folder) Folder(name string) *Folder {
	dir, _ := f.Take(name)
	return List(f.fsys, dir, f.diags)
}

// TakeAll takes every entry with the extension, in the order of their stems.
// The empty extension takes folders.
func (f *Folder) TakeAll(extension string) []Entry {
	var entries []Entry
	for name, onDisk := range f.untaken {
		full := path.Join(f.Path, onDisk)
		if extension == "" && f.isFolder(full) || extension != "" && strings.HasSuffix(name, extension) {
			entries = append(entries, Entry{Stem: strings.TrimSuffix(name, extension), Path: full})
			delete(f.untaken, name)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Stem, b.Stem) })
	return entries
}

func (f *Folder) isFolder(name string) bool {
	info, err := fs.Stat(f.fsys, name)
	if errors.Is(err, ErrLinkLeaves) {
		Unreadable(name, err, f.diags)
	}
	return err == nil && info.IsDir()
}

// WarnOfRest warns of each entry that was not taken, since its author may
// believe that it counts. The fix says what belongs in the folder.
func (f *Folder) WarnOfRest(fix string) {
	for name, onDisk := range f.untaken {
		if name != "embed.go" && !IsReadme(name) {
			f.diags.Warnf(diag.File(path.Join(f.Path, onDisk)), "this is not read; %s", fix)
		}
	}
}

// ErrLinkLeaves is the error for a symbolic link that a Confined folder does not follow.
var ErrLinkLeaves = errors.New("a link here is absolute or leads out of the project, and might publish a private file")

// Confined is a folder on disk whose symbolic links cannot lead out of it. It keeps nothing open between calls.
type Confined string

// Open implements fs.FS.
func (c Confined) Open(name string) (fs.File, error) { return within(c, name, fs.FS.Open) }

// Stat implements fs.StatFS, so that a named pipe is seen without being opened.
func (c Confined) Stat(name string) (fs.FileInfo, error) { return within(c, name, fs.Stat) }

func within[T any](folder Confined, name string, do func(fs.FS, string) (T, error)) (result T, err error) {
	root, err := os.OpenRoot(string(folder))
	if err != nil {
		return result, err
	}
	defer root.Close()
	if result, err = do(root.FS(), name); err == nil {
		return result, nil
	}
	// Package os does not export its error for a path that escapes, so we ask for one.
	if _, escape := root.Stat(".."); errors.Is(err, errors.Unwrap(escape)) {
		err = &fs.PathError{Op: "open", Path: name, Err: ErrLinkLeaves}
	}
	return result, err
}
