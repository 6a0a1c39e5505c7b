package browsertest

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"toolcount/cmd/internal/render/echarts"
	"toolcount/cmd/internal/sitetest"
)

// subPath is the path under which the test server serves the site.
const subPath = "/desk/mcp/"

// scratch is a temporary folder for the shared sites, which outlive each test.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "toolcount-browsertest-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	defer Quit()
	m.Run()
}

// site is the folder of a built site.
type site string

var (
	loadECharts sync.Once
	errECharts  error
)

func needECharts(t testing.TB) {
	t.Helper()
	sitetest.Slow(t)
	loadECharts.Do(func() { _, errECharts = echarts.Load(t.Context()) })
	if errECharts != nil {
		sitetest.Skip(t, "there is no ECharts: "+errECharts.Error())
	}
}

// inFourLanguages returns the fixture with French and Spanish added, so that every built-in label is on
// some page. Their prose stays English.
func inFourLanguages(t testing.TB) *sitetest.Project {
	t.Helper()
	project := sitetest.Fixture(t)
	addLanguages(project, "es", "fr")
	return project
}

// These sites are built once, and shared by the tests that do not edit the project.
var (
	fixtureSite = sharedSite("fixture", inFourLanguages)
	releaseSite = sharedSite("release", sitetest.Release) // for what depends on real lengths of text
)

func sharedSite(name string, project func(testing.TB) *sitetest.Project) func(*testing.T) site {
	var build sync.Once
	return func(t *testing.T) site {
		t.Helper()
		needECharts(t)
		folder := filepath.Join(scratch, name)
		build.Do(func() { project(t).Build("-require-echarts", "-out", folder) })
		if _, err := os.Stat(folder); err != nil {
			t.Fatalf("the %s did not build; an earlier test says why", name)
		}
		return site(folder)
	}
}

// built returns the site of an edited project.
func built(t testing.TB, project *sitetest.Project, args ...string) site {
	t.Helper()
	needECharts(t)
	project.AcceptTranslations()
	project.Build(append(args, "-require-echarts")...)
	return site(project.Path("site"))
}

func (s site) files() fs.FS { return os.DirFS(string(s)) }

// glob returns the names that match, of which there must be some.
func (s site) glob(t *testing.T, pattern string) []string {
	t.Helper()
	names, _ := fs.Glob(s.files(), pattern)
	if len(names) == 0 {
		t.Fatalf("the site has no %s", pattern)
	}
	return names
}

func (s site) read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(s.files(), name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// onDisk returns the site's address as a file URL.
func (s site) onDisk() string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(string(s)), "/") + "/"
	return (&url.URL{Scheme: "file", Path: path}).String()
}

// ServeHTTP acts as a static host does: files under subPath, and 404.html for all else.
func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, inside := strings.CutPrefix(r.URL.Path, subPath)
	if data, err := fs.ReadFile(s.files(), name); inside && err == nil {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		return
	}
	page, _ := fs.ReadFile(s.files(), "404.html")
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(page)
}

// serve returns the address of a site on loopback.
func serve(t testing.TB, host http.Handler) string {
	server := httptest.NewServer(host)
	t.Cleanup(server.Close)
	return server.URL + subPath
}

// fromDiskAndHost runs a test on the fixture's site, once from file:// and once over HTTP.
func fromDiskAndHost(t *testing.T, test func(t *testing.T, root string)) {
	t.Parallel()
	s := fixtureSite(t)
	t.Run("file", func(t *testing.T) { test(t, s.onDisk()) })
	t.Run("sub-path", func(t *testing.T) { test(t, serve(t, s)) })
}

// visit returns a tab whose pages must log no error, and ask for nothing outside the site.
func visit(t testing.TB, root string, reader Reader) *Tab {
	t.Helper()
	tab := NewTab(t, reader)
	t.Cleanup(func() {
		for _, message := range tab.ConsoleErrors() {
			t.Errorf("console error: %s", message)
		}
		for _, address := range tab.Requests() {
			if !strings.HasPrefix(address, root) && !strings.HasPrefix(address, "data:") {
				t.Errorf("request outside the site: %s", address)
			}
		}
	})
	return tab
}
