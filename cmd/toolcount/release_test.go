package main

// These tests keep the promises made to the projects of every release: their
// files open unchanged, and the names that they rely on still exist.

import (
	"encoding/json"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func forEachRelease(t *testing.T, test func(*testing.T, sitetest.Version)) {
	t.Parallel()
	for _, release := range sitetest.Versions {
		t.Run(string(release), func(t *testing.T) {
			t.Parallel()
			test(t, release)
		})
	}
}

var translatedLanguages = regexp.MustCompile(`(?m)^(languages = \["\w+").*`)

// sourceLanguageOnly is a release's project without its translations.
func sourceLanguageOnly(t *testing.T, release sitetest.Version) *sitetest.Project {
	p := release.Project(t)
	p.Write("data/report.toml", translatedLanguages.ReplaceAllString(p.Read("data/report.toml"), "$1]"))
	return p
}

// aloneAndWithOverrides runs a test that builds a release's project: once as it
// is, and once with all the release's templates and static files.
func aloneAndWithOverrides(t *testing.T, release sitetest.Version, test func(*testing.T, *sitetest.Project)) {
	t.Parallel()
	t.Run("alone", func(t *testing.T) {
		t.Parallel()
		test(t, release.Project(t))
	})
	t.Run("with its templates and static files", func(t *testing.T) {
		t.Parallel()
		p := release.Project(t)
		release.CopyTo(p, "templates", "static")
		test(t, p)
		for name, text := range p.Files("static") {
			published := name
			switch {
			case path.Dir(name) == "js/explorer":
				published = "js/explorer.js"
			case name == "icon.svg" && strings.Contains(text, "var("):
				text, _, _ = strings.Cut(text, "var(") // the build fills in the colours
			}
			if !strings.Contains(p.Read("site/"+published), text) {
				t.Errorf("the site's %s lacks the project's %s", published, name)
			}
		}
	})
}

func TestReleaseBuildsWithAnyOneOfItsTemplates(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a site for each template")
	}
	forEachRelease(t, func(t *testing.T, release sitetest.Version) {
		for _, name := range release.Templates(t) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				p := sourceLanguageOnly(t, release)
				release.CopyTo(p, name)
				clean(t, p)
			})
		}
	})
}

// releasedNames reads a list of names that was made with the release's program. Each paragraph
// has prefixes, a line with a plus sign, and suffixes, and stands for every pair of the two.
func releasedNames(t *testing.T, release sitetest.Version, list string) []string {
	t.Helper()
	text, err := os.ReadFile("testdata/release-" + string(release) + "/" + list)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for paragraph := range strings.SplitSeq(string(text), "\n\n") {
		prefixes, suffixes, found := strings.Cut(paragraph, "\n+\n")
		if !found {
			t.Fatalf("%s has no plus sign in %q", list, paragraph)
		}
		for prefix := range strings.FieldsSeq(prefixes) {
			for suffix := range strings.FieldsSeq(suffixes) {
				names = append(names, prefix+suffix)
			}
		}
	}
	return names
}

// A name in figures.txt may be followed by "=" and its value, without spaces.
func TestReleasedFiguresStillExist(t *testing.T) {
	forEachRelease(t, func(t *testing.T, release sitetest.Version) {
		figures := figuresOf(t, sourceLanguageOnly(t, release))
		for _, figure := range releasedNames(t, release, "figures.txt") {
			name, want, hasValue := strings.Cut(figure, "=")
			if value, exists := figures[name]; !exists {
				t.Errorf("the figure %s is gone", name)
			} else if hasValue && strings.Join(strings.Fields(value), "") != want {
				t.Errorf("%s = %q, want %q", name, value, want)
			}
		}
	})
}

func TestReleasedAddressesAndDownloadFieldsStillExist(t *testing.T) {
	forEachRelease(t, func(t *testing.T, release sitetest.Version) {
		p := release.Project(t)
		p.Build("-base-url", "http://localhost/report")
		site := p.Files("site")
		for _, address := range releasedNames(t, release, "addresses.txt") {
			file, anchor, _ := strings.Cut(strings.TrimPrefix(address, "/"), "#")
			if text, exists := site[file]; !exists || anchor != "" && !strings.Contains(text, ` id="`+anchor+`"`) {
				t.Errorf("the address %s is gone", address)
			}
		}
		fields := downloadFields(t, p)
		for _, field := range releasedNames(t, release, "download-fields.txt") {
			if !fields[field] {
				t.Errorf("the field %s is gone", field)
			}
		}
	})
}

// downloadFields is the set of a built site's columns and JSON keys, such as "tools.csv:name".
func downloadFields(t *testing.T, p *sitetest.Project) map[string]bool {
	fields := map[string]bool{}
	for file, text := range p.Files("site/data") {
		switch path.Ext(file) {
		case ".csv":
			header, _, _ := strings.Cut(strings.TrimPrefix(text, "\ufeff"), "\r\n")
			for column := range strings.SplitSeq(header, ",") {
				fields[file+":"+column] = true
			}
		case ".json":
			var value any
			if err := json.Unmarshal([]byte(text), &value); err != nil {
				t.Fatal(file, err)
			}
			addJSONFields(fields, file+":", value)
		}
	}
	return fields
}

// addJSONFields adds the dotted path of every key in a value, such as "servers.id".
func addJSONFields(fields map[string]bool, prefix string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			addJSONFields(fields, prefix, item)
		}
	case map[string]any:
		for key, item := range value {
			fields[prefix+key] = true
			addJSONFields(fields, prefix+key+".", item)
		}
	}
}
