package inventory

import (
	"io/fs"
	"path"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory/definition"
	"toolcount/cmd/internal/textfile"
)

const definitionsSuffix = ".definitions.json"

// DefinitionsPath is where the definitions of the list at a path belong.
func DefinitionsPath(list string) string {
	return strings.TrimSuffix(list, path.Ext(list)) + definitionsSuffix
}

// PendingPath is where definitions wait while their list is replaced. Since the list
// names their id, that one step switches both, and a kill cannot part them.
func PendingPath(list, id string) string {
	return path.Join(path.Dir(list), "."+path.Base(DefinitionsPath(list))+"."+id+".tmp")
}

// takeDefinitions returns the path of each list's definitions, by the list's path.
func takeDefinitions(folder *textfile.Folder, lists []textfile.Entry, diags *diag.List) map[string]string {
	paths := map[string]string{}
	for _, list := range lists {
		if found, exists := folder.Take(list.Stem + definitionsSuffix); exists {
			paths[list.Path] = found
		}
	}
	// A list that needs one of these says so itself.
	for _, leftover := range folder.TakeAll(definitionsSuffix) {
		diags.Noticef(diag.File(leftover.Path),
			"this is not read, since there is no %s.toml beside it; restore that, or remove this", leftover.Stem)
	}
	return paths
}

// readDefinitions adds to a list's tools the definitions at a path, which is empty if there are none.
// It reports whether they are free of errors.
func (l *loader) readDefinitions(list *List, at string) bool {
	if list.DefinitionsID == "" {
		if at != "" {
			l.diags.Noticef(diag.File(at),
				`this is not read, since %s has no key "definitions"; remove it, or import the list again`, list.Path)
		}
		return true
	}
	for _, candidate := range []string{at, PendingPath(list.Path, list.DefinitionsID)} {
		if _, err := fs.Stat(l.fsys, candidate); err != nil && (candidate != at || at == "") {
			continue
		}
		text, ok := textfile.Read(l.fsys, candidate, l.diags)
		if !ok {
			return false
		}
		file := definition.Decode(candidate, text, l.diags)
		if file == nil {
			return false
		}
		if file.ID == list.DefinitionsID {
			list.DefinitionsAt = candidate
			for i := range list.Tools {
				list.Tools[i].Definition = file.Tools[list.Tools[i].Name]
			}
			return true
		}
	}
	problem := "is missing"
	if at != "" {
		problem = "is of another list"
	}
	l.diags.Warnf(list.definitionsPos,
		"%s %s, so no titles or parameters are compared; restore it, import the list again, or remove this line",
		DefinitionsPath(list.Path), problem)
	return true
}

// QuotesVendor reports whether the list has descriptions, and they are the vendor's words.
func (l *List) QuotesVendor() bool {
	return l.Descriptions == Vendor && HasDescriptions(l.Tools)
}
