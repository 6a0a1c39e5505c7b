package allow_test

import (
	"testing"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestAReadNeedsEvidenceFromTheListOfItsDay(t *testing.T) {
	t.Parallel()
	server := tallytest.Report(t, tallytest.Files{
		"acme/2025-01-01": tallytest.Inventory("Acme", "verbs", "2025-01-01", `tools = [{name = "get_old"}]`),
		"acme": tallytest.Inventory("Acme", "verbs", "2025-03-10", `groups = {looks = "read"}
		tools = [
			{name = "get_jar"}, {name = "load_weak"}, {name = "load_later"}, {name = "load_gone"},
			{name = "load_hinted", readOnlyHint = true}, {name = "load_grouped", group = "looks"},
			{name = "load_vouched", access = "read", reason = "Tried."},
		]`),
		"acme/2025-04-01": tallytest.Inventory("Acme", "verbs", "2025-04-01", `tools = [
			{name = "get_jar"}, {name = "load_weak"}, {name = "load_later", readOnlyHint = true}, {name = "load_vouched"},
		]`),
	}).All.Servers[0]
	equal(t, "before the count", allow.DecideAt(server, server.Lists[0]).Allowed, []string{"get_old"})
	equal(t, "at the count", allow.DecideAt(server, server.List).Allowed, []string{"get_jar", "load_grouped", "load_hinted", "load_vouched"})
	newest := allow.Decide(server)
	equal(t, "allowed", newest.Allowed, []string{"get_jar", "load_later", "load_vouched"})
	equal(t, "left out", reasons(newest.LeftOut), map[string]allow.Reason{
		"load_weak": allow.Unconfirmed, "load_gone": allow.Gone, "load_hinted": allow.Gone, "load_grouped": allow.Gone,
	})
}

func TestAllowFalseHoldsInLaterLists(t *testing.T) {
	t.Parallel()
	list := func(day, tools string) string {
		return tallytest.Inventory("Acme", "verbs", day, "tools = ["+tools+"]")
	}
	off := func(name string) string { return `{name = "` + name + `", allow = false, reason = "Secrets."},` }
	got := allow.Decide(tallytest.Report(t, tallytest.Files{
		"acme/2025-01-01": list("2025-01-01", off("get_back")+off("get_freed")),
		"acme":            list("2025-03-10", off("get_env")+`{name = "get_freed"}, {name = "get_key"}`),
		"acme/2025-04-01": list("2025-04-01", off("get_key")),
		"acme/2025-05-01": list("2025-05-01", `{name = "get_back"}, {name = "get_env"}, {name = "get_freed"}, {name = "get_key"}`),
	}).All.Servers[0])
	equal(t, "allowed", got.Allowed, []string{"get_freed"})
	withheld := func(name string) allow.Exclusion {
		return allow.Exclusion{Server: "acme", Name: name, Reason: allow.Withheld, Note: "Secrets."}
	}
	equal(t, "left out", got.LeftOut, []allow.Exclusion{withheld("get_back"), withheld("get_env"), withheld("get_key")})
}
