package inventory

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

// Decision is what an editor has decided of a tool.
type Decision struct {
	Override Access // the key "access"
	Withheld bool   // allow = false
	// Reason tells readers why, for those two.
	Reason  string
	Deletes Deletes
	Tags    Tags
}

// Decisions returns what holds for each tool of each of the server's lists, in the order of the list's tools.
// This is the one rule by which a decision passes from list to list:
//
//   - A snapshot takes what it leaves open of a tool from the next list towards the inventory, or else from the last
//     list that had the tool.
//   - The inventory, or the latest snapshot of a tool that the inventory lacks, overrules the other lists. Only how a
//     tool deletes may differ from day to day.
func (s *Server) Decisions() map[*List][]Decision {
	lists := s.History()
	at := slices.Index(lists, s.List)
	decisions := make(map[*List][]Decision, len(lists))
	if len(lists) == 1 {
		decisions[s.List] = make([]Decision, len(s.Tools))
		for i, tool := range s.Tools {
			decisions[s.List][i] = tool.Decision
		}
		return decisions
	}
	passOn := func(known map[string]Decision, list *List) {
		decisions[list] = make([]Decision, len(list.Tools))
		for i, tool := range list.Tools {
			decisions[list][i] = tool.or(known[tool.Name])
			known[tool.Name] = decisions[list][i]
		}
	}
	earlier := make(map[string]Decision, len(s.Tools))
	for _, list := range slices.Backward(lists[:at+1]) {
		passOn(earlier, list)
	}

	later := map[string]Decision{}
	for _, list := range lists[:at+1] {
		for i, tool := range list.Tools {
			later[tool.Name] = decisions[list][i]
		}
	}
	for _, list := range lists[at+1:] {
		passOn(later, list)
	}

	binding := later
	for _, tool := range s.Tools {
		binding[tool.Name] = tool.Decision
	}
	for _, list := range s.Snapshots {
		for i, tool := range list.Tools {
			own, overruling := decisions[list][i], binding[tool.Name]
			overruling.Deletes = own.Deletes
			decisions[list][i] = overruling.or(own)
		}
	}
	return decisions
}

// lacks reports whether the other decides of access or allow-lists what d leaves open.
func (d Decision) lacks(other Decision) bool {
	return d.Override == "" && other.Override != "" || !d.Withheld && other.Withheld
}

// or takes what d leaves open from another decision, and then has the reasons of both.
func (d Decision) or(other Decision) Decision {
	switch {
	case !d.lacks(other):
	case strings.Contains(other.Reason, d.Reason):
		d.Reason = other.Reason
	case d.Override == "": // the reason for the access comes first
		d.Reason = other.Reason + " " + d.Reason
	default:
		d.Reason += " " + other.Reason
	}
	d.Override = cmp.Or(d.Override, other.Override)
	d.Withheld = d.Withheld || other.Withheld
	d.Deletes = cmp.Or(d.Deletes, other.Deletes)
	d.Tags = cmp.Or(d.Tags, other.Tags)
	return d
}

func parseDecision(table *tomlfile.Table, name string) Decision {
	allow, hasAllow := table.Bool("allow")
	d := Decision{
		Override: tomlfile.Choice(table, "access", Read, Write),
		Withheld: hasAllow && !allow,
		Reason:   table.String("reason"),
		Deletes:  parseDeletes(table),
		Tags:     parseTags(table),
	}
	switch name = diag.Excerpt(name); {
	case allow:
		table.Errorf("allow", `tool %q has allow = true, but "allow" can only keep a tool off the allow-lists; `+
			`to vouch that it only reads, replace this line with access = "read", and give a reason`, name)
	case d.Override == Read && d.Reason == "":
		table.Errorf("access", `tool %q has "access" but no reason; add reason = "..." to tell readers why`, name)
	case d.Withheld && d.Reason == "":
		table.Errorf("allow", `tool %q has allow = false but no reason; add reason = "..." to tell readers why`, name)
	case d.Reason != "" && table.String("access") == "" && !hasAllow:
		table.Errorf("reason",
			`tool %q has a reason but no decision; add access = "read" or "write", or allow = false, or remove the reason`, name)
	}
	return d
}
