package main

import (
	"flag"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render/download"
)

// drawnServer is an inventory in pieces, with the number of reads that it must come to.
type drawnServer struct {
	head          string
	tools         []string
	counted       bool
	reads, writes int
}

func drawServer(t *rapid.T) drawnServer {
	method := rapid.SampledFrom([]string{"annotations", "groups", "verbs"}).Draw(t, "method")
	s := drawnServer{counted: rapid.Bool().Draw(t, "counted"), reads: rapid.IntRange(0, 9).Draw(t, "read"), writes: rapid.IntRange(1, 9).Draw(t, "write")}
	s.head = fmt.Sprintf("name = \"S\"\nmethod = %q\nchecked = 2026-10-28\ncounted = %t\n[groups]\ntrue = \"read\"\nfalse = \"write\"\n[unlisted]\nread = %d\nwrite = %d\n",
		method, s.counted, s.reads, s.writes)
	for i := range rapid.IntRange(0, 12).Draw(t, "tools") {
		says := map[string]bool{}
		for _, witness := range []string{"annotations", "groups", "verbs", "editor", "overruled"} {
			says[witness] = rapid.Bool().Draw(t, witness)
		}
		verb := map[bool]string{true: "get", false: "create"}[says["verbs"]]
		text, reads := tool(fmt.Sprint(verb, "_", i), fmt.Sprintf("group = \"%t\"\nreadOnlyHint = %t", says["groups"], says["annotations"])), says[method]
		if says["overruled"] {
			reads = says["editor"]
			text += fmt.Sprintf("access = %q\nreason = \"r\"\n", map[bool]string{true: "read", false: "write"}[reads])
		}
		s.tools = append(s.tools, text)
		if reads {
			s.reads++
		} else {
			s.writes++
		}
	}
	return s
}

func summarize(t *rapid.T, servers []drawnServer) (download.Summary, *project.Data) {
	files := fstest.MapFS{"data/report.toml": {Data: []byte(`languages = ["en"]`)}}
	for i, s := range servers {
		files[fmt.Sprintf("data/servers/s%d.toml", i)] = &fstest.MapFile{Data: []byte(s.head + strings.Join(s.tools, ""))}
	}
	var diags diag.List
	data := project.LoadData(files, &diags)
	if diags.Failed() {
		t.Fatal(diags.Sorted())
	}
	return download.Summarize(data.Report), data
}

var setSeed = sync.OnceValue(func() error { return flag.Set("rapid.seed", "20261028") })

func seeded(t *testing.T, property func(*rapid.T)) {
	if err := setSeed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

var drawServers = rapid.SliceOfN(rapid.Custom(drawServer), 1, 6)

func TestReadAndWriteAddUp(t *testing.T) {
	t.Parallel()
	seeded(t, func(t *rapid.T) {
		servers := drawServers.Draw(t, "servers")
		summary, _ := summarize(t, servers)
		expect := func(got download.Totals, reads, writes int) {
			if got.Read != reads || got.Write != writes || got.Tools != reads+writes || got.Tools > 0 && *got.ReadPercent+*got.WritePercent != 100 {
				t.Fatalf("got %+v, want %d and %d", got, reads, writes)
			}
		}
		reads, writes := 0, 0
		for i, s := range servers {
			expect(summary.Servers[i].Totals, s.reads, s.writes)
			if s.counted {
				reads, writes = reads+s.reads, writes+s.writes
			}
		}
		expect(summary.Total, reads, writes)
	})
}

func TestOrderDoesNotMatter(t *testing.T) {
	t.Parallel()
	seeded(t, func(t *rapid.T) {
		servers := drawServers.Draw(t, "servers")
		shuffled := rapid.Permutation(servers).Draw(t, "files")
		for i := range shuffled {
			shuffled[i].tools = rapid.Permutation(shuffled[i].tools).Draw(t, "tools")
		}
		outcome := func(servers []drawnServer) []any {
			_, data := summarize(t, servers)
			r := data.Report
			return []any{r.Counted.Count, r.All.Count, r.All.Spread(), r.All.Distance(), len(r.Highest), len(r.Lowest)}
		}
		if a, b := outcome(servers), outcome(shuffled); !reflect.DeepEqual(a, b) {
			t.Fatalf("%v became %v", a, b)
		}
	})
}
