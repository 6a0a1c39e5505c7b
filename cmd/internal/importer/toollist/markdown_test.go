package toollist

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

// parsePage returns a page's list, or its diagnostics. A ´ stands for a backtick.
func parsePage(page string, options Options) (*List, string) {
	var diags diag.List
	list := ParseServer("f.md", strings.NewReader(strings.ReplaceAll(page, "´", "`")), options, &diags)
	var messages []string
	for _, diagnostic := range diags.Sorted() {
		messages = append(messages, diagnostic.String())
	}
	return list, strings.Join(messages, "\n")
}

// readPage returns a page's names, with + or - for readOnlyHint and "…" for a gap, or else its diagnostics.
func readPage(page string, options Options) string {
	list, messages := parsePage(page, options)
	if list == nil {
		return messages
	}
	var names []string
	for _, tool := range list.Tools {
		hint := map[inventory.Flag]string{inventory.True: "+", inventory.False: "-"}[tool.Declared.ReadOnly]
		names = append(names, tool.Name+hint)
	}
	if list.HasGap() {
		names = append(names, "…")
	}
	return strings.Join(names, " ")
}

func TestAPageOfOneSetIsReadAsItIs(t *testing.T) {
	t.Parallel()
	for name, page := range map[string]string{
		"code":            "# shed\n## Options\n- ´get_saw´: Gets, unlike ´oil´\n- ´add_saw(size)´ - Adds\n",
		"bold":            "Shed\n====\n1. **get_saw:** Gets\n2. 🪚 **[add_saw](#a)** (beta)\n",
		"two in a bullet": "- **´get_saw´** and **´add_saw´**: Gets or adds\n",
		"after a label":   "- **Reader** (´get_saw´): Gets\n- Saw adder (´add_saw´)\n",
		"headings":        "# Shed\n## 1. Reader (´get_saw´)\n## Tool: add\\_saw\n",
		"row per action":  "| Tool | Action |\n|-|-|\n| get_saw | ´one´ |\n| get_saw | ´all´ |\n| add_saw | ´one´ |\n",
		"group a row":     "| Group | Tools |\n|-|-|\n| **Saws** | ´get_saw´,<br>´add_saw´ |\n",
		"unknown header":  "| Area | Call | Description |\n|-|-|-|\n| Saws | ´get_saw´ | ´id´ |\n| | ´add_saw´ | |\n",
		"folded": "<!-- note -->\n<details>\n<summary>Saws</summary>\n\n" +
			"- <code>get_saw</code>: Gets\n- ´add_saw´\n\n</details>\n",
	} {
		for _, space := range []string{" ", "\u00a0"} {
			if got := readPage(strings.ReplaceAll(page, " ", space), Options{}); got != "get_saw add_saw" {
				t.Errorf("%s, with %q: got %s", name, space, got)
			}
		}
	}
}

func TestAnyOtherPageAsks(t *testing.T) {
	t.Parallel()
	for page, want := range map[string]string{
		"## Tools\nSet these first.\n- ´api_key´\n":            "holds more than its names",
		"## Tools (9)\n- ´get_saw´\n":                          `"Tools (9)" on line 1 leaves the count`,
		"- **saws**\n  - ´get_saw´\n":                          "holds more than its names",
		"- ´get_saw´: Gets\n- oil: Oils\n":                     "holds more than its names",
		"- **Saws**: ´get_saw´, ´add_saw´\n":                   `"Saws: get_saw, add_saw" on line 1 leaves the count`,
		"- ´get_saw´ und ´add_saw´\n":                          `"und add_saw" on line 1 leaves the count`,
		"## get_saw\n## Search\n":                              `"Search" on line 2 leaves the count`,
		"| Tool |\n|-|\n| ´get_saw´ |\n| Oil a saw |\n":        `"Oil a saw" on line 4 leaves the count`,
		"## Tools\n- ´get_saw´\n## Prompts\n- ´plan_day´\n":    "there are 3 sets",
		"- ´get_saw´: Gets\n- **note**: Be careful\n":          "there are 3 sets",
		"| Area | Call |\n|-|-|\n| **saws** | ´get_saw´ |\n":   "there are 3 sets",
		"## Tools\n- get_saw: Gets\n- ´hand saw´: Cuts\n":      "one a line",
		"# Shed\n" + strings.Repeat("> ", 40) + "- ´get_saw´ ": "past the limits of Markdown",
	} {
		if list, got := parsePage(page, Options{}); list != nil || !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", page, got, want)
		}
	}
}

const shedPage = `# Shed
## 🔧 Tools
### Saws
- ´get_saw´: Gets
- ´add_saw´: Adds
### Input
- ´oil´: Oils
## Ann's nails
| Tool |
|-|
| ´get_nail´ |

| Name | Type |
|-|-|
| ´size´ | number |
| ´metal´ | string |
## Glue
### ´get_glue´
Gets.
`

