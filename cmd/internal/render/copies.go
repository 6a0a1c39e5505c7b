package render

import (
	"errors"
	"path"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/project/theme"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/support/diag"
)

// copyFiles publishes the texts' pictures and the static files.
func (s *site) copyFiles() error {
	for _, picture := range content.Pictures(s.Languages) {
		if err := s.copyFile(picture.Path, picture.Name, picture.Read, "rename this file"); err != nil {
			return err
		}
	}
	for _, file := range s.Theme.Static {
		if err := s.copyFile(file.Path, file.Name, file.Read, "rename this file, or override the template"); err != nil {
			return err
		}
	}
	return nil
}

// copyFile publishes the project's file at path under a name. The fix is for a name that is taken.
func (s *site) copyFile(path, name string, read func() ([]byte, error), fix string) error {
	switch data, err := read(); {
	case err != nil:
		s.faults.Errorf(diag.File(path), "cannot read this: %v; replace it with a plain file", errors.Unwrap(err))
	case !s.links.AddFile(name):
		s.faults.Errorf(diag.File(path), "the build makes %s itself; %s", name, fix)
	default:
		return s.sink(name, data)
	}
	return nil
}

// replaceablePaths are not made by every release, so a project may already publish a file of its own at such an address.
var replaceablePaths = []string{
	"*/" + address.Servers, "*/" + address.Figures, "*/" + address.Feed, "*/" + address.HistoryPage("*"), "*/" + factsScript, settingsScript("*"),
	"*/" + address.PageCard("*"), download.HistoryPath, download.UnlistedPath, download.FactsPath,
}

// replacements gives the static files that have one of those addresses, by address.
func replacements(static []theme.File) map[string]theme.File {
	found := map[string]theme.File{}
	for _, file := range static {
		if slices.ContainsFunc(replaceablePaths, func(pattern string) bool {
			matches, _ := path.Match(pattern, file.Name) // the patterns are valid
			return matches
		}) {
			found[file.Name] = file
		}
	}
	return found
}

// isReplaced reports whether a static file replaces one that the build has made, and gives a notice if so.
func (s *site) isReplaced(name string) bool {
	file, replaced := s.replacements[name]
	if replaced {
		s.faults.Noticef(diag.File(file.Path), "this is published in place of the %s that the build makes, so the site's links to that lead here; rename this file", name)
	}
	return replaced
}
