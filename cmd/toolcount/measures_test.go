package main

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// listedFigures returns the lines of "check -figures PREFIX", with one space between name and value.
func listedFigures(p *sitetest.Project, prefix string) string {
	var lines []string
	for line := range strings.Lines(p.Run(checkCommand, "-figures", prefix).Stdout) {
		lines = append(lines, strings.Join(strings.Fields(line), " ")+"\n")
	}
	return "\n" + strings.Join(lines, "")
}

func hintedList(day string, tools ...string) string {
	return fmt.Sprintf("name = \"Fern\"\nmethod = \"annotations\"\nchecked = %[1]s\ncounted = false\n\n[[sources]]\ntitle = \"A list\"\ndate = %[1]s\n", day) + strings.Join(tools, "")
}

func TestDisputesAreCountedByDirection(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("data/servers/fern.toml", hintedList("2026-03-10",
		tool("create_page", "readOnlyHint = true"), tool("get_page", "readOnlyHint = false"), tool("update_page"),
		tool("list_pages", "readOnlyHint = false", `access = "read"`, `reason = "Tried"`)))
	contains(t, listedFigures(p, "fern."), "\nfern.declared 3\n", "\nfern.disputed.read.names create_page, list_pages\n",
		"\nfern.disputed.read.declared.names create_page\n", "\nfern.disputed.write.names get_page\n")
	contains(t, listedFigures(p, "uncounted.disputed"), "\nuncounted.disputed.read 3\n", "\nuncounted.disputed.read.declared.names send_feedback, create_page\n")
	contains(t, listedFigures(p, "total.declared"), "\ntotal.declared.servers 2\n", "\ntotal.declared.server_names Cedar, Dune\n")
}

func TestAllowedFollowsTheNewestListEverywhere(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	read := func(name string) string { return tool(name, "readOnlyHint = true") }
	p.Write("data/servers/fern.toml", hintedList("2026-03-10", read("get_kept"), read("get_gone"), read("get_changed"),
		tool("get_secret", "readOnlyHint = true", "allow = false", `reason = "Shows keys"`)))
	p.Write("data/snapshots/fern/2026-04-01.toml", hintedList("2026-04-01", read("get_kept"), read("get_new"), read("get_secret"),
		tool("get_changed", "readOnlyHint = false")))
	p.Build()
	contains(t, listedFigures(p, "fern.allowed"), "\nfern.allowed 1\n", "\nfern.allowed.names get_kept\n")
	contains(t, listedFigures(p, "fern.latest.allowed"), "\nfern.latest.allowed.names get_kept, get_new\n")
	contains(t, readable(p.Read("site/en/servers/fern.html")), "get_kept get_new")
	rows := readDownload(t, p, "tools.csv").where("server", "fern")
	if got := fmt.Sprint(rows.where("allowed", "true").distinct("name"), rows.where("withheld", "true").distinct("name")); got != "[get_kept] [get_secret]" {
		t.Errorf("the allowed and the withheld tools are %s", got)
	}
}

func TestTheDownloadsHaveCategories(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Replace("data/servers/birch.toml", "method =", "categories = [\"Developer tools\", \"notes\"]\nmethod =")
	p.Build()
	for _, file := range []string{"tools.csv", "tools-history.csv"} {
		if got := readDownload(t, p, file).where("server", "birch").distinct("categories"); fmt.Sprint(got) != "[developer-tools notes]" {
			t.Errorf("%s has the categories %q", file, got)
		}
	}
	contains(t, p.Read("site/data/tools.json"), `"categories":["developer-tools","notes"]`)
	contains(t, strings.Join(strings.Fields(p.Read("site/data/summary.json")), ""), `"categories":["developer-tools","notes"]`, `"categories":[]`)
	contains(t, p.Read("site/data/datapackage.json"), `"name": "categories"`, `"name": "withheld"`)
}

func TestFiguresAreListedByPrefix(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	if got := listedFigures(p, "Total.read"); got != "\ntotal.read 19\ntotal.read_share 48%\n" {
		t.Errorf("the figures are %q", got)
	}
	for prefix, advice := range map[string]string{"totl.": `did you mean "total"?`, "total.x": `such as "total."`, "zzzzzz": "a server's id"} {
		result := p.Run(checkCommand, "-figures", prefix, "-json")
		if result.Status != 1 || result.Stdout != "" {
			t.Errorf("%s gives %+v", prefix, result)
		}
		contains(t, result.Stderr, fmt.Sprintf("no figure begins with %q", prefix), advice)
	}
	contains(t, p.Run(checkCommand, "total.").Stderr, "unexpected argument")
	contains(t, p.Run(checkCommand, "-figures", "total.", "all.").Stderr, `unexpected argument "all."`)
}
