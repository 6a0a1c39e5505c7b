package publish

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const manifestName = ".toolcount-manifest"

func writeManifest(site string, names []string) error {
	return createFile(filepath.Join(site, manifestName), []byte(strings.Join(names, "\n")+"\n"))
}

// manifest returns the type, file or folder, of each name that a build made.
type manifest map[string]fs.FileMode

// readManifest returns an empty manifest for a folder that was never built.
func readManifest(site string) (manifest, error) {
	file := filepath.Join(site, manifestName)
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
		return manifest{}, nil //nolint:nilerr // With no manifest, nothing is ours to remove.
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	made := manifest{}
	for line := range strings.Lines(string(text)) {
		name := strings.TrimRight(line, "\r\n") // git may have changed the line ends
		made[name] = 0
		for dir := path.Dir(name); dir != "." && !made[dir].IsDir(); dir = path.Dir(dir) {
			made[dir] = fs.ModeDir
		}
	}
	return made, nil
}

// entry is a file or folder found in a site.
type entry struct {
	name       string // slash-separated
	kind       fs.FileMode
	isUserFile bool // not written by a build
}

// listSite lists all of a site but its manifest, each folder before its contents.
// Names come from the disk and links are not followed, so nothing that a
// manifest says can lead outside.
func listSite(site string) ([]entry, error) {
	made, err := readManifest(site)
	if err != nil {
		return nil, err
	}
	var entries []entry
	err = filepath.WalkDir(site, func(file string, found fs.DirEntry, err error) error {
		if err != nil || file == site {
			return err
		}
		name := filepath.ToSlash(file[len(site)+1:])
		if name != manifestName || !found.Type().IsRegular() {
			kind, listed := made[name]
			entries = append(entries, entry{name, found.Type(), !listed || kind != found.Type()})
		}
		return nil
	})
	return entries, err
}
