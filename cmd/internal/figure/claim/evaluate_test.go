package claim_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/figure/claim"
	"toolcount/cmd/internal/tally/tallytest"
)

// sample adds a server with categories and one write in 301 tools, and one with no write.
func sample(t *testing.T) *figure.Set {
	t.Helper()
	files := tallytest.Sample()
	files["1-oak"] = "categories = [\"Developer tools\", \"Café\"]\n" + tallytest.Unlisted("Oak", 300, 1)
	files["0-yew"] = tallytest.Unlisted("Yew", 7, 0)
	return figure.NewSet(tallytest.Report(t, files), nil, nil)
}

func file(text string) fstest.MapFS { return fstest.MapFS{"f.toml": {Data: []byte(text)}} }

// expect passes if the result is the wanted one, or if the messages have the wanted words.
func expect(t *testing.T, input, result string, diags *diag.List, want string) {
	t.Helper()
	messages := tallytest.Messages(diags)
	words, isMessage := strings.CutPrefix(want, "! ")
	if isMessage && !strings.Contains(messages, words) || !isMessage && (result != want || messages != "") {
		t.Errorf("%s:\n got %s %s\nwant %s", input, result, messages, want)
	}
}

func TestArithmeticIsRightOrRefused(t *testing.T) {
	for formula, want := range map[string]string{
		"report.gap ** 2":                               "4",
		"report.gap ^ 3":                                "-8",
		"-report.gap":                                   "2",
		"1 - report.gap":                                "3",
		"8 * report.gap ** -2":                          "2",
		"round(acme.tools / 2)":                         "3",
		"round(-acme.tools / 2)":                        "-3",
		"int(-acme.tools / 2)":                          "-2",
		"acme.tools * 4 / 2":                            "10",
		"int((acme.tools + 24) / 100 * 100)":            "29",
		"round(acme.tools * 0.201 * 100)":               "101",
		"acme.read * 0.1 == 0.3":                        "true",
		"share(report.gap, 3)":                          "-67",
		"acme.tools * 2 ** 64 / 2 ** 63":                "10",
		"acme.unsure > 0 ? 1 / acme.unsure : 0":         "0",
		"acme.unsure > 0 and 1 / acme.unsure > 1":       "false",
		"let n = acme.tools; n * n":                     "25",
		"(1 .. acme.tools)[-1]":                         "5",
		"acme.tools in 1 .. 9999999999":                 "true",
		"1 < acme.tools <= 5":                           "true",
		"int(round(total.read / 0))":                    "! divides by zero",
		"total.read / acme.unsure > 1":                  "! divides by zero",
		"total.read % acme.unsure":                      "! divides by zero",
		"acme.unsure ** -1":                             "! divides by zero",
		"report.gap % 3":                                "! has a negative number",
		"report.gap ** 0.5":                             "! a power must be a whole number",
		"acme.tools * 9223372036854775807":              "! too large",
		"acme.tools ** 9999999999":                      "! too large",
		"int(acme.tools * 1e300)":                       "! too large",
		"share(acme.tools * 10 ** 14, 1)":               "! too large",
		"max(filter(1 .. acme.tools, # > 9))":           "! the list of max is empty",
		"(1 .. acme.tools)[5]":                          "! has no item 5",
		"round(acme.tools, 1)":                          "! round has 2 arguments, and takes 1",
		"acme.counted and acme.tools":                   `! "acme.tools" is a number, where true or false is needed`,
		"acme.tools acme.on.2025-01-05.tools":           `! ("acme.on.2025-01-05.tools")`,
		`len(filter(acme.tools.names, # matches "k$"))`: "3",
		"let r = 1 .. acme.tools * 1000; len(filter(r, len(filter(r, len(filter(r, # > 0)) > 0)) > 0))": "! past the limit",
		"let r = 1 .. acme.tools * 1000; let s = map(r, r); map(r, s) == map(r, s)":                     "! past the limit",
	} {
		figures, diags := sample(t), &diag.List{}
		claim.LoadFormulas(file("gap = 'acme.read - acme.tools'\nx = '"+formula+"'"), "f.toml", figures, diags)
		found, _ := figures.Lookup("report.x")
		expect(t, formula, found.String(), diags, want)
	}
}

