package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// conformanceSuite returns a Node that is new enough, and the official suite's script.
func conformanceSuite(t *testing.T) (node, script string) {
	sitetest.Slow(t)
	ci, err := filepath.Abs("../../.ci")
	if err != nil {
		t.Fatal(err)
	}
	script = filepath.Join(ci, "node_modules/@modelcontextprotocol/conformance/dist/index.js")
	const probe = `process.exit(parseInt(process.versions.node) >= 22 && fs.existsSync(process.argv[1]) ? 0 : 1)`
	for _, node := range []string{filepath.Join(ci, "node/bin/node"), "node"} {
		if exec.Command(node, "-e", probe, script).Run() == nil {
			return node, script
		}
	}
	sitetest.Skip(t, "needs Node 22 or later, and npm ci --prefix .ci")
	return "", ""
}

// These are the official suite's client scenarios for the authorization code flow, the only one that -login has.
func TestLoginConformance(t *testing.T) {
	t.Parallel()
	node, script := conformanceSuite(t)
	for _, scenario := range []string{
		"metadata-default", "metadata-var1", "metadata-var2", "metadata-var3",
		"scope-from-www-authenticate", "scope-from-scopes-supported", "scope-omitted-when-undefined",
		"token-endpoint-auth-basic", "token-endpoint-auth-post", "token-endpoint-auth-none",
		"2025-03-26-oauth-metadata-backcompat", "2025-03-26-oauth-endpoint-fallback",
		"resource-mismatch",
	} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			suite := exec.Command(node, script, "client", "--command", "toolcount classify -login -url", "--scenario", "auth/"+scenario)
			suite.Dir, suite.Env = t.TempDir(), append(suite.Environ(), "BROWSER="+testBrowser)
			output, err := suite.CombinedOutput()
			if err != nil {
				t.Fatalf("%v:\n%s", err, output)
			}
			contains(t, string(output), "0 failed, 0 warnings", "OVERALL: PASSED")
			if scenario == "resource-mismatch" { // which any failure would pass
				contains(t, string(output), "sign-in is for another address")
			}
		})
	}
}
