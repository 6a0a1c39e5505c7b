package main

import (
	"strings"
	"testing"
)

func TestListOfDeletesSaysOnceWhichServersHaveNone(t *testing.T) {
	t.Parallel()
	const none = "None of the named tools is recorded as a delete tool."
	p := englishOnly(t)
	p.Write("content/en/deleting.md", "+++\ntitle = \"Deleting\"\n+++\n{{list deletes of=\"all.category.trees\"}}\n")
	add := func(name, rest string) {
		p.Write("data/servers/"+strings.ToLower(name)+".toml", "name = \""+name+"\"\n"+
			"method = \"verbs\"\ncounted = false\ncategories = [\"trees\"]\nchecked = 2026-03-01\n"+rest)
	}
	add("Fir", tool("get_cone"))
	add("Oak", tool("delete_acorn"))
	p.Build()
	contains(t, readable(p.Read("site/en/deleting.html")), "Fir "+none)

	add("Pine", tool("get_cone"))
	add("Yew", "unlisted = { read = 0, write = 1 }\n"+tool("create_hedge"))
	p.Build()
	contains(t, readable(p.Read("site/en/deleting.html")), "delete_acorn",
		"Yew "+none+" We know nothing of one unnamed write tool. Two servers "+none+" Fir and Pine")
}
