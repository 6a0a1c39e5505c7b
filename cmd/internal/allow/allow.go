// Package allow takes a server's lists and returns the tools that an AI app may
// use without asking, and the settings that say so in each app's own format.
package allow

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/tally"
)

// List is the decision about one server's tools, whatever the app.
type List struct {
	Server *tally.Server
	// ConfigName is the name by which apps know the server.
	ConfigName string
	// Date is the day of the newest list.
	Date civil.Date
	// Allowed and LeftOut are sorted by name. Together they hold every tool of the newest and the counted list.
	Allowed []string
	LeftOut []Exclusion
	// Unlisted is the number of the newest list's tools whose names are not known, so that no list can allow them.
	Unlisted int
}

// Exclusion is a tool that is left out.
type Exclusion struct {
	// Server is the server's id.
	Server string
	Name   string
	Reason Reason
	// Rival is, for a Clash, the tool that the app would take this one for.
	Rival string
	// Note is, for a Withheld tool, the editor's reason.
	Note string
}

// Reason says why a tool is left out.
type Reason string

// The reasons.
const (
	Writes      Reason = "writes"
	Unsure      Reason = "unsure"      // nothing shows that it only reads
	Withheld    Reason = "withheld"    // a read that an editor keeps off the lists
	Unconfirmed Reason = "unconfirmed" // a read by the name rule alone, whose name is not a plain one
	Disputed    Reason = "disputed"    // a read, but a second method disagrees
	Destructive Reason = "destructive" // a read that is declared destructive
	Conflict    Reason = "conflict"    // a safe read in the newest list, but not in the counted one
	Gone        Reason = "gone"        // a safe read in the counted list, which the newest does not name
	UnsafeName  Reason = "unsafe_name" // its name, or its server's, could be taken for a pattern or for several names
	Clash       Reason = "clash"       // the app cannot tell its name from that of a tool that is left out
)

// Reasons are all the reasons, in the order in which to present them.
var Reasons = []Reason{Writes, Unsure, Withheld, Unconfirmed, Disputed, Destructive, Conflict, Gone, UnsafeName, Clash}

// Decide returns the decision as of the server's newest list.
func Decide(server *tally.Server) *List { return DecideAt(server, server.Newest()) }

// DecideAt returns the decision as of one of the server's lists, as if none had followed it.
// Package classify says which tools are allowed, so that they can be counted; this adds why the others are not.
func DecideAt(server *tally.Server, at *tally.List) *List {
	list := &List{
		Server: server, ConfigName: cmp.Or(server.ConfigName, server.ID),
		Date: at.Checked, Unlisted: at.Unlisted.Tools(),
	}
	var counted []classify.Tool
	if slices.Index(server.Lists, at) > slices.Index(server.Lists, server.List) {
		counted = server.Tools
	}
	allowed := classify.AllowList(at.Tools, counted)
	listed := map[string]bool{}
	for i := range at.Tools {
		switch tool := &at.Tools[i]; {
		case allowed[tool.Name]:
			list.Allowed = append(list.Allowed, tool.Name)
		case tool.Unconfirmed:
			list.leaveOut(tool, Unconfirmed)
		default:
			list.leaveOut(tool, Conflict)
		}
		listed[at.Tools[i].Name] = true
	}
	for i := range counted {
		if !listed[counted[i].Name] {
			list.leaveOut(&counted[i], Gone)
		}
	}
	slices.Sort(list.Allowed)
	slices.SortFunc(list.LeftOut, func(a, b Exclusion) int { return strings.Compare(a.Name, b.Name) })
	return list
}

// Allows reports whether the tool of that name is allowed.
func (l *List) Allows(name string) bool {
	_, found := slices.BinarySearch(l.Allowed, name)
	return found
}

// LacksTools reports whether the server is known to have tools that its newest list does not name.
func (l *List) LacksTools() bool { return l.Unlisted > 0 || l.Server.Newest().Incomplete }

// leaveOut records what speaks against the tool itself or, if nothing does, the other reason.
func (l *List) leaveOut(tool *classify.Tool, other Reason) {
	left := Exclusion{Server: l.Server.ID, Name: tool.Name, Reason: cmp.Or(doubt(tool), other)}
	if left.Reason == Withheld {
		left.Note = tool.Reason
	}
	l.LeftOut = append(l.LeftOut, left)
}

func doubt(tool *classify.Tool) Reason {
	switch {
	case !tool.Sure():
		return Unsure
	case !tool.Reads():
		return Writes
	case tool.Withheld:
		return Withheld
	case tool.Contradictory():
		return Destructive
	case tool.Disputed():
		return Disputed
	case !classify.IsSafeName(tool.Name):
		return UnsafeName
	}
	return ""
}