func TestFlagsChooseASet(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		sections string
		expect   int
		want     string
	}{
		{"tools", 0, "get_saw add_saw oil"},
		{"Saws,Glue", 0, "get_saw add_saw get_glue"},
		{"Tools,Saws", 0, "get_saw add_saw oil"},
		{"anns nails", 1, "get_nail"},
		{"anns nails", 0, `f.md:1: choose the tools, since there are 3 sets of names under "anns nails";`},
		{"", 2, "f.md:1: choose the tools, since -expect 2 fits 2 sets of names;"},
		{"", 7, "f.md:1: choose the tools, since no set has 7 names;"},
		{"Saws,get_glue", 0, `f.md:1: no name is marked as code or bold under "get_glue";`},
		{"Screws", 0, `f.md:1: no heading is "Screws"; give -section one of these: "Shed", "🔧 Tools",`},
	} {
		sections := strings.FieldsFunc(c.sections, func(r rune) bool { return r == ',' })
		got := readPage(shedPage, Options{Sections: sections, Expect: c.expect})
		if got != c.want && (!strings.HasPrefix(c.want, "f.md") || !strings.HasPrefix(got, c.want)) {
			t.Errorf("-section %q -expect %d\ngot  %s\nwant %s", c.sections, c.expect, got, c.want)
		}
	}
}

func TestASectionWithEntriesInNoSetAsks(t *testing.T) {
	t.Parallel()
	for _, unread := range []string{
		"| Tool | Does |\n|-|\n| ´oil_saw´ | Oils |\n",
		"<table><tr><td>oil_saw</td></tr></table>\n",
		"- oil_saw: Oils\n",
	} {
		page := "## Tools\n- ´get_saw´\n### More\n" + unread
		if got := readPage(page, Options{Sections: []string{"Tools"}}); !strings.Contains(got, "line 4 leaves the count") {
			t.Errorf("%s: got %s", unread, got)
		}
		if got := readPage("## Tools\n"+unread, Options{}); !strings.HasPrefix(got, "f.md:2: ") {
			t.Errorf("%s alone: got %s", unread, got)
		}
	}
}

func TestAHeadingThatComesTwiceIsAmbiguous(t *testing.T) {
	t.Parallel()
	const page = "# Shed\n## Tools\n- ´get_saw´\n# Pond\n## Tools\n- ´get_eel´\n- ´add_eel´\n"
	if got := readPage(page, Options{Sections: []string{"Tools"}}); !strings.Contains(got, "there are 3 sets") {
		t.Errorf("got %s", got)
	}
	if got := readPage(page, Options{Expect: 2}); got != "get_eel add_eel" {
		t.Errorf("got %s", got)
	}
}

func TestAPagesHintsAndGapsAreKept(t *testing.T) {
	t.Parallel()
	for page, want := range map[string]string{
		"- **saw**\n  - Read-only: **false**\n- **oil**\n  - readOnlyHint: true\n":         "saw- oil+",
		"- ´saw´: Cuts\n- ´oil´\n\n| Tool | Read only |\n|-|-|\n| oil | ✅ |\n| saw | no |": "saw- oil+",
		"- ´saw´: Cuts\n- and 4 more\n":                                                    "saw …",
		"- ´saw´: Cuts\n\nand 4 more\n":                                                    "saw …",
		"- ´saw´: Cuts\n- ´get_*´\n":                                                       "saw …",
		"| Group | Tools |\n|-|-|\n| Saws | ´saw´, ´oil´, … |\n":                           "saw oil …",
	} {
		if got := readPage(page, Options{}); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", page, got, want)
		}
	}
}

func TestTheOfferedCommandReadsHintsThatStandApart(t *testing.T) {
	t.Parallel()
	const page = "## Hints\n| Tool | Read only |\n|-|-|\n| get_saw | no |\n## Tools\nSee:\n- ´get_saw´: Gets\n"
	if got := readPage(page, Options{}); !strings.HasSuffix(got, "-section Hints -section Tools -expect 1") {
		t.Errorf("got %s", got)
	}
	if got := readPage(page, Options{Sections: []string{"Hints", "Tools"}, Expect: 1}); got != "get_saw-" {
		t.Errorf("got %s", got)
	}
}

func TestAPagesDescriptionsAreKept(t *testing.T) {
	t.Parallel()
	for _, page := range []string{
		"- ´saw´ (beta) – Cuts **fast**\n",
		"- **saw**\n  - Description: Cuts fast\n  - description: A parameter\n",
		"## ´saw´\nCuts [fast](#a)\n",
		"| Call | Description |\n|-|-|\n| ´saw´ | Cuts ´fast´ |\n",
	} {
		if list, messages := parsePage(page, Options{Expect: 1}); list == nil || list.Tools[0].Description != "Cuts fast" {
			t.Errorf("%q: got %+v %s", page, list, messages)
		}
	}
}

