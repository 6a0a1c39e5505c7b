package toollist

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
)

// readPage returns a page's names or its first diagnostic, and its summary. A ´ stands for a backtick.
func readPage(page string, sections ...string) (result, summary string) {
	var diags diag.List
	list := ParseServer("f", strings.NewReader(strings.ReplaceAll(page, "´", "`")), Options{Sections: sections}, &diags)
	if list == nil {
		return diags.Sorted()[0].Message, ""
	}
	var names []string
	for _, tool := range list.Tools {
		names = append(names, tool.Name)
	}
	return strings.Join(names, " "), strings.Join(list.Summary, "\n")
}

func TestOnlyAPagesToolsAreRead(t *testing.T) {
	t.Parallel()
	for name, page := range map[string]string{
		"contents":           "# Shed\n- Saws\n  - [´get_saw´](#a)\n## Saws\n### ´get_saw´\nGets.\n### ´add_saw´\nAdds.\n",
		"toolsets":           "## Toolsets\n- ´saws´: All saws\n## Tools\n- ´get_saw´: Gets\n- ´add_saw´: Adds\n",
		"scopes":             "## Tools\n- ´get_saw´\n- ´add_saw´\n### Scopes\n- ´shed:read´\n- ´shed_admin´\n",
		"states":             "## Tools\n### Reader (´get_saw´)\nStates:\n- ´very_blunt´\n### Adder (´add_saw´)\n",
		"name amid words":    "## Tools\n### Reader (´get_saw´)\n### Adder (´add_saw´), in beta\n",
		"group called input": "## Tools\n- ´get_saw´\n### Input devices\n- ´add_saw´\n",
		"row per action":     "| Tool | Action |\n|-|-|\n| get_saw | one |\n| get_saw | all |\n| add_saw | one |\n",
		"two in a bullet":    "## Tools\n- ´get_saw´ / ´add_saw´: Gets or adds\n",
		"after a label":      "## Tools\n- **Saws**: ´get_saw´, ´add_saw´\n",
		"toolsets of tools":  "# Shed\n## Toolsets\n- ´get_saw´: Gets\n- ´add_saw´: Adds\n",
		"sentence above":     "## Tools\n- ´get_saw´: Gets\n\nThese take options.\n\n- ´add_saw´: Adds\n",
		"group of bullets":   "## Tools\n- **saws**\n  - ´get_saw´: Gets\n  - ´add_saw´: Adds\n",
		"group of headings":  "## Tools\n### saws\n#### get_saw\nGets.\n#### add_saw\nAdds.\n",
		"folded":             "## Tools\n<details>\n<summary>Saws</summary>\n\n- **get_saw** - Gets\n  - ´saw_id´: Which\n- **add_saw** - Adds\n\n</details>\n",
	} {
		for _, space := range []string{" ", "\u00a0"} {
			if got, _ := readPage(strings.ReplaceAll(page, " ", space)); got != "get_saw add_saw" {
				t.Errorf("%s, with %q: got %s", name, space, got)
			}
		}
	}
}

func TestAGroupOrAPhraseIsNoTool(t *testing.T) {
	t.Parallel()
	for page, want := range map[string]string{
		"## Tools\n- ´saw´ tools to cut wood\n- ´nail´ tools to join it\n":         "holds no list of tools",
		"# Shed\n## Transports\n- ´stdio´: Local\n- ´http´: Remote\n":              "holds no list of tools",
		"## Tools\n- ´hand saw´: Cuts\n- ´nail gun´: Joins\n":                      "holds no list of tools",
		"## Tools\n- ´get_saw´: Gets\n- ´nail´ tools to join wood\n":               "stands among tools",
		"## Tools\n- ´saw´ tools\n  - ´get_saw´: Gets\n  - ´add_saw size´: Adds\n": "get_saw add_saw",
	} {
		if got, _ := readPage(page); !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", page, got, want)
		}
	}
}

func TestSectionsSettleAPage(t *testing.T) {
	t.Parallel()
	const page = "## 🔧 Tools\n- ´get_saw´\n## Nails\n- ´get_nail´\n- ´get_tack´\n"
	for _, c := range []struct{ page, sections, want string }{
		{page, "", `"get_nail" under "Nails" may be a tool too, but is apart from the 1 that start under "🔧 Tools"; name each heading to read with -section`},
		{"## Tools\n- ´get_saw´\n\n**Statuses:**\n- ´get_status´\n", "", "get_saw get_status"},
		{"# Tools\n## Saws\n- ´cut´: Cuts\n- ´oil´: Oils\n", "", "cut oil"},
		{"## Tools\n### saws\n| Tool |\n|-|\n| cut |\n| oil |\n", "", "cut oil"},
		{"## Tools\n### ´get_saw´\nGets.\n### Use ´get_oil´ to oil\nGets.\n", "", "get_saw get_oil"},
		{page, "tools", "get_saw"},
		{page, "Tools Nails", "get_saw get_nail get_tack"},
		{page, "Screws", `no heading is "Screws"; give -section one of these: "🔧 Tools", "Nails"`},
		{"get_saw\n", "Tools", "this list is not Markdown, so it has no headings; leave out -section"},
	} {
		if got, _ := readPage(c.page, strings.Fields(c.sections)...); got != c.want {
			t.Errorf("-section %q\ngot  %s\nwant %s", c.sections, got, c.want)
		}
	}
}

func TestSummaryCountsByHeading(t *testing.T) {
	t.Parallel()
	_, got := readPage("## Tools\n### Saws\n- ´get_saw´\n- ´add_saw´\n### Oil\n- ´get_oil´\n## Prompts\n- ´plan_day´\n")
	want := `Tools read from f: 3
    2 under "Saws"
    1 under "Oil"
Passed over, the likeliest tools first (-section HEADING reads a part):
  line 8, under "Prompts": plan_day`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// The pages are small enough for the summary to name all that it passes over.
func TestEveryNameIsReadOrNamedAsPassedOver(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	read, quoted := 0, regexp.MustCompile(`".*"`)
	for range 1000 {
		var page strings.Builder
		var names []string
		for range 1 + random.IntN(4) {
			page.WriteString(pick("", "## Tools\n\n", "## Tools\n\n", "### Saws\n\n", "## Prompts\n\n", "### Scopes\n\n", "## Roadmap\n\n", "Parameters:\n\n"))
			name := fmt.Sprintf("%s_saw%d", pick("get", "add", "oil"), len(names))
			names = append(names, name)
			fmt.Fprintf(&page, pick("- ´%s´: Does\n\n", "* **%s** (string)\n\n", "#### %s\n\nDoes.\n\n", "%s\n\n", "%s does it.\n\n",
				"| Tool |\n|-|\n| %s |\n\n", "| Name | Does |\n|-|-|\n| %s | x |\n\n", "| Scope |\n|-|\n| %s |\n\n"), name)
		}
		tools, summary := readPage("# Shed\n\n" + page.String())
		if summary == "" {
			continue // refused
		}
		read++
		_, passed, _ := strings.Cut(summary, "Passed over")
		passed = quoted.ReplaceAllString(passed, "") // a heading may be a tool's name
		for _, name := range names {
			if slices.Contains(strings.Fields(tools), name) == strings.Contains(passed, name) {
				t.Fatalf("%s must be either read or passed over in\n%s\n%s", name, &page, summary)
			}
		}
	}
	if read < 300 {
		t.Errorf("only %d pages were read", read)
	}
}
