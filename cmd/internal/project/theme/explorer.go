package theme

import "slices"

// The explorer's script is published as one file, because a page on disk may not
// load modules, and a project's own tools.html may load no other script.
const (
	explorerScript = "js/explorer.js"
	explorerFolder = "js/explorer/"
)

// explorerParts share one scope, and run in this order.
var explorerParts = []string{"page.js", "tools.js", "matching.js", "count.js", "rows.js", "print.js", "address.js"}

// joinExplorer puts the script in the place of its parts, unless the project has the whole script.
func joinExplorer(files []File) []File {
	script := File{Name: explorerScript, Path: "static/" + explorerFolder}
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
