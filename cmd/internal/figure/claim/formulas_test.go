package claim_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/figure/claim"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestFormulas(t *testing.T) {
	report := tallytest.Report(t, tallytest.Sample())
	for _, c := range []struct{ text, name, want string }{
		{"x = 'acme.tools - acme.read'", "x", "2"},
		{"x_percent = 'share(acme.read, acme.tools)'", "x_percent", "60%"},
		{"x = 'acme.read + birch.read'", "x", "6 inferred"},
		{"x = 'cedar.facts.seats - 1'", "x", "899 quoted"},
		{"x = 'cedar.facts.seats + birch.read'", "x", "903 inferred"},
		{"odd = 'filter(1 .. acme.tools, # % 2 == 1)'\nx = 'max(map(report.odd, # * 2))'", "x", "10"},
		{`x = '"getTask" in acme.tools.names'`, "x", "true"},
		{"x = 'acme.tools / 2'", "x", `f.toml:1: figure "x": this has no result, since 2.5 is not a whole number`},
		{"x = 'share(1, acme.unsure)'", "x", `f.toml:1: figure "x": this has no result, since share needs a whole above zero`},
		{"x = '3'", "x", `f.toml:1: figure "x": this names no figure`},
		{"x = 'acme.raed'\ny = 'report.x'", "y", `f.toml:1: figure "x": unknown figure "acme.raed"; did you mean "acme.read"?`},
		{"x = 'len(1 .. acme.tools * 100000000)'", "x", `f.toml:1: figure "x": this is past the limit of a million steps`},
		{"x = ", "x", "f.toml:1: this is not valid TOML"},
	} {
		figures, diags := figure.NewSet(report, nil, nil), &diag.List{}
		claim.LoadFormulas(fstest.MapFS{"f.toml": {Data: []byte(c.text)}}, "f.toml", figures, diags)
		found, err := figures.Lookup("report." + c.name)
		got := found.String()
		if found.Inferred {
			got += " inferred"
		}
		if found.Quoted {
			got += " quoted"
		}
		if err != nil {
			got = tallytest.Messages(diags)
		}
		if got != c.want && (err == nil || !strings.HasPrefix(got, c.want) || strings.Contains(got, "\n")) {
			t.Errorf("%s:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}
