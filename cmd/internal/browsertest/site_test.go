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

// subPath is where a host keeps the site.
const subPath = "/desk/mcp/"

// scratch outlives each test, for the site that they share.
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
	shipping    sync.Once
)

func needECharts(t testing.TB) {
	t.Helper()
	loadECharts.Do(func() { _, errECharts = echarts.Load(t.Context()) })
	if errECharts != nil {
		sitetest.Skip(t, "there is no ECharts: "+errECharts.Error())
	}
}

// shipped gives the report as it is published, built once.
func shipped(t *testing.T) site {
	t.Helper()
	needECharts(t)
	folder := filepath.Join(scratch, "site")
	shipping.Do(func() { sitetest.Shipped(t).Build("-require-echarts", "-out", folder) })
	if _, err := os.Stat(folder); err != nil {
		t.Fatal("the shipped report did not build; an earlier test says why")
	}
	return site(folder)
}

// built gives the site of an edited project.
func built(t testing.TB, project *sitetest.Project, args ...string) site {
	t.Helper()
	needECharts(t)
	project.Build(append(args, "-require-echarts")...)
	return site(project.Path("site"))
}

func (s site) files() fs.FS { return os.DirFS(string(s)) }

// glob gives the names that match, of which there must be some.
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

// onDisk gives the site's address as a file URL.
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

// serve gives the address of a site on loopback.
func serve(t testing.TB, host http.Handler) string {
	server := httptest.NewServer(host)
	t.Cleanup(server.Close)
	return server.URL + subPath
}

// fromDiskAndHost runs a test on the shipped site at both kinds of address.
func fromDiskAndHost(t *testing.T, test func(t *testing.T, root string)) {
	t.Parallel()
	s := shipped(t)
	t.Run("file", func(t *testing.T) { test(t, s.onDisk()) })
	t.Run("sub-path", func(t *testing.T) { test(t, serve(t, s)) })
}

// visit gives a tab whose pages must log no error, and ask for nothing outside the site.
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
