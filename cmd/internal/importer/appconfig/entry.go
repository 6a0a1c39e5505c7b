package appconfig

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/mcpclient"
	"toolcount/cmd/internal/spelling"
)

// entry has every app's keys for a server.
type entry struct {
	Enabled  *bool
	Disabled bool

	Command          command
	Args             []text
	Env, Environment map[string]text
	EnvFile, Cwd     text
	EnvVars          []passedVariable `json:"env_vars"`

	Type                    string
	URL, HTTPURL, ServerURL text
	Headers                 map[string]text
	HTTPHeaders             map[string]text   `json:"http_headers"`
	HeaderVariables         map[string]string `json:"env_http_headers"`
	TokenVariable           string            `json:"bearer_token_env_var"`
}

// text is a string. A number or a truth value is taken as it is written.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	if strings.ContainsAny(string(data[:1]), `"[{n`) {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = text(data)
	return nil
}

// passedVariable is one of Codex's env_vars: a name, or a table that also says whose environment has it.
type passedVariable struct{ Name, Source string }

func (v *passedVariable) UnmarshalJSON(data []byte) error {
	type fields passedVariable
	if data[0] == '{' {
		return json.Unmarshal(data, (*fields)(v))
	}
	return json.Unmarshal(data, &v.Name)
}

// command is a program's name, opencode's array with the arguments, or Zed's older object.
type command struct {
	Path text
	Args []text
	Env  map[string]text
}

func (c *command) UnmarshalJSON(data []byte) error {
	type fields command
	switch data[0] {
	case '{':
		return json.Unmarshal(data, (*fields)(c))
	case '[':
		err := json.Unmarshal(data, &c.Args)
		if len(c.Args) > 0 {
			c.Path, c.Args = c.Args[0], c.Args[1:]
		}
		return err
	}
	return json.Unmarshal(data, &c.Path)
}

func (a *app) server(d definition) Server {
	var e entry
	err := json.Unmarshal(d.raw, &e)
	server := Server{Name: d.name, ConfigName: d.namePrefix + strings.TrimSpace(d.name)}
	keys := object{"": d.raw}.at("")
	x := &expander{scope: d.scope, syntax: a.variables}
	if d.notice != "" {
		server.Notices = append(server.Notices, d.notice)
	}
	if a == claudeCode || a == claudePlugin {
		x.variables = map[string]string{"CLAUDE_PROJECT_DIR": d.folder}
		maps.Copy(x.variables, d.variables)
		if e.Cwd != "" {
			e.Cwd = ""
			server.Notices = append(server.Notices, `its "cwd" was not used, since Claude Code ignores it`)
		}
	}
	switch address := cmp.Or(e.HTTPURL, e.URL, e.ServerURL); {
	case d.off[d.name] != "":
		server.Off = d.off[d.name]
	case e.Enabled != nil && !*e.Enabled && string(keys["enabled"]) == "false":
		server.Off = "enabled is false"
	case e.Disabled:
		server.Off = "disabled is true"
	case err != nil:
		x.failf("%s has the wrong kind of value; compare it with the app's manual", faultyPart(err))
	case e.Command.Path != "" && address != "" && e.Type == "":
		x.failf(`it has both a "command" and a "url"; remove one, or give its "type"`)
	case e.Command.Path != "" && (address == "" || e.Type == "stdio" || e.Type == "local"):
		server.Target = a.program(x, e, keys)
	case address != "":
		server.Target = e.endpoint(x, address)
	default:
		x.failf(`it has no "command" and no "url", as when an extension provides it; ` +
			`import it alone, with -- COMMAND or -url`)
	}
	if server.Off != "" {
		return server
	}
	server.checkKeys(x, keys)
	server.Notices = append(server.Notices, x.notices...)
	server.Err = x.err()
	if server.Err != nil {
		server.Target = nil
	}
	return server
}

func faultyPart(err error) string {
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is && mismatch.Field != "" {
		key, _, _ := strings.Cut(mismatch.Field, ".")
		return fmt.Sprintf("its key %q", strings.ToLower(key))
	}
	return "its entry"
}

