// Package preview takes a project's folder and returns a web server that shows
// its site from memory, rebuilds it on any change, and reloads the browser.
package preview

import (
	"bytes"
	"io"
	"io/fs"
	"strconv"
	"sync"
	"time"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render"
	"toolcount/cmd/internal/render/echarts"
)

// Preview is the latest state of a project. It is an http.Handler.
type Preview struct {
	project fs.FS
	library *echarts.Library

	mu     sync.Mutex
	latest *version
}

// version is the outcome of one build. It never changes.
type version struct {
	id string
	// files are those of the last build that had no error.
	files map[string][]byte
	// errors stopped the build. Remarks are its warnings and notices.
	errors, remarks []diag.Diagnostic
	// outdated is closed when there is a newer version.
	outdated chan struct{}
}

// New returns a preview that has built nothing yet. With no library, its charts are static.
func New(project fs.FS, library *echarts.Library) *Preview {
	return &Preview{project: project, library: library, latest: &version{outdated: make(chan struct{})}}
}

func (p *Preview) current() *version {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.latest
}

// Rebuild builds the project and tells the browsers.
// It returns the project, which is usable only if the diagnostics hold no error.
func (p *Preview) Rebuild(diags *diag.List) *project.Project {
	var mu sync.Mutex
	files := map[string][]byte{}
	loaded := project.Load(p.project, diags)
	loaded.Settings.BaseURL = "" // the preview is not where the site will be
	if !diags.Failed() {
		err := render.Site(loaded, p.library, diags, func(name string, content io.Reader) error {
			var data bytes.Buffer
			_, err := io.Copy(&data, content)
			mu.Lock()
			defer mu.Unlock()
			files[name] = data.Bytes()
			return err
		})
		if err != nil {
			diags.Errorf(diag.File("site"), "%v", err)
		}
	}

	// An id made from the time also differs from the ids of an earlier run.
	next := &version{id: strconv.FormatInt(time.Now().UnixNano(), 36), files: files, outdated: make(chan struct{})}
	p.mu.Lock()
	defer p.mu.Unlock()
	if diags.Failed() {
		next.files = p.latest.files
	}
	for _, diagnostic := range diags.Sorted() {
		diagnostic.Message = cli.Pasteable(diagnostic.Message)
		if diagnostic.Severity == diag.Error {
			next.errors = append(next.errors, diagnostic)
		} else {
			next.remarks = append(next.remarks, diagnostic)
		}
	}
	close(p.latest.outdated)
	p.latest = next
	return loaded
}
