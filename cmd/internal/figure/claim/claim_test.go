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

// load evaluates one claim, named "it", on line 2.
func load(t *testing.T, condition string, broken ...string) (*claim.Set, *diag.List) {
	t.Helper()
	diags := &diag.List{}
	fsys := fstest.MapFS{"claims.toml": {Data: []byte("\nit = '" + condition + "'")}}
	return claim.Load(fsys, "claims.toml", figure.NewSet(tallytest.Report(t, tallytest.Sample()), nil, broken), diags), diags
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]string{
		`total.read_share >= 45`:                                                `true: `,
		`not (total.read_share >= 45)`:                                          `false: total.read_share is 45%`,
		`abs(total.read - total.write) < 10.5`:                                  `false: total.read is 126, total.write is 155`,
		`acme.on.2025-01-05.tools < acme.tools`:                                 `true: `,
		`not (acme.on.2025-01-05.tools < acme.tools)`:                           `false: acme.on.2025-01-05.tools is 2, acme.tools is 5`,
		`acme.method == "verbs" or dune.counted`:                                `false: acme.method is annotations, dune.counted is false`,
		`acme.read > 0 and (acme.write > 9 or dune.counted) and birch.read > 9`: `false: acme.write is 2, dune.counted is false, birch.read is 3`,
		`total.checked > "2025-03-11"`:                                          `true: `,
		`not (total.checked > "2025-03-11")`:                                    `false: total.checked is 2025-03-12`,
		`"cedar" in lowest.ids`:                                                 `true: `,
		`not ("cedar" in lowest.ids)`:                                           `false: lowest.ids is ["cedar"] (Cedar has 44%)`,
		`highest.ids == ["acme"]`:                                               `false: highest.ids is ["acme", "birch"] (Acme has 60%, Birch has 60%)`,
	} {
		claims, diags := load(t, condition)
		result, err := claims.Lookup("it")
		if got := fmt.Sprintf("%t: %s", result.Holds, result.Values); got != want || err != nil || !result.Evaluated {
			t.Errorf("%s: got %q, want %q; %v %s", condition, got, want, err, tallytest.Messages(diags))
		}
	}
}

func TestHas(t *testing.T) {
	for condition, want := range map[string]string{
		`has(acme.tools, acme.on.2025-01-05.tools) and acme.tools == 5`: `true: `,
		`has(acme.tools) and acme.tools == 6`:                           `false: acme.tools is 5`,
		`has(acme.tool.gone) and acme.tool.gone.access == "read"`:       `false: the data has no acme.tool.gone`,
		`elm.counted and has(acme.tools, elm.tools)`:                    `false: the data has no elm.tools`,
		`has(acme.on.2020-01-01.tools)`:                                 `false: the data has no acme.on.2020-01-01.tools`,
		`has(cedar.deletes) and cedar.deletes == 0`:                     `false: the data has no cedar.deletes`,
		`not has(acme.sources.gone.date)`:                               `true: `,
	} {
		claims, diags := load(t, condition)
		result, _ := claims.Lookup("it")
		if got := fmt.Sprintf("%t: %s", result.Holds, result.Values); got != want || !result.Evaluated {
			t.Errorf("%s: got %q, want %q; %s", condition, got, want, tallytest.Messages(diags))
		}
	}
}

func TestBadConditions(t *testing.T) {
	for condition, want := range map[string]string{
		`total.raed > 1`:                   `unknown figure "total.raed"; did you mean "total.read"?`,
		`total.read + 1`:                   `the result is a number`,
		`total.read >`:                     `unexpected token EOF`,
		`has("acme.tools")`:                `has takes the names of figures without quotes`,
		`has(acme.read) and acme.raed > 1`: `unknown figure "acme.raed"`,
		`has(acme.raed)`:                   `unknown figure "acme.raed"; did you mean "acme.read"?`,
		`1 < 2`:                            `this names no figure`,
		`cedar.deletes == 0`:               `the data does not tell the figure "cedar.deletes"`,
		`total.read == "126"`:              `this compares a number with a text`,
		`total.read > now().Day`:           `unknown`,
		`acme.name == "Acme"`:              `"acme.name" is for the prose`,
		strings.Repeat("(", 1001):          `this is past the limit of 1000 characters`,
	} {
		_, diags := load(t, condition)
		if got := tallytest.Messages(diags); !strings.HasPrefix(got, `claims.toml:2: claim "it": `+want) {
			t.Errorf("%.40s: got %q, want %q", condition, got, want)
		}
	}
}

func TestABrokenServerIsNotBlamedOnClaims(t *testing.T) {
	for _, condition := range []string{"elm.tools > 0", "total.tools > 281", "has(elm.tools)"} {
		claims, diags := load(t, condition, "elm")
		if result, _ := claims.Lookup("it"); result.Evaluated || diags.Failed() {
			t.Errorf("%s: got %+v %s", condition, result, tallytest.Messages(diags))
		}
	}
}

func TestAnUnusedClaimIsANotice(t *testing.T) {
	claims, diags := load(t, "total.read > 0")
	claims.NoticeUnused([]string{"it"}, diags)
	if got := tallytest.Messages(diags); got != "" {
		t.Errorf("used: got %q", got)
	}
	claims.NoticeUnused(nil, diags)
	if got := tallytest.Messages(diags); !strings.HasPrefix(got, `claims.toml:2: notice: claim "it" guards no sentence`) {
		t.Errorf("unused: got %q", got)
	}
}