func (a *app) program(x *expander, e entry, keys object) mcpclient.Program {
	var p mcpclient.Program
	isVSCode := a == vsCode || a == vsCodeSettings
	for _, word := range slices.Concat(a.commandWords(x, e.Command.Path), e.Command.Args, e.Args) {
		expanded := x.expand(word)
		if isVSCode && strings.HasPrefix(expanded+"/", "~/") {
			expanded = resolve("~", "") + expanded[1:]
		}
		p.Command = append(p.Command, expanded)
	}
	passed := map[string]bool{}
	for _, variable := range e.EnvVars {
		if variable.Source != "" && variable.Source != "local" {
			x.failf(`its "env_vars" takes a variable from another machine; import it there, with -- COMMAND`)
		}
		passed[variable.Name] = true
		x.optional(variable.Name, "env_vars")
	}
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		if a.inherits != nil && !a.inherits(name) && !passed[name] {
			p.Unset = append(p.Unset, name)
		}
	}
	if a != gemini { // whose variables are only for the file
		for _, name := range slices.Sorted(maps.Keys(x.variables)) {
			p.Env = append(p.Env, name+"="+x.variables[name])
		}
	}
	if e.EnvFile != "" {
		p.Env = append(p.Env, readEnvFile(x, resolve(x.expand(e.EnvFile), x.folder))...)
	}
	for _, table := range []map[string]text{e.Command.Env, e.Environment, e.Env} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			switch value := x.expand(table[name]); {
			case string(keys.at("env")[name]) == "null":
				p.Unset = append(p.Unset, name)
				p.Env = slices.DeleteFunc(p.Env, func(setting string) bool { return strings.HasPrefix(setting, name+"=") })
			case isVSCode && name == "PATH":
				p.Env = append(p.Env, "PATH="+os.Getenv("PATH")+string(os.PathListSeparator)+value)
			default:
				p.Env = append(p.Env, name+"="+value)
			}
		}
	}
	// A project that is gone may still define a server that needs no folder.
	folder := resolve(x.expand(e.Cwd), x.folder)
	if info, err := os.Stat(folder); err == nil && info.IsDir() {
		p.Dir = folder
	} else if e.Cwd != "" {
		x.failf(`its "cwd" is no folder; a relative one starts at %s`, x.folder)
	}
	p.Secrets = x.secrets
	return p
}

// commandWords splits a command that holds its arguments, as Cursor allows, unless it is a path with spaces.
func (a *app) commandWords(x *expander, line text) (words []text) {
	fields := strings.Fields(string(line))
	if a != cursor || len(fields) < 2 {
		return []text{line}
	}
	if _, err := exec.LookPath(resolve(x.expand(line), x.folder)); err == nil {
		return []text{line}
	}
	if strings.ContainsAny(string(line), `"'`) {
		x.failf(`its "command" has quotes; put its arguments under "args"`)
	}
	for _, field := range fields {
		words = append(words, text(field))
	}
	return words
}

func (e entry) endpoint(x *expander, written text) mcpclient.Endpoint {
	expanded := strings.TrimSpace(x.expand(written))
	address, err := url.Parse(expanded)
	if x.err() == nil && (err != nil || !spelling.IsWebAddress(expanded)) {
		x.failf("its address must start with https:// or http://; sockets, pipes and WebSockets are not supported")
	}
	header := http.Header{}
	set := func(name, value string) {
		value = strings.TrimSpace(value)
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			x.failf("a header has a faulty name, or a line break or control character in its value; remove that")
		}
		header.Set(name, value)
	}
	for _, table := range []map[string]text{e.Headers, e.HTTPHeaders} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			set(name, x.expand(table[name]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.HeaderVariables)) {
		if value := x.optional(e.HeaderVariables[name], "env_http_headers"); value != "" {
			set(name, value)
		}
	}
	if e.TokenVariable != "" {
		set("Authorization", "Bearer "+x.environment(e.TokenVariable, quotableName))
	}
	return mcpclient.Endpoint{URL: address, Header: header, Secrets: x.secrets, SSE: strings.EqualFold(e.Type, "sse")}
}

// The keys of an entry, by what becomes of them.
var (
	usedKeys = strings.Fields(`enabled disabled command args env environment envFile env_vars cwd
		type url httpUrl serverUrl headers http_headers env_http_headers bearer_token_env_var`)
	// harmlessKeys change neither the server nor the account.
	harmlessKeys = strings.Fields(`name description version gallery source dev required trust autoApprove
		alwaysAllow alwaysLoad tools default_tools_approval_mode timeout startup_timeout_sec
		startup_timeout_ms tool_timeout_sec`)
	filterKeys = strings.Fields(`includeTools excludeTools enabled_tools disabled_tools disabledTools`)
	signInKeys = strings.Fields(`oauth auth scopes oauth_resource`)
	// unsupportedKeys get credentials, or choose a machine, in a way that only the app can.
	unsupportedKeys = strings.Fields(`headersHelper http_headers_helper bearer_token authProviderType
		targetAudience targetServiceAccount experimental_environment tcp`)
)

// checkKeys sees to it that no key that may matter is passed over in silence.
func (s *Server) checkKeys(x *expander, keys object) {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		isIn := func(list []string) bool {
			return slices.ContainsFunc(list, func(known string) bool { return strings.EqualFold(known, key) })
		}
		value := strings.Join(strings.Fields(string(keys[key])), "")
		switch {
		case isIn(usedKeys), isIn(harmlessKeys), slices.Contains([]string{"null", "false", `""`, "[]", "{}"}, value):
		case isIn(filterKeys):
			s.Notices = append(s.Notices, key+" hides tools from the app's model, but all that the server lists are imported")
		case isIn(signInKeys):
			if string(keys.at(key)["enabled"]) != "false" {
				s.SignInKey = key
			}
		case isIn(unsupportedKeys):
			x.failf("its key %q is not supported, and without it the server may list other tools; "+
				"import it alone, with -url and -header-env or -token-env", key)
		default:
			s.Notices = append(s.Notices, fmt.Sprintf("its key %q is unknown and was not used; "+
				"if it chooses a server or an account, the app may get other tools", diag.Excerpt(key)))
		}
	}
}
