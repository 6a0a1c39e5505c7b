package toollist

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

// savedCase wants a list's names, with + or - for readOnlyHint, and then its gap and diagnostics, or the start of all that before a "…".
type savedCase struct{ name, text, server, want string }

func (c savedCase) run(t *testing.T) {
	var diags diag.List
	var got []string
	if list := ParseServer("f", strings.NewReader(strings.ReplaceAll(c.text, "´", "`")), Options{Server: c.server}, &diags); list != nil {
		for _, tool := range list.Tools {
			got = append(got, tool.Name+map[inventory.Flag]string{inventory.True: "+", inventory.False: "-"}[tool.Declared.ReadOnly])
		}
		if list.HasGap() {
			got = append(got, fmt.Sprintf("gap %d: %s", list.Gap.Line, list.Gap.Cause))
		}
	}
	for _, diagnostic := range diags.Sorted() {
		got = append(got, fmt.Sprintf("%s %d: %s", diagnostic.Severity, diagnostic.Line, diagnostic.Message))
	}
	start, isStart := strings.CutSuffix(c.want, "…")
	if text := strings.Join(got, " "); text != c.want && (!isStart || !strings.HasPrefix(text, start)) {
		t.Errorf("got  %s\nwant %s", text, c.want)
	}
}

const (
	ourCSV = "server,unlisted,name,access,readOnlyHint,description\nshed,false,get_saw,read,true,'- Gets\npond,false,get_eel,read,,\npond,true,,read,,\n"
)

var savedCases = []savedCase{
	{"German header", "Werkzeug;Nur lesend\nget_a;nein\nget_b;ja", "", "get_a- get_b+"},
	{"names and more", "get_saw\n…and 20 more\n", "", "get_saw gap 2: …"},

	{"semicolons", "Tools;;\n;;\nREAD-ONLY?;Tool Name;Notes\nWAHR;get_saw;\"a;\nb\"\n;;\n0;add_saw;a 5\" saw\n;oil;\n", "", `get_saw+ add_saw- oil notice 3: these columns are not read: "Notes"`},
	{"tabs", "name\treadOnlyHint\nget_saw\tx\nname\treadOnlyHint\nadd_saw\tNo\n", "", "get_saw+ add_saw-"},
	{"one column", "Tool name\nget_saw\n", "", "get_saw"},
	{"unclear hint", "tool,read only\na,yes\nb,mostly\n", "", `error 3: "mostly" under "read only" is neither yes nor no…`},
	{"open quote", "tool,description\na,\"b\nc,d\n", "", "error 2: a cell opens with a quote…"},
	{"shifted cells", "tool,description\na,b,c\n", "", "error 2: this row has more cells…"},
	{"two columns", "tool,readonly,Read only\na,1,0\n", "", "error 1: two columns are headed…"},
	{"nameless row", "tool,description,readonly\na,,\n,Gets,1\n", "", "error 3: this row has nothing under…"},
	{"group and total rows", "tool,description\nSaws,\nget_saw,Gets\nTotal,2\n", "", `get_saw gap 4: it speaks of 2 tools and names 1 warning 2: "Saws" is left out…`},
	{"sheet of servers", "name,url\nshed,https://shed.example\n", "", "error 1: this looks like a table of servers…"},
	{"sheet of counts", "name,tools\nshed,12\n", "", `error 1: no cell under "tools" is one tool's name…`},
	{"two names in a cell", "tool,description\noil,\n\"get_saw, add_saw\",Saws\n", "", `error 3: "get_saw, add_saw" is not a tool's name; put one name under "tool"…`},
	{"a folded group", "tool,description\noil,\nSaws (12 tools),Saws\n", "", `error 3: "Saws (12 tools)" is not a tool's name…`},
	{"our download", ourCSV, "shed", "get_saw+"},
	{"our unlisted rows", ourCSV, "pond", "get_eel gap 4: it counts unlisted…"},

	{"no list", "# Shed\nA fine server.\n", "", "error 1: this Markdown holds no list…"},
	{"too deep", "# Shed\n" + strings.Repeat("> ", 40) + "a", "", "error 2: this is past the limits of Markdown…"},
}

func TestParseServer(t *testing.T) {
	for _, c := range savedCases {
		t.Run(c.name, c.run)
	}
}

func TestParseKeepsTitleAndDescription(t *testing.T) {
	for _, text := range []string{
		`[{"name": "saw", "annotations": {"title": "Saw"}, "description": "=Cuts, fast"}]`,
		"Title,Name,Description\nSaw,saw,\"'=Cuts, fast\"\n",
		"| Tool | Title | Description |\n|-|-|-|\n| `saw` | Saw | =Cuts, **fast** |\n",
		"- **saw**\n  - Title: Saw\n  - Description: =Cuts, fast\n  - title: A parameter\n",
	} {
		var diags diag.List
		if list := ParseServer("f", strings.NewReader(text), Options{}, &diags); list == nil || list.Tools[0].Title != "Saw" || list.Tools[0].Description != "=Cuts, fast" {
			t.Errorf("%q gives %+v, %v", text, list, diags.Sorted())
		}
	}
}
