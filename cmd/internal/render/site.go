// Package render takes a checked project and returns every file of the site, one
// by one, to a sink. It adds an error for each template that fails and each link
// that leads nowhere. This package has the pages and their data; package
// templating runs the templates.
package render

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render/echarts"
	"toolcount/cmd/internal/render/links"
	"toolcount/cmd/internal/render/templating"
	"toolcount/cmd/internal/tally"
)

// Sink takes a finished file. It is called from many goroutines, and must not keep the data.
type Sink func(name string, data []byte) error

type site struct {
	*project.Project
	languages []*language
	ownPages  []content.OwnPage
	editions  []Edition
	// frozenAs is the name of the edition that is being made. It is empty for the current site.
	frozenAs string
	// dataDirection is that of the language in which the tools are described.
	dataDirection string
	// made has the names of the build's own files, in lower case, since many systems do not tell the cases apart.
	made sync.Map
	// library is nil where the charts stay static.
	library   *echarts.Library
	templates *templating.Set
	links     *links.Checker
	diags     *diag.List
	sink      Sink
}

// language is the content of one language, with what its pages share.
type language struct {
	site *site
	*content.Language
	charts chart.Builder
	frames [2]*Frame // by the depth of the page
}

// job writes some of the site's files.
type job func(*renderer) error

// errReported ends a job that has already reported its diagnostic.
var errReported = errors.New("see the list of faults")

// Site renders a project that has no error. The library may be nil. Diagnostics in the
// project's files go to the list; any other failure, such as the sink's, is the error.
func Site(p *project.Project, library *echarts.Library, diags *diag.List, sink Sink) error {
	return (&site{Project: p, library: library, diags: diags, sink: sink}).render()
}

func (s *site) render() error {
	p, diags, sink := s.Project, s.diags, s.sink
	s.links, s.editions = links.NewChecker(), readEditions(p.Theme.Static, diags)
	if slices.ContainsFunc(p.Languages, func(l *content.Language) bool { return l.Locale.FallsBack() }) {
		s.sink = func(name string, data []byte) error { return sink(name, templating.MarkEnglish(name, data)) }
	}
	s.dataDirection, s.ownPages = locale.DirectionOf(p.Settings.DataLanguage), p.Languages[0].OwnPages()
	var locales []*locale.Locale
	for _, e := range p.Languages {
		l := &language{site: s, Language: e, charts: chart.Builder{Locale: e.Locale}}
		l.frames = [2]*Frame{l.newFrame(""), l.newFrame("../")}
		s.languages, locales = append(s.languages, l), append(locales, e.Locale)
	}
	if s.templates = templating.Parse(p.Theme, locales, s.functions(), diags); s.templates == nil {
		return nil
	}
	if s.frozenAs != "" {
		s.sink = s.freezingSink(s.sink)
	}
	if err := s.run(s.jobs()); err != nil {
		return err
	}
	diags.Add(s.templates.Failures()...)
	// Last, so that a clash with a page is always reported at the project's file.
	if err := s.copyFiles(); err != nil {
		return err
	}
	if !diags.Failed() {
		diags.Add(s.templates.UnknownLabels()...)
		s.checkPages()
		s.noticeUnsure()
	}
	return nil
}

// jobs has the long ones first, so that the cores finish together.
func (s *site) jobs() []job {
	var jobs []job
	for _, spec := range s.allPages() {
		jobs = append(jobs, func(r *renderer) error { return spec.write(r, spec) })
	}
	jobs = append(jobs, (*renderer).feeds, (*renderer).cards, (*renderer).appWords, (*renderer).droppedLanguages)
	jobs = append(jobs, s.downloadJobs()...)
	for _, server := range s.Report.All.Servers {
		jobs = append(jobs, func(r *renderer) error { return r.serverPages(server) })
		if len(server.Steps) > 0 {
			jobs = append(jobs, func(r *renderer) error { return r.historyPages(server) })
		}
	}
	return append(jobs, (*renderer).rootPage, (*renderer).notFoundPage, (*renderer).sitemap, (*renderer).vendorFiles)
}

// run gives up on the remaining jobs after an error that is not in the project's files, such as a full disk.
func (s *site) run(jobs []job) error {
	var stopped atomic.Bool
	return cmp.Or(parallel.MapWith(jobs, func() func(job) error {
		r := s.newRenderer()
		return func(work job) error {
			if stopped.Load() {
				return nil
			}
			if err := work(r); err != nil && !errors.Is(err, errReported) && !errors.Is(err, templating.ErrFailed) {
				stopped.Store(true)
				return err
			}
			return nil
		}
	})...)
}

func (s *site) writeFile(name string, data []byte) error {
	s.made.Store(strings.ToLower(name), true)
	s.links.AddFile(name)
	return s.sink(name, data)
}

// writePage is writeFile for a page whose links are to be checked.
func (s *site) writePage(name string, data []byte) error {
	s.made.Store(strings.ToLower(name), true)
	s.links.AddPage(name, data)
	return s.sink(name, data)
}

// noticeUnsure names the tools that the pages mark as unsure, all in one line.
func (s *site) noticeUnsure() {
	var unsure tally.UnsureTools
	for _, server := range s.Report.All.Servers {
		unsure.Add(server.List, server.Newest())
	}
	if advice := unsure.Advice(); advice != "" {
		s.diags.Noticef(unsure.First, "%s", advice)
	}
}
