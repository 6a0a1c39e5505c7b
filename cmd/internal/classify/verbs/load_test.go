package verbs

import (
	"strings"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/diag"
)

const projectPath = "data/Verbs.toml"

func extended(text string) (rule *Rule, diags string) {
	var list diag.List
	rule = Load(fstest.MapFS{projectPath: {Data: []byte(text)}}, projectPath, &list)
	var lines []string
	for _, diagnostic := range list.Sorted() {
		lines = append(lines, strings.TrimPrefix(diagnostic.String(), projectPath+":"))
	}
	return rule, strings.Join(lines, "\n")
}

func TestProjectWordsWin(t *testing.T) {
	rule, diags := extended(`
read   = ["Taste", "taste", "watch"]
write  = ["download", "löschen", "convert"]
computes = ["weigh"]
delete = ["löschen"]
ignore = ["fetch"]`)
	if diags != "" {
		t.Fatal(diags)
	}
	for _, e := range []example{
		{"taste_soup", "", "read: taste in name"},
		{"soup", "Tastes soup", "read: taste in description"},
		{"watch_pot", "", "read: watch in name"},
		{"download_recipe", "", "write: download in name"},
		{"rezeptLÖSCHEN", "", "delete: löschen in name"},
		{"fetch_create_order", "", "write: create in name"},
		{"convert_units", "", "write: convert in name"},
		{"weigh_flour", "", "read: weigh in name"},
		{"get_recipe", "", "read: get in name"},
	} {
		if got := tell(judge(rule, e.name, e.description)); got != e.want {
			t.Errorf("Judge(%q, %q) = %s, want %s", e.name, e.description, got, e.want)
		}
	}
}

func TestLoadErrors(t *testing.T) {
	const notAWord = ` is not a single word; write letters only, as in "archive" or "lookup"`
	for text, want := range map[string]string{
		"write = ['stir']\nread = [\n  'taste',\n  'Stir',\n]": `4: "Stir" is in both "write" and "read"; remove it from one`,
		"\nwrites = ['stir']":                   `2: unknown key "writes"; did you mean "write"?`,
		"read = [\n\"taste\",\n\"look at\",\n]": `3: "look at"` + notAWord,
		"read = ['get_task']":                   `1: "get_task"` + notAWord,
		"read = ['']":                           `1: ""` + notAWord,
		"read = 'taste'":                        `1: "read" must be a list of texts; write read = ["one", "two"]`,
	} {
		rule, got := extended(text)
		if got != want {
			t.Errorf("%q gives\n%s\nwant\n%s", text, got, want)
		}
		if !judge(rule, "get_recipe", "").Reads {
			t.Errorf("%q loses the built-in words", text)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		Load(nil, "", new(diag.List))
	}
}
