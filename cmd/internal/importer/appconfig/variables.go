package appconfig

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
)

// The ways in which apps write a variable.
const (
	shellVariable  = `\$\{[A-Za-z_]\w*(:-[^}]*)?\}`
	editorVariable = `\$\{((env|file|input|config|command|workspaceFolder):[^}]+|` +
		`userHome|workspaceFolder(Basename)?|pathSeparator|/)\}`
	pluginVariable   = `\$\{user_config\.[^}]+\}`
	opencodeVariable = `\{(env|file):[^}]+\}`
)

func bareVariable() string {
	if runtime.GOOS == "windows" {
		return `\$[A-Za-z_]\w*|%[A-Za-z_]\w{2,}%`
	}
	return `\$[A-Za-z_]\w*`
}

func syntax(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(strings.Join(patterns, "|"))
}

var (
	// quotableName matches what surely names a variable, and is not the end of a password with a $ in it.
	quotableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
	identifier   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	notInName    = regexp.MustCompile(`[^A-Z0-9]+`)
)

// expander fills in the variables of one entry, and gathers what is wrong with the entry.
type expander struct {
	scope
	syntax *regexp.Regexp
	// secrets are the values that came from the environment or a file.
	secrets        []string
	diags, notices []string
}

func (x *expander) failf(format string, args ...any) {
	if diagnostic := fmt.Sprintf(format, args...); !slices.Contains(x.diags, diagnostic) {
		x.diags = append(x.diags, diagnostic)
	}
}

func (x *expander) err() error {
	if len(x.diags) == 0 {
		return nil
	}
	return errors.New(strings.Join(x.diags, "; also, "))
}

func (x *expander) expand(value text) string {
	if x.syntax == nil {
		return string(value)
	}
	return x.syntax.ReplaceAllStringFunc(string(value), x.valueOf)
}

func (x *expander) valueOf(variable string) string {
	if !strings.HasSuffix(variable, "}") {
		return x.environment(strings.Trim(variable, "$%"), quotableName)
	}
	name := variable[strings.IndexByte(variable, '{')+1 : len(variable)-1]
	if strings.Contains(name, "${") || strings.Contains(name, "{env:") {
		x.failf("it has a variable inside another, as in ${A:-${B}}; write one variable, and export that")
		return ""
	}
	kind, rest, _ := strings.Cut(name, ":")
	if fallback, has := strings.CutPrefix(rest, "-"); has {
		if _, isSet := x.lookup(kind); !isSet {
			return fallback
		}
		return x.environment(kind, identifier)
	}
	if kind == "config" || kind == "command" || kind == "workspaceFolder" && rest != "" {
		x.failf("only the editor can fill in ${%s:…}; write ${env:NAME} in its place", kind)
		return ""
	} else if strings.HasPrefix(kind, "user_config.") {
		x.failf("only Claude Code can fill in ${user_config.…}; write ${NAME} in its place")
		return ""
	}
	switch kind {
	case "env":
		return x.environment(rest, identifier)
	case "input":
		return x.input(rest)
	case "file":
		content, err := readText(resolve(rest, filepath.Dir(x.file)), "a {file:…} of it")
		if err != nil {
			x.failf("%v", err)
		}
		return x.secret(strings.TrimSpace(content))
	case "userHome":
		return resolve("~", "")
	case "workspaceFolder":
		return x.folder
	case "workspaceFolderBasename":
		return filepath.Base(x.folder)
	case "pathSeparator", "/":
		return string(filepath.Separator)
	}
	return x.environment(name, identifier)
}

func (x *expander) lookup(name string) (value string, isSet bool) {
	if value, isSet = x.variables[name]; isSet {
		return value, true
	}
	return os.LookupEnv(name)
}

// environment returns a variable that must be set. An error quotes the name only if it has the given form.
func (x *expander) environment(name string, quotable *regexp.Regexp) string {
	value, isSet := x.lookup(name)
	if !isSet && quotable.MatchString(name) {
		x.failf("the environment variable %s is not set; export it", name)
	} else if !isSet {
		x.failf("it names an environment variable that is not set, and that is not shown as it may be a secret; " +
			"check its variables and each $")
	}
	return x.secret(value)
}

// optional returns a variable that Codex does without if it is not set. The key is the one that names it.
func (x *expander) optional(name, key string) string {
	value, isSet := x.lookup(name)
	if !isSet && quotableName.MatchString(name) {
		x.notices = append(x.notices, "the environment variable "+name+" of "+key+" is not set")
	} else if !isSet {
		x.notices = append(x.notices, "an environment variable of "+key+" is not set")
	}
	return value
}

// input stands in for VS Code's dialog.
func (x *expander) input(id string) string {
	name := "TOOLCOUNT_INPUT_" + notInName.ReplaceAllString(strings.ToUpper(id), "_")
	value, isSet := os.LookupEnv(name)
	if !isSet {
		x.failf("VS Code would ask you for the input %q; export the answer as %s", diag.Excerpt(id), name)
	}
	return x.secret(value)
}

func (x *expander) secret(value string) string {
	x.secrets = append(x.secrets, value)
	return value
}

// resolve completes a path that is relative to the folder, or starts with ~.
func resolve(path, folder string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	} else if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// envLine matches a name, and a value in double quotes, in other quotes or in none, and then any comment.
// A # within a bare value does not match: the editors cut the value there, which its writer may not know.
var envLine = regexp.MustCompile(strings.ReplaceAll(
	`^(?:export +)?([\w.-]+) *[=:] *(?:"((?:\\"|[^"])*)"|'([^']*)'|`+"`([^`]*)`"+
		`|([^"'“‘„#\pZ\s`+"`"+`][^#]*?)?)(?: +#.*)?$`,
	" ", `[\s\pZ]`))

var lineBreaks = strings.NewReplacer(`\n`, "\n", `\r`, "\r")

// readEnvFile reads as VS Code does: it expands no variable, and knows only \n and \r, in double quotes.
func readEnvFile(x *expander, path string) (settings []string) {
	content, err := readText(path, `its "envFile"`)
	if err != nil {
		x.failf("%v", err)
	}
	for i, line := range strings.Split(content, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		match := envLine.FindStringSubmatch(line)
		if match == nil {
			x.failf(`its "envFile" is faulty on line %d; `+
				`write one NAME=value a line, use and close straight quotes, and quote a value with a #`, i+1)
			return nil
		}
		settings = append(settings, match[1]+"="+lineBreaks.Replace(match[2])+match[3]+match[4]+match[5])
	}
	return settings
}
