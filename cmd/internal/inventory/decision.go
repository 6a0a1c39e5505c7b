package inventory

import (
	"cmp"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

// Decision is what an editor has decided of a tool, with the reason that readers see.
type Decision struct {
	Override Access // the key "access"
	Withheld bool   // allow = false
	Reason   string
}

// lacks reports whether the other decides something that d leaves open.
func (d Decision) lacks(other Decision) bool {
	return d.Override == "" && other.Override != "" || !d.Withheld && other.Withheld
}

// Fill takes what d leaves open from another decision, and then returns the reasons of both.
func (d Decision) Fill(other Decision) Decision {
	if !d.lacks(other) {
		return d
	}
	reason := other.Reason
	if !strings.Contains(reason, d.Reason) {
		reason = d.Reason + " " + reason
	}
	return Decision{cmp.Or(d.Override, other.Override), d.Withheld || other.Withheld, reason}
}

func parseDecision(table *tomlfile.Table, name string) Decision {
	allow, hasAllow := table.Bool("allow")
	d := Decision{tomlfile.Choice(table, "access", Read, Write), hasAllow && !allow, table.String("reason")}
	switch name = diag.Excerpt(name); {
	case allow:
		table.Errorf("allow", `tool %q has allow = true, but "allow" can only keep a tool off the allow-lists; `+
			`to vouch that it only reads, replace this line with access = "read", and give a reason`, name)
	case d.Override != "" && d.Reason == "":
		table.Errorf("access", `tool %q has "access" but no reason; add reason = "..." to tell readers why`, name)
	case d.Withheld && d.Reason == "":
		table.Errorf("allow", `tool %q has allow = false but no reason; add reason = "..." to tell readers why`, name)
	case d.Reason != "" && table.String("access") == "" && !hasAllow:
		table.Errorf("reason", `tool %q has a reason but no decision; add access = "read" or "write", or allow = false, or remove the reason`, name)
	}
	return d
}