func TestAFormulaKeepsAShareThatIsAlmostNoneOrAll(t *testing.T) {
	for formula, want := range map[string]string{
		"share(1-oak.write, 1-oak.tools)": "<1%",
		"100 - 1-oak.write_share":         ">99%",
		"0-yew.write_share":               "0%",
	} {
		figures, diags := sample(t), &diag.List{}
		claim.LoadFormulas(file("x_percent = '"+formula+"'"), "f.toml", figures, diags)
		found, _ := figures.Lookup("report.x_percent")
		expect(t, formula, fmt.Sprint(found.Value), diags, want)
	}
}

func TestQuotedValuesAndSharesInClaims(t *testing.T) {
	for condition, want := range map[string]string{
		`"Developer Tools" in 1-oak.categories`:               "true",
		`"developer-tools" not in acme.categories`:            "true",
		`1-oak.categories == ["developer tools", "CAFÉ"]`:     "true",
		`total.category.café.name == "Café"`:                  "true",
		`acme.method == "Annotations"`:                        "true",
		`uncounted.ids == ["Dune"]`:                           "true",
		`"Developer" not in acme.categories`:                  `! unknown category "developer"`,
		`acme.method != "annotation"`:                         `! unknown method "annotation"; did you mean "annotations"?`,
		`acme.method in ["annotations", "verb"]`:              `! unknown method "verb"`,
		`acme.counted or "verb" == acme.method`:               `! unknown method "verb"`,
		`cedar.deletion != "bin"`:                             `! unknown kind of delete "bin"`,
		`acme.tool.delete_task.deletes != "permanently"`:      `! unknown kind of delete`,
		`acme.tool.getTask.access != "reads"`:                 `! unknown access "reads"`,
		`acme.tool.getTask.basis != "hints"`:                  `! unknown basis "hints"`,
		`"vendors" not in acme.source_kinds`:                  `! unknown kind of source "vendors"`,
		`acme.checked > "2025-3-1"`:                           `! "2025-3-1" is not a date`,
		`len(filter(total.ids, # != "acmee")) > 0`:            `! no server has the id "acmee"; did you mean "acme"?`,
		`"acmee" in total.ids`:                                `! no server has the id "acmee"; did you mean "acme"?`,
		`"sycamore" not in total.ids`:                         `! no server has the id "sycamore"`,
		`"sycamore" in total.ids`:                             "false",
		`uncounted.ids == ["dune", "sycamore"]`:               "false",
		`has(acmee.tools) and "acmee" in total.ids`:           "false",
		`"gone_tool" in acme.tools.names`:                     "false",
		`1-oak.write_share == 0 or 1-oak.read_share >= 100`:   "false",
		`0 < 1-oak.write_share < 1 and 1-oak.read_share > 99`: "true",
		`1-oak.write_share in 0 .. 10`:                        "true",
	} {
		diags := &diag.List{}
		result, _ := claim.Load(file("it = '"+condition+"'"), "f.toml", sample(t), diags).Lookup("it")
		expect(t, condition, fmt.Sprint(result.Holds), diags, want)
	}
}

func TestSelections(t *testing.T) {
	for table, want := range map[string]string{
		`where = '"Developer tools" not in categories'`:  `["0-yew", "acme", "birch", "cedar"]`,
		`of = "total.category.Developer tools"`:          `["1-oak"]`,
		`where = 'write_share == 0'`:                     `["0-yew"]`,
		"by = 'read_share'\ntop = 1":                     `["0-yew"]`,
		`where = 'has(deletes) and deletes > 0'`:         `["acme", "birch"]`,
		`where = 'tools < 7 and deletes > 0'`:            `["acme", "birch"]`,
		`where = 'deletes > 0'`:                          `! notice: the selection "s" leaves out the servers for which the data does not tell "deletes"`,
		`by = "deletes"`:                                 `! warning: the selection "s" leaves out`,
		"by = 'deletes'\nwhere = 'has(deletes)'":         `["0-yew", "acme", "birch"]`,
		`where = 'method != "annotation"'`:               `! unknown method "annotation"`,
		`where = '"sycamore" in total.ids or counted'`:   `! no server has the id "sycamore"`,
		`where = 'read / write > 1'`:                     `! divides by zero`,
		`where = 'len(map(1 .. 200000, # + 1)) > tools'`: `! past the limit`,
	} {
		figures, diags := sample(t), &diag.List{}
		claim.LoadSelections(file("[s]\n"+table), "f.toml", figures, diags)
		ids, _ := figures.Lookup("report.s.ids")
		expect(t, table, ids.String(), diags, want)
	}
}
