package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// ciFolder is the folder with the npm packages and their settings.
const ciFolder = "../../../.ci"

// npmFile returns the path of a file in an installed package.
func npmFile(t *testing.T, name string) string {
	t.Helper()
	sitetest.Slow(t)
	path := filepath.Join(ciFolder, "node_modules", name)
	if _, err := os.Stat(path); err != nil {
		sitetest.Skip(t, name+` is missing; run "npm ci" in .ci`)
	}
	return path
}

// node runs a script, which must succeed, and returns what it printed.
func node(t *testing.T, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		sitetest.Skip(t, "Node.js is not on PATH")
	}
	output, err := exec.CommandContext(t.Context(), "node", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", filepath.Base(args[0]), err, output)
	}
	return strings.TrimSpace(string(output))
}

func TestPagesAreValidHTML(t *testing.T) {
	t.Parallel()
	command := []string{
		npmFile(t, "html-validate/bin/html-validate.mjs"),
		"--config", filepath.Join(ciFolder, "html-validate.json"), "--formatter", "text",
	}
	many := string(manySite(t))
	node(t, append(command, string(fixtureSite(t)), filepath.Join(many, manyPage), filepath.Join(many, "en/servers.html"))...)
}

func TestDataPackageIsValid(t *testing.T) {
	t.Parallel()
	npmFile(t, "datapackage")
	descriptor := filepath.Join(string(fixtureSite(t)), "data", "datapackage.json")
	if got, want := node(t, filepath.Join(ciFolder, "check-datapackage.js"), descriptor), "tools.csv: 46 rows\ntools-history.csv: "; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
