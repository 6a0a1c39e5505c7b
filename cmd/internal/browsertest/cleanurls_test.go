package browsertest

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"
	"time"
)

// serveClean acts as "npx serve" does: it redirects en/index.html to en, and tools.html to tools.
func serveClean(t *testing.T, s site, folder string) (root string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if clean, isPage := strings.CutSuffix(r.URL.Path, ".html"); isPage {
			http.Redirect(w, r, path.Join("/", strings.TrimSuffix(clean, "/index")), http.StatusMovedPermanently)
			return
		}
		name, inside := strings.CutPrefix(strings.TrimSuffix(r.URL.Path, "/")+"/", folder)
		for _, file := range []string{path.Clean(name), path.Clean(name) + ".html", name + "index.html"} {
			if data, err := fs.ReadFile(s.files(), file); inside && err == nil {
				http.ServeContent(w, r, file, time.Time{}, bytes.NewReader(data))
				return
			}
		}
		http.NotFound(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + folder
}

func TestTheArticleHoldsWhereTheHostDropsIndexHTML(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		folder    string
		noScripts bool
	}{{"/", false}, {"/", true}, {subPath, false}} {
		root := serveClean(t, fixtureSite(t), c.folder)
		tab := NewTab(t, Reader{Languages: "ja", NoScripts: c.noScripts})
		tab.Open(root + "index.html")
		Expect(tab, `document.querySelector('a[hreflang="de"]').href`, root+"de/index.html")
		tab.Open(root + "de/index.html")
		Expect(tab, `getComputedStyle(document.querySelector(".masthead")).display`, "flex")
		Expect(tab, `document.querySelector('.pages a[href="tools.html"]').href`, root+"de/tools.html")
		if !c.noScripts {
			Expect(tab, `document.querySelector(".skip").href === location.href + "#main"`, true)
		}
	}
}
