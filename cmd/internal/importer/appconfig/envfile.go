package appconfig

import (
	"regexp"
	"strings"
)

// envLine matches a name, and a value in double quotes, in other quotes or in none, and then any comment.
// A # within a bare value does not match: the editors cut the value there, which its writer may not know.
var envLine = regexp.MustCompile(strings.ReplaceAll(
	`^(?:export +)?([\w.-]+) *[=:] *(?:"((?:\\"|[^"])*)"|'([^']*)'|`+"`([^`]*)`"+`|([^"'“‘„#\pZ\s`+"`"+`][^#]*?)?)(?: +#.*)?$`,
	" ", `[\s\pZ]`))

var lineBreaks = strings.NewReplacer(`\n`, "\n", `\r`, "\r")

// readEnvFile reads as VS Code does: it expands no variable, and knows only \n and \r, in double quotes.
func readEnvFile(x *expander, path string) (settings []string) {
	content, err := readText(path, `its "envFile"`)
	if err != nil {
		x.failf("%v", err)
	}
	for i, line := range strings.Split(content, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		match := envLine.FindStringSubmatch(line)
		if match == nil {
			x.failf(`its "envFile" is faulty on line %d; write one NAME=value a line, use and close straight quotes, and quote a value with a #`, i+1)
			return nil
		}
		settings = append(settings, match[1]+"="+lineBreaks.Replace(match[2])+match[3]+match[4]+match[5])
	}
	return settings
}
