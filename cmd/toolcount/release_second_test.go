package main

// These tests are about the project of invented servers that was made with release 94cb994.

import (
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/sitetest"
)

func TestSecondReleaseGivesItsWholeSite(t *testing.T) {
	aloneAndWithOverrides(t, sitetest.SecondRelease, func(t *testing.T, p *sitetest.Project) {
		contains(t, p.Build("-strict").Stdout, "34 tools, 17 read (50%), 17 write (50%)")
		for code, method := range map[string]string{"en": "Method", "de": "Methode", "ar": "المنهج"} {
			article := p.Read("site/" + code + "/index.html")
			contains(t, article, `<html lang="`+code+`"`, "Example Data Desk", ">"+method+"<", `deleting.html"`, `imprint.html"`)
			if charts := strings.Count(article, "<figure"); charts != 4 {
				t.Errorf("%s has %d charts", code, charts)
			}
			contains(t, p.Read("site/"+code+"/deleting.html"), `bin.svg"`, "<figure", "remove_label")
		}
		for name, text := range p.Files("site") {
			if strings.HasSuffix(name, ".html") {
				lacks(t, text, "ZgotmplZ", "&lt;no value&gt;", "%!")
			}
		}
		// Only the definitions files have the first two, and only the snapshots the others.
		contains(t, readable(p.Read("site/en/changes.html")), "Read a task", "The key of the project", "move_page")
		contains(t, p.Read("site/data/tools-history.csv"), "closeIssue")
		contains(t, readable(p.Read("site/en/servers/acorn.html")), "It only reports the account.", "delete_project")
	})
}

// A key in labels.txt is followed by its placeholders, as in "/format.day{month}{n}".
func TestReleasedLabelsKeepTheirPlaceholders(t *testing.T) {
	t.Parallel()
	english := locale.Builtin("en")
	for _, entry := range releasedNames(t, sitetest.SecondRelease, "labels.txt") {
		names := strings.FieldsFunc(entry, func(r rune) bool { return strings.ContainsRune("/{}", r) })
		key, placeholders := names[0], names[1:]
		label := english.BuiltinLabel(key)
		if label == nil {
			t.Errorf("the label %s is gone", key)
			continue
		}
		// A translation must have each placeholder of its source, so a new one breaks a project too.
		if got := slices.Sorted(slices.Values(label.Placeholders())); !slices.Equal(got, placeholders) {
			t.Errorf("the label %s takes %v, want %v", key, got, placeholders)
		}
	}
}
