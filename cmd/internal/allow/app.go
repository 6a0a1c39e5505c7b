package allow

import (
	"cmp"
	"slices"
)

// Apps are the formats, in the order in which to offer them. They are in formats.go.
// A new one also goes into TestAnEmptyListAllowsNothing. "UPDATE_EXPECTED=1 go test ./cmd/toolcount -run Allow"
// then writes its expected file, and prints its row for the table in docs/acting.md.
var Apps = []*App{&plainNames, &claudeCode, &codex, &gemini, &opencode, &cursor, &vscode, &copilot, &openAI, &anthropic}

// Find returns the app with that id, or nil.
func Find(id string) *App {
	if i := slices.IndexFunc(Apps, func(app *App) bool { return app.ID == id }); i >= 0 {
		return Apps[i]
	}
	return nil
}

// App is one format of allow-list, with what a user must know about it.
type App struct {
	ID, Name string
	Place    Place
	// Files are the paths, where the Place is a file.
	Files  []string
	Effect Effect
	// RunIn is the version of the app in which the format was run. It is empty for one from documentation alone.
	RunIn string
	// OmitsEmpty is set where an empty list might mean "all". A server with no allowed
	// tool then gets no entry, and the user must remove the one that they have.
	OmitsEmpty bool

	conditions []Fact
	// server returns a server's name as the settings have it. If nil, it is unchanged.
	server func(configName string) string
	// identity returns what the app tells tools apart by. If nil, that is the names as they are sent.
	identity func(server, tool string) string
	// accepts reports whether the format can name the tool and no other. If nil, it can.
	accepts func(server, tool string) bool
	// reserved are the identities of the app's own permissions.
	reserved []string
	// blocksWhole reports whether an app that BlocksNamed gets a rule for all of the entry's tools. If nil, it never does.
	blocksWhole func(e *entry, entries []*entry) bool
	format      func(entries []*entry) string
}

// Place says where the text goes.
type Place string

// The places.
const (
	Anywhere           Place = "anywhere"   // a plain list
	SettingsFile       Place = "file"       // merged into the file
	ServerEntry        Place = "entry"      // merged into the server's entry, in whichever file has its command or URL
	AgentFile          Place = "agent"      // the front matter of the file
	RepositorySettings Place = "repository" // merged into the server's entry in a repository's settings on GitHub
	Request            Place = "request"    // merged into the body of an API request
)

// Effect says what the settings do.
type Effect string

// The effects.
const (
	Blocks      Effect = "hides"        // the model is offered no other tool of the server
	BlocksNamed Effect = "hides_named"  // only the tools that are known and left out are blocked
	SkipsPrompt Effect = "skips_prompt" // nothing is blocked
	NoEffect    Effect = "plain"        // a list that is no app's settings
)

// Settings are an allow-list in one app's format.
type Settings struct {
	// Text ends with a line break, unless it is empty.
	Text string
	// LeftOut are the tools that their List allows, but that this app cannot be given safely.
	LeftOut []Exclusion
	// Outcomes has one element for each List.
	Outcomes []Outcome
}

// entry is one server as the app knows it. Lists whose servers have one name in the app share an entry.
type entry struct {
	server string
	// allowed and denied are tools' names as the server sends them.
	allowed, denied []string
}

// Settings returns the text for one or several servers.
func (a *App) Settings(lists ...*List) Settings {
	settings, entries := a.plan(lists)
	settings.Text = a.text(entries)
	return settings
}

func (a *App) text(entries []*entry) string { return escapeControls(a.format(entries)) }

// plan decides what the text will allow and deny.
func (a *App) plan(lists []*List) (Settings, []*entry) {
	settings := Settings{Outcomes: make([]Outcome, len(lists))}
	var entries []*entry
	byServer, rivals := map[string]*entry{}, a.rivals(lists)
	for i, list := range lists {
		server := a.serverName(list)
		if byServer[server] == nil {
			byServer[server] = &entry{server, make([]string, 0, len(list.Allowed)), nil}
			entries = append(entries, byServer[server])
		}
		e := byServer[server]
		e.denied = append(e.denied, deniedNames(list)...)
		for _, name := range list.Allowed {
			left := Exclusion{Server: list.Server.ID, Name: name}
			if len(rivals) > 0 {
				left.Rival = rivals[a.identify(server, name)]
			}
			switch {
			case left.Rival != "":
				left.Reason = Clash
			case a.accepts != nil && !a.accepts(server, name):
				left.Reason = UnsafeName
			default:
				e.allowed = append(e.allowed, name)
				settings.Outcomes[i].Allowed++
				continue
			}
			settings.LeftOut = append(settings.LeftOut, left)
			e.denied = append(e.denied, name)
		}
	}
	for _, e := range entries {
		e.allowed = sortedSet(e.allowed)
	}
	for i, list := range lists {
		whole := a.blocksWhole != nil && a.blocksWhole(byServer[a.serverName(list)], entries)
		settings.Outcomes[i] = a.outcome(list, settings.Outcomes[i].Allowed, whole)
	}
	if a.OmitsEmpty {
		entries = slices.DeleteFunc(entries, func(e *entry) bool { return len(e.allowed) == 0 })
	}
	return settings, entries
}

// deniedNames are the tools that are left out, less the reads that are gone.
func deniedNames(list *List) []string {
	names := make([]string, 0, len(list.LeftOut))
	for _, tool := range list.LeftOut {
		if tool.Reason != Gone {
			names = append(names, tool.Name)
		}
	}
	return names
}

// rivals returns, by identity, the names of what must not be allowed. A read that is gone is no danger.
func (a *App) rivals(lists []*List) map[string]string {
	if a.identity == nil && len(lists) == 1 {
		return nil // a list has each name once
	}
	rivals := make(map[string]string, len(lists[0].LeftOut))
	for _, name := range a.reserved {
		rivals[name] = name
	}
	for _, list := range lists {
		server := a.serverName(list)
		for _, tool := range list.LeftOut {
			if tool.Reason == Gone {
				continue
			}
			name, identity := tool.Name, a.identify(server, tool.Name)
			if len(lists) > 1 {
				name = tool.Server + "/" + name
			}
			rivals[identity] = cmp.Or(rivals[identity], name)
		}
	}
	return rivals
}

func (a *App) identify(server, tool string) string {
	if a.identity == nil {
		return server + "\n" + tool
	}
	return a.identity(server, tool)
}

func (a *App) serverName(list *List) string {
	if a.server == nil {
		return list.ConfigName
	}
	return a.server(list.ConfigName)
}
