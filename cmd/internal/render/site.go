// Package render takes a checked project and gives every file of the site, one
// by one, to a sink. It adds a fault for each template that fails and each link
// that leads nowhere.
package render

import (
	"cmp"
	"errors"
	"sync"
	"sync/atomic"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render/echarts"
	"toolcount/cmd/internal/render/links"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/parallel"
)

// Sink takes a finished file. It is called from many goroutines, and must not keep the data.
type Sink func(name string, data []byte) error

type site struct {
	*project.Project
	languages []*language
	// profiles are in the order of Report.All, which has the counted servers first.
	profiles []*Profile
	// library is nil where the charts stay static.
	library *echarts.Library
	// repeats has the output of the templates that all languages share.
	repeats sync.Map
	links   *links.Checker
	faults  *diag.List
	sink    Sink
}

// language is one edition, with what its pages share.
type language struct {
	site *site
	*content.Language
	charts chart.Maker
	frames [2]*Frame // by the depth of the page
	// repeats has the output of the templates that many pages show.
	repeats sync.Map
}

// job writes some of the site's files.
type job func(*press) error

// errFault ends a job whose fault is on the list.
var errFault = errors.New("see the list of faults")

// Site renders a project that has no error. The library may be nil. The error
// is the sink's, or our own; what an editor can mend goes to the faults.
func Site(p *project.Project, library *echarts.Library, faults *diag.List, sink Sink) error {
	s := &site{Project: p, library: library, links: links.NewChecker(), faults: faults, sink: sink}
	s.profiles = parallel.Map(p.Report.All.Servers, newProfile)
	for _, e := range p.Languages {
		l := &language{site: s, Language: e, charts: chart.Maker{Locale: e.Locale}}
		l.frames = [2]*Frame{l.newFrame(""), l.newFrame("../")}
		s.languages = append(s.languages, l)
	}
	if err := s.run(s.jobs()); err != nil {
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

// jobs has the long ones first, so that the cores finish together.
func (s *site) jobs() []job {
	inEachLanguage := func(page job) job {
		return func(p *press) error { return p.inEachLanguage(func() error { return page(p) }) }
	}
	jobs := []job{
		inEachLanguage((*press).articlePage), (*press).explorerPages, inEachLanguage((*press).methodPage),
		(*press).cards, inEachLanguage((*press).changesPage),
	}
	jobs = append(jobs, s.downloadJobs()...)
	for i, server := range s.Report.All.Servers {
		jobs = append(jobs, func(p *press) error { return p.serverPages(server, s.profiles[i]) })
	}
	return append(jobs, (*press).rootPage, (*press).notFoundPage, (*press).sitemap, (*press).vendorFiles)
}

// run gives up on the remaining jobs after an error that is no editor's fault.
func (s *site) run(jobs []job) error {
	var stopped atomic.Bool
	return cmp.Or(parallel.MapWith(jobs, func() func(job) error {
		p, parses := s.newPress()
		return func(work job) error {
			if !parses || stopped.Load() {
				return nil
			}
			if err := work(p); err != nil && !errors.Is(err, errFault) {
				stopped.Store(true)
				return err
			}
			return nil
		}
	})...)
}

func (s *site) writeFile(name string, data []byte) error {
	s.links.AddFile(name)
	return s.sink(name, data)
}
