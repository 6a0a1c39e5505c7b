package preview

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"toolcount/cmd/internal/diag"
)

const eventsPath = "/_toolcount/events"

var (
	//go:embed overlay.html
	overlayText string
	//go:embed reload.js
	reloadScript string

	overlayTemplate = template.Must(template.New("overlay").Parse(overlayText))
)

// overlay is what the preview adds to each page.
type overlay struct {
	Version, Events string
	Errors, Remarks []diag.Diagnostic
	Script          template.JS
}

// HasWarnings is false where there are only notices, which stay folded.
func (o overlay) HasWarnings() bool {
	return slices.ContainsFunc(o.Remarks, func(d diag.Diagnostic) bool { return d.Severity == diag.Warning })
}

// IsLoopback reports whether a host name or address means this machine alone.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func (p *Preview) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another name that resolves to this machine would let a web page read the unpublished report.
	if !IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
		http.Error(w, "the preview answers to localhost alone", http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	if r.URL.Path == eventsPath {
		p.streamVersions(w, r)
		return
	}
	v, name := p.current(), strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, found := v.files[name]
	switch {
	case !found && v.files[name+"/index.html"] != nil:
		http.Redirect(w, r, "/"+name+"/", http.StatusFound)
	case !found:
		v.servePage(w, http.StatusNotFound, v.files["404.html"])
	case path.Ext(name) == ".html":
		v.servePage(w, http.StatusOK, data)
	default:
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}
}

// servePage adds the overlay to a page, which is empty before the first good build.
func (v *version) servePage(w http.ResponseWriter, status int, page []byte) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	body, end, _ := bytes.Cut(page, []byte("</body>"))
	// A write fails only when the browser has gone.
	_, _ = w.Write(body)
	_ = overlayTemplate.Execute(w, overlay{v.id, eventsPath, v.errors, v.remarks, template.JS(reloadScript)})
	_, _ = fmt.Fprintf(w, "</body>%s", end)
}

// streamVersions sends the id of the current version, and of each later one.
func (p *Preview) streamVersions(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		v := p.current()
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", v.id)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-v.outdated:
		case <-r.Context().Done():
			return
		}
	}
}
