package render

import (
	"errors"
	"strings"

	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/textfile"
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
	_, isMade := s.made.Load(strings.ToLower(name))
	switch data, err := read(); {
	case errors.Is(err, textfile.ErrLinkLeaves):
		textfile.Unreadable(path, err, s.diags)
	case err != nil:
		s.diags.Errorf(diag.File(path), "cannot read this: %v; replace it with a plain file", errors.Unwrap(err))
	case isMade || !s.links.AddFile(name):
		s.diags.Errorf(diag.File(path), "the build makes %s itself; %s", name, fix)
	default:
		return s.sink(name, data)
	}
	return nil
}
