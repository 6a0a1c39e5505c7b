package main

// These tests are about the project of invented servers that was made with release 4d1ccc5.

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// figures.txt has the numbers that the release printed for this project.
func TestThirdReleaseKeepsItsFigures(t *testing.T) {
	t.Parallel()
	wanted := map[string]string{"report.developer.ids": `["alder", "beech"]`, "report.biggest.names": "Alder"}
	for _, figure := range releasedNames(t, sitetest.ThirdRelease, "figures.txt") {
		name, value, _ := strings.Cut(figure, "=")
		wanted[name] = value
	}
	expectFigures(t, sitetest.ThirdRelease.Project(t), wanted)
}

func TestThirdReleaseOpensWhole(t *testing.T) {
	t.Parallel()
	p := sitetest.ThirdRelease.Project(t)
	contains(t, p.Build().Stdout, "14 tools, 8 read (57%), 6 write (43%)")
	for code, sentences := range map[string][]string{
		"en": {"The list of Beech", "have 9 tools", "had 7 tools", "Only the first page"},
		"de": {"In der Liste von Beech", "haben 9 Tools", "hatte 7 Tools", "Nur die erste Seite"},
	} {
		article := p.Read("site/" + code + "/index.html")
		contains(t, readable(article+p.Read("site/"+code+"/servers/beech.html")), sentences...)
		if charts := strings.Count(article, "<figure"); charts != 3 {
			t.Errorf("%s has %d charts", code, charts)
		}
	}
	// Only the snapshots have the first two, and only the definitions files the third.
	contains(t, readable(p.Read("site/en/changes.html")), "update_ticket", "merge_tickets", "The id of the key")
	contains(t, readable(p.Read("site/en/servers/cherry.html")), "It only lists the headings.")
	allowed := p.Run(allowCommand, "-for", "names", "alder")
	if allowed.Stdout != "get_ticket\nlist_tickets\n" {
		t.Errorf("allowed: %q", allowed.Stdout)
	}
	contains(t, allowed.Stderr, "It shows passwords.")
}
