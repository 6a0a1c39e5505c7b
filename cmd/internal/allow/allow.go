// Package allow takes a server's lists and gives the tools that an AI app may
// use without asking, and the settings that say so in each app's own format.
// The command, the pages and the downloads all get their answer here.
package allow

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/support/civil"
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
}

// Reason says why a tool is left out.
type Reason string

// The reasons.
const (
	Writes      Reason = "writes"
	Unsure      Reason = "unsure"      // nothing shows that it only reads
	Disputed    Reason = "disputed"    // a read, but a second method disagrees
	Destructive Reason = "destructive" // a read that is declared destructive
	Conflict    Reason = "conflict"    // a safe read in the newest list, but not in the counted one
	Gone        Reason = "gone"        // a safe read in the counted list, which the newest does not name
	UnsafeName  Reason = "unsafe_name" // its name, or its server's, could be taken for a pattern or for several names
	Clash       Reason = "clash"       // the app cannot tell its name from that of a tool that is left out
)

// Reasons are all the reasons, in the order in which to present them.
var Reasons = []Reason{Writes, Unsure, Disputed, Destructive, Conflict, Gone, UnsafeName, Clash}

// Decide allows the tools of the newest list that read beyond doubt, unless the counted list doubts them.
func Decide(server *tally.Server) *List {
	newest := server.Newest()
	list := &List{
		Server: server, ConfigName: cmp.Or(server.ConfigName, server.ID),
		Date: newest.Checked, Unlisted: newest.Unlisted.Tools(),
	}
	counted := map[string]Reason{}
	if newest != server.State {
		for i := range server.Tools {
			counted[server.Tools[i].Name] = objection(&server.Tools[i])
		}
	}
	for i := range newest.Tools {
		tool := &newest.Tools[i]
		reason := objection(tool)
		if reason == "" && counted[tool.Name] != "" {
			reason = Conflict
		}
		list.add(tool.Name, reason)
		delete(counted, tool.Name)
	}
	for name, reason := range counted {
		list.add(name, cmp.Or(reason, Gone))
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

func (l *List) add(name string, reason Reason) {
	if reason == "" {
		l.Allowed = append(l.Allowed, name)
	} else {
		l.LeftOut = append(l.LeftOut, Exclusion{Server: l.Server.ID, Name: name, Reason: reason})
	}
}

// objection is empty for a tool that may be allowed.
func objection(tool *classify.Tool) Reason {
	switch {
	case tool.Allowable() && isSafe(tool.Name):
		return ""
	case tool.Allowable():
		return UnsafeName
	case !tool.Sure():
		return Unsure
	case !tool.Reads():
		return Writes
	case tool.Contradictory():
		return Destructive
	}
	return Disputed
}
