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
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/net/http/httpguts"

	"toolcount/cmd/internal/importer/mcpclient"
	"toolcount/cmd/internal/support/spelling"
)

// entry has every app's keys for a server.
type entry struct {
	Enabled  *bool
	Disabled bool

	Command          command
	Args             []text
	Env, Environment map[string]text
	EnvFile, Cwd     text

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

func (a app) server(d definition) Server {
	var e entry
	err := json.Unmarshal(d.raw, &e)
	server, keys := Server{Name: d.name}, object{"": d.raw}.at("")
	x := &expander{variables: a.variables, workspace: d.folder}
	switch address := cmp.Or(e.HTTPURL, e.URL, e.ServerURL); {
	case d.off[d.name] != "":
		server.Off = d.off[d.name]
	case e.Enabled != nil && !*e.Enabled && string(keys["enabled"]) == "false":
		server.Off = "enabled is false"
	case e.Disabled:
		server.Off = "disabled is true"
	case err != nil:
		x.failf("%s has the wrong kind of value; compare it with the app's manual", faultyPart(err))
	case e.Command.Path != "":
		server.Target = e.program(x)
	case address != "":
		server.Target = e.endpoint(x, address)
	default:
		x.failf(`it has no "command" and no "url", as when an extension provides it; import it alone, with -- COMMAND or -url`)
	}
	if server.Err = x.err(); server.Err != nil {
		server.Target = nil
	}
	for _, key := range []string{"includeTools", "excludeTools", "enabled_tools", "disabled_tools", "disabledTools"} {
		if names := keys.names(key); len(names) > 0 {
			server.Notices = append(server.Notices, key+" hides tools from the app's model, but all that the server lists are imported")
		}
	}
	passedOn := keys.names("env_vars")
	for _, name := range passedOn {
		if _, isSet := os.LookupEnv(name); !isSet && quotableName.MatchString(name) {
			server.Notices = append(server.Notices, "the environment variable "+name+" of env_vars is not set")
		}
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

func (e entry) program(x *expander) mcpclient.Program {
	var p mcpclient.Program
	for _, word := range slices.Concat([]text{e.Command.Path}, e.Command.Args, e.Args) {
		p.Command = append(p.Command, x.expand(word))
	}
	if e.EnvFile != "" {
		p.Env = readEnvFile(x, x.path(x.expand(e.EnvFile)))
	}
	for _, table := range []map[string]text{e.Command.Env, e.Environment, e.Env} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			p.Env = append(p.Env, name+"="+x.expand(table[name]))
		}
	}
	// A project that is gone may still define a server that needs no folder.
	folder := x.path(x.expand(e.Cwd))
	if info, err := os.Stat(folder); err == nil && info.IsDir() {
		p.Dir = folder
	} else if e.Cwd != "" {
		x.failf(`its "cwd" is no folder; a relative one starts at %s`, x.workspace)
	}
	p.Secrets = x.secrets
	return p
}

func readEnvFile(x *expander, path string) (settings []string) {
	content, err := readText(path, `its "envFile"`)
	if err != nil {
		x.failf("%v", err)
	}
	values, err := godotenv.Unmarshal(content)
	if err != nil {
		x.failf(`its "envFile" is faulty; write one NAME=value a line, and close each quote`)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		settings = append(settings, name+"="+values[name])
	}
	return settings
}

func (e entry) endpoint(x *expander, written text) mcpclient.Endpoint {
	expanded := strings.TrimSpace(x.expand(written))
	address, err := url.Parse(expanded)
	if x.err() == nil && (err != nil || !spelling.IsWebAddress(expanded)) {
		x.failf("its address must start with https:// or http://; sockets, pipes and WebSockets are not supported")
	}
	header := http.Header{}
	set := func(name, value string) {
		if value = strings.TrimSpace(value); !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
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
		set(name, x.environment(e.HeaderVariables[name], quotableName))
	}
	if e.TokenVariable != "" {
		set("Authorization", "Bearer "+x.environment(e.TokenVariable, quotableName))
	}
	return mcpclient.Endpoint{URL: address, Header: header, Secrets: x.secrets, SSE: strings.EqualFold(e.Type, "sse")}
}
