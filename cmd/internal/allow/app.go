package allow

import (
	"cmp"
	"slices"
)

// Apps are the formats, in the order in which to offer them. Each is in a file of its own.
var Apps = []*App{&plainNames, &claudeCode, &codex, &gemini, &opencode, &cursor, &vscode, &copilot, &openAI, &anthropic}

// Find gives the app with that id, or nil.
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
	// File is the path, where the Place is a file.
	File   string
	Effect Effect
	Later  Later
	// Caution is set where the text can be in the right file, and still not do what it says.
	Caution Caution
	// RunIn is the version of the app in which the format was run. It is empty for one from documentation alone.
	RunIn string
	// Placeholder is the word in the text that the user must replace by the server's URL, if there is one.
	Placeholder string
	// OmitsEmpty is set where an empty list might mean "all". A server with no allowed
	// tool then gets no entry, and the user must remove the one that they have.
	OmitsEmpty bool

	// server gives a server's name as the settings have it. If nil, it is unchanged.
	server func(configName string) string
	// identity gives what the app tells tools apart by.
	identity func(server, tool string) string
	// accepts reports whether the format can name the tool and no other. If nil, it can.
	accepts func(server, tool string) bool
	// reserved are the identities of the app's own permissions.
	reserved []string
	format   func(entries []*entry) string
}

// Place says where the text goes.
type Place string

// The places.
const (
	Anywhere           Place = "anywhere"   // a plain list
	SettingsFile       Place = "file"       // merged into File
	ServerEntry        Place = "entry"      // merged into the server's entry in File, which has its command or URL
	AgentFile          Place = "agent"      // the front matter of File
	RepositorySettings Place = "repository" // merged into the server's entry in a repository's settings on GitHub
	Request            Place = "request"    // merged into the body of an API request
)

// Effect says what the settings do. It is empty for the plain list.
type Effect string

// The effects.
const (
	Hides       Effect = "hides"        // the model is offered no other tool of the server
	HidesNamed  Effect = "hides_named"  // only the tools that are known and left out are hidden
	SkipsPrompt Effect = "skips_prompt" // nothing is hidden: the other tools ask first
)

// Later says what happens to a tool that the server adds later, or whose name is not known. It is empty for the plain list.
type Later string

// The values of Later.
const (
	Hidden Later = "hidden"
	Asks   Later = "asks"
)

// Caution names a condition that the user must meet.
type Caution string

// The cautions.
const (
	NeedsTrust Caution = "needs_trust" // the allowed tools ask first until the user trusts the folder
	GoesLast   Caution = "goes_last"   // a wider rule that follows the text overrides it
)

// Settings are an allow-list in one app's format.
type Settings struct {
	// Text ends with a line break, unless it is empty.
	Text string
	// LeftOut are the tools that their List allows, but that this app cannot be given safely.
	LeftOut []Exclusion
}

// entry is one server as the app knows it. Lists whose servers have one name in the app share an entry.
type entry struct {
	server string
	// allowed and denied are tools' names as the server sends them.
	allowed, denied []string
}

// Settings gives the text for one or several servers.
func (a *App) Settings(lists ...*List) Settings {
	var settings Settings
	var entries []*entry
	byServer, rivals := map[string]*entry{}, a.rivals(lists)
	for _, list := range lists {
		server := a.serverName(list)
		if byServer[server] == nil {
			byServer[server] = &entry{server, make([]string, 0, len(list.Allowed)), make([]string, 0, len(list.LeftOut))}
			entries = append(entries, byServer[server])
		}
		e := byServer[server]
		for _, tool := range list.LeftOut {
			if tool.Reason != Gone {
				e.denied = append(e.denied, tool.Name)
			}
		}
		for _, name := range list.Allowed {
			left := Exclusion{Server: list.Server.ID, Name: name, Rival: rivals[a.identity(server, name)]}
			switch {
			case left.Rival != "":
				left.Reason = Clash
			case a.accepts != nil && !a.accepts(server, name):
				left.Reason = UnsafeName
			default:
				e.allowed = append(e.allowed, name)
				continue
			}
			settings.LeftOut, e.denied = append(settings.LeftOut, left), append(e.denied, name)
		}
	}
	for _, e := range entries {
		e.allowed = sortedSet(e.allowed)
	}
	if a.OmitsEmpty {
		entries = slices.DeleteFunc(entries, func(e *entry) bool { return len(e.allowed) == 0 })
	}
	settings.Text = escapeControls(a.format(entries))
	return settings
}

// rivals gives, by identity, the names of what must not be allowed. A read that is gone is no danger.
func (a *App) rivals(lists []*List) map[string]string {
	size := len(a.reserved)
	for _, list := range lists {
		size += len(list.LeftOut)
	}
	rivals := make(map[string]string, size)
	for _, name := range a.reserved {
		rivals[name] = name
	}
	for _, list := range lists {
		server := a.serverName(list)
		for _, tool := range list.LeftOut {
			if tool.Reason == Gone {
				continue
			}
			name, identity := tool.Name, a.identity(server, tool.Name)
			if len(lists) > 1 {
				name = tool.Server + "/" + name
			}
			rivals[identity] = cmp.Or(rivals[identity], name)
		}
	}
	return rivals
}

func (a *App) serverName(list *List) string {
	if a.server == nil {
		return list.ConfigName
	}
	return a.server(list.ConfigName)
}
