// Package render takes a checked project and gives every file of the site, one
// by one, to a sink. It adds a fault for each template that fails and each link
// that leads nowhere.
package render

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/echarts"
	"toolcount/cmd/internal/links"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/project"
)

// Sink takes a finished file. It is called from many goroutines, and must not keep the data.
type Sink func(name string, data []byte) error

type site struct {
	*project.Project
	languages []*language
	// profiles are in the order of Report.All, which has the counted servers first.
	profiles []*Profile
	// repeats has the output of the templates that all languages share.
	repeats sync.Map
	// library is nil where the charts stay static.
	library *echarts.Library
	links   *links.Checker
	faults  *diag.List
	sink    Sink
}

// errFault ends a job whose fault is on the list.
var errFault = errors.New("see the list of faults")

// Site renders a project that has no error. The library may be nil. The error
// is the sink's, or our own; what an editor can mend goes to the faults.
func Site(p *project.Project, library *echarts.Library, faults *diag.List, sink Sink) error {
	s := &site{Project: p, library: library, links: links.NewChecker(), faults: faults, sink: sink}
	if !s.prepareLanguages() {
		return nil
	}
	s.profiles = parallel.Map(p.Report.All.Servers, newProfile)
	explorer := sync.OnceValues(s.newExplorer)
	// The long jobs come first, so that the cores finish together.
	jobs := append(s.downloadJobs(), func() error { return s.explorerIndexFile(explorer) })
	for _, l := range s.languages {
		jobs = append(jobs, l.articlePage, l.methodPage, l.changesPage, l.card, func() error { return l.explorerPage(explorer) })
	}
	jobs = append(jobs, s.rootPage, s.notFoundPage, s.sitemap, s.vendorFiles)
	for i, server := range p.Report.All.Servers {
		jobs = append(jobs, func() error { return s.serverPages(server, s.profiles[i]) })
	}
	if err := run(jobs); err != nil {
		return err
	}
	// Last, so that a clash with a page is always laid to the static file.
	if err := s.staticFiles(); err != nil {
		return err
	}
	if !faults.Failed() {
		s.reportDeadLinks()
	}
	return nil
}

// run gives up on the remaining jobs after an error that is no editor's fault.
func run(jobs []func() error) error {
	var stopped atomic.Bool
	return cmp.Or(parallel.Map(jobs, func(job func() error) error {
		if stopped.Load() {
			return nil
		}
		if err := job(); err != nil && !errors.Is(err, errFault) {
			stopped.Store(true)
			return err
		}
		return nil
	})...)
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (s *site) writeFile(name string, data []byte) error {
	s.links.AddFile(name)
	return s.sink(name, data)
}

func (s *site) reportDeadLinks() {
	for _, dead := range s.links.Dead() {
		s.faults.Errorf(s.origin(dead), "dead link %q: %s; correct or remove the link", diag.Excerpt(dead.Href), dead.Cause)
	}
}

// origin is where a link was typed: in Markdown, in a template or, failing both, the page that has it.
func (s *site) origin(dead links.Dead) diag.Pos {
	for _, l := range s.languages {
		if pos, typed := l.typedLink(dead); typed {
			return pos
		}
	}
	tail := strings.TrimLeft(dead.Href, "./")
	for _, file := range slices.Backward(s.Theme.Templates) {
		if before, _, found := strings.Cut(file.Text, tail+`"`); found && tail != "" {
			return diag.Pos{Path: file.Path, Line: strings.Count(before, "\n") + 1}
		}
	}
	return diag.File(path.Join("site", dead.Page))
}