func TestSummaryShowsWhatEachListGave(t *testing.T) {
	t.Parallel()
	const page = "## Saws\n- ´get_saw´\n- ´add_saw´\n\nSettings:\n- ´api_key´\n## Oil\n- ´get_oil´\n- Wipe it\n- ´get_saw´\n"
	list, _ := parsePage(page, Options{Expect: 4})
	want := `Tools read from f.md: 4
    2 under "Saws": get_saw, add_saw
    1 under "Saws": api_key
    1 under "Oil": get_oil
Check line 9: "Wipe it"`
	if got := strings.Join(list.Summary, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFrontMatterIsPassedOver(t *testing.T) {
	t.Parallel()
	for _, matter := range []string{
		"---\ntitle: Shed\nsidebar_position: 2\n---\n",
		"---\nname: shed\ntools:\n---\n",
		"---\ntags:\n- saw_care\n---\n",
		"--- \n# Generated\ntitle: Shed: its tools\n...\n",
	} {
		for _, path := range []string{"f.md", "f.mdx", "standard input"} {
			for _, body := range []string{"# Shed\n## get_saw\n", "\n- `get_saw`: Gets\n", "\n- get_saw\n"} {
				var diags diag.List
				list := ParseServer(path, strings.NewReader(matter+body), Options{}, &diags)
				if list == nil || len(list.Tools) != 1 || list.Tools[0].Name != "get_saw" || list.Tools[0].Line != 6 {
					t.Errorf("%s with %q: got %+v, %v", path, matter+body, list, diags.Sorted())
				}
			}
		}
	}
	if got := readPage("---\n- ´get_saw´: Gets\n\n---\n- ´add_saw´: Adds\n", Options{}); got != "get_saw add_saw" {
		t.Errorf("between two rules: got %s", got)
	}
}

func TestAPagesColumnThatMaySayWhatWritesAsks(t *testing.T) {
	t.Parallel()
	const page = "| Tool | Access |\n|-|-|\n| ´get_key´ | Write |\n| ´get_saw´ | Read |\n"
	if got := readPage(page, Options{}); !strings.HasPrefix(got, `f.md:1: the column "Access" is not known`) {
		t.Errorf("got %s", got)
	}
	if got := readPage(page, Options{IgnoreColumns: []string{"access"}}); got != "get_key get_saw" {
		t.Errorf("got %s", got)
	}
}

func TestTheQuestionAboutAHugePageIsShort(t *testing.T) {
	t.Parallel()
	var page strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&page, "## Group %d\n- ´get_%d´\n", i, i)
	}
	got := readPage(page.String(), Options{})
	if len(got) > 2000 || !strings.Contains(got, "set of 2000 in bullets (get_0, get_1, get_2, … get_1999)") {
		t.Errorf("got %s", got)
	}
}

func TestEachOfferedCommandReadsItsSetOrAsksWhateverTheHeadingsSay(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	offer := regexp.MustCompile(`\((\w+).*: toolcount classify f.md -section (\w+) -expect (\d+)`)
	rename := strings.NewReplacer("Tools", "Roadmap", "Input", "Tools", "Prompts", "Saws")
	read := 0
	for range 200 {
		var page strings.Builder
		for i := range 2 + random.IntN(5) {
			page.WriteString(pick("", "## Tools\n\n", "### Input\n\n", "## Prompts\n\n", "Some words.\n\n"))
			fmt.Fprintf(&page, pick("- ´%s´: Does\n\n", "* **%s**\n\n", "#### %s\n\n", "| Tool |\n|-|\n| %s |\n\n"),
				fmt.Sprint("get_saw", i))
		}
		for _, match := range offer.FindAllStringSubmatch(readPage(page.String(), Options{}), -1) {
			size, _ := strconv.Atoi(match[3])
			got := readPage(page.String(), Options{Sections: match[2:3], Expect: size})
			if strings.Contains(got, " fits ") {
				continue
			}
			read++
			options := Options{Sections: []string{rename.Replace(match[2])}, Expect: size}
			renamed := readPage(rename.Replace(page.String()), options)
			if len(strings.Fields(got)) != size || !strings.Contains(got, match[1]) || renamed != got {
				t.Fatalf("%s\nreads %q, and renamed %q, from\n%s", match[0], got, renamed, &page)
			}
		}
	}
	if read < 100 {
		t.Errorf("only %d sets were read", read)
	}
}

func TestAPlainListAsksAboutWhatMayBeAGroup(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Tools\n  get_saw\n  add_saw\n": "get_saw add_saw",
		"- get_saw\n- ´add_saw´\n":      "get_saw add_saw",
		"saws\n- get_saw\n":             `f.md:2: "get_saw" is indented or bulleted unlike "saws"`,
		"get_saw\n\tsize\n":             `f.md:2: "size" is indented or bulleted unlike "get_saw"`,
		"SAWS\nget_saw\n":               `f.md:1: "SAWS" looks like a heading`,
	} {
		if got := readPage(text, Options{}); !strings.HasPrefix(got, want) {
			t.Errorf("%q\ngot  %s\nwant %s", text, got, want)
		}
	}
}
