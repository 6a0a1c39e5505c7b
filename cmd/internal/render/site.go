// Package render takes a checked project and passes every file of the site, one
// by one, to a sink. It adds an error for each template that fails and each link
// that leads nowhere. This package has the pages and their data; package
// templating runs the templates.
package render

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/render/echarts"
	"toolcount/cmd/internal/render/links"
	"toolcount/cmd/internal/render/templating"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/textfile"
	"toolcount/cmd/internal/visible"
)

// Sink takes a finished file. It is called from many goroutines, and must not keep the reader.
type Sink func(name string, content io.Reader) error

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
	// hasEnglish is set if a language lacks labels, which then appear in English.
	hasEnglish bool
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
var errReported = errors.New("see the diagnostics")

// Site renders a project that has no error. The library may be nil. Diagnostics in the
// project's files go to the list; any other failure, such as the sink's, is the error.
func Site(p *project.Project, library *echarts.Library, diags *diag.List, sink Sink) error {
	return (&site{Project: p, library: library, diags: diags, sink: sink}).render()
}

func (s *site) render() error {
	p, diags := s.Project, s.diags
	s.links = links.NewChecker()
	if s.frozenAs != "" {
		s.addCurrentSite()
	}
	s.editions = readEditions(p.Theme.Static, diags)
	s.hasEnglish = slices.ContainsFunc(p.Languages, func(l *content.Language) bool { return l.Locale.FallsBack() })
	s.dataDirection = locale.DirectionOf(p.Settings.DataLanguage)
	s.ownPages = p.Languages[0].OwnPages()
	var locales []*locale.Locale
	for _, e := range p.Languages {
		l := &language{site: s, Language: e, charts: chart.Builder{Locale: e.Locale, Figures: s.Figures}}
		l.frames = [2]*Frame{l.newFrame(""), l.newFrame("../")}
		s.languages = append(s.languages, l)
		locales = append(locales, e.Locale)
	}
	err := s.writePages(locales)
	if failure, ok := errors.AsType[*templating.Error](err); ok {
		diags.Add(failure.Diagnostic)
		return nil
	}
	if err != nil {
		return err
	}
	// Last, so that a clash with a page is always reported at the project's file.
	if err := s.copyFiles(); err != nil {
		return err
	}
	if !diags.Failed() {
		for _, l := range locales {
			l.NoticeUnused(s.templates.Shows)
		}
		s.reportDeadLinks()
		s.noticeQueue()
	}
	return nil
}

func (s *site) writePages(locales []*locale.Locale) (err error) {
	if s.templates, err = templating.Parse(s.Theme, locales, s.functions()); err != nil {
		return err
	}
	return s.run(s.jobs())
}

// jobs has the long ones first, so that the cores finish together.
func (s *site) jobs() []job {
	var jobs []job
	for _, spec := range s.allPages() {
		jobs = append(jobs, func(r *renderer) error { return spec.write(r, spec) })
	}
	jobs = append(jobs, (*renderer).feeds, (*renderer).cards)
	jobs = append(jobs, s.downloadJobs()...)
	for _, server := range s.Report.All.Servers {
		jobs = append(jobs, func(r *renderer) error { return r.serverPages(server) })
		if len(server.Steps) > 0 {
			jobs = append(jobs, func(r *renderer) error { return r.historyPages(server) })
		}
	}
	if s.frozenAs == "" {
		jobs = append(jobs, (*renderer).droppedLanguages, (*renderer).notFoundPage, (*renderer).sitemap)
	}
	return append(jobs, (*renderer).rootPage, (*renderer).vendorFiles)
}

// run skips the remaining jobs after an error that would fail them too, such as a broken template or a full disk.
func (s *site) run(jobs []job) error {
	var stopped atomic.Bool
	return cmp.Or(parallel.MapWith(jobs, func() func(job) error {
		r := s.newRenderer()
		return func(work job) error {
			if stopped.Load() {
				return nil
			}
			err := work(r)
			if err != nil && !errors.Is(err, errReported) {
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
	return s.send(name, data)
}

// writePage is writeFile for a page whose links are to be checked.
func (s *site) writePage(name string, data []byte) error {
	s.made.Store(strings.ToLower(name), true)
	s.links.AddPage(name, data)
	return s.send(name, data)
}

func (s *site) send(name string, data []byte) error {
	if s.hasEnglish {
		data = templating.MarkEnglish(name, data)
	}
	return s.sink(name, bytes.NewReader(data))
}

// noticeQueue says how many tools await review. The pages mark each of them.
func (s *site) noticeQueue() {
	var queue []tally.Queued
	for _, server := range s.Report.All.Servers {
		queue = append(queue, server.Queue()...)
	}
	if len(queue) > 0 {
		s.diags.Noticef(queue[0].List.Pos(queue[0].Tool.Tool), "%s", tally.ReviewAdvice(len(queue)))
	}
}

func (s *site) writeXML(name string, document any) error {
	text, err := xml.MarshalIndent(document, "", " ")
	if err != nil {
		return err
	}
	return s.writeFile(name, append([]byte(xml.Header), text...))
}

// writeScript writes data as a script that sets a global, since a page on disk may not fetch JSON.
func (s *site) writeScript(name, global string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.writeFile(name, slices.Concat([]byte("window."+global+" = "), data, []byte(";\n")))
}

// pageSpec describes a page that each language has once.
type pageSpec struct {
	// kind is Menu.Kind in the templates, and path the address in a language's folder.
	kind, path string
	// menuLabel is the key of the page's label in the menu, if it is there, and menuOrder its place there.
	menuLabel string
	menuOrder int
	// texts are the Markdown files that the page shows.
	texts []string
	// write renders the page in all languages.
	write func(*renderer, pageSpec) error
}

// pages is the one list from which the jobs, the sitemap and the menu are made.
// To add a page, add a row. Slow pages come first, so that the cores finish together.
var pages = []pageSpec{
	{"article", address.Article, "nav.article", 1, articleTexts, perLanguage((*renderer).articlePage)},
	{"method", address.Method, "nav.method", 5, []string{content.Method}, perLanguage((*renderer).methodPage)},
	{"tools", address.Explorer, "nav.tools", 3, nil, (*renderer).explorerPages},
	{"servers", address.Servers, "nav.servers", 2, nil, (*renderer).serverListPages},
	{"figures", address.Figures, "", 0, nil, (*renderer).figuresPages},
	{"changes", address.Changes, "nav.changes", 4, nil, (*renderer).changesPages},
	{"allow", address.Allow, "", 0, nil, (*renderer).allowPages},
}

var articleTexts = []string{content.Article, content.Corrections}

func perLanguage(write func(*renderer, pageSpec) error) func(*renderer, pageSpec) error {
	return func(r *renderer, spec pageSpec) error {
		return r.inEachLanguage(func() error { return write(r, spec) })
	}
}

// allPages are the built-in pages and the project's own.
func (s *site) allPages() []pageSpec {
	all := slices.Clone(pages)
	for _, page := range s.ownPages {
		all = append(all, pageSpec{
			kind: ownKind(page), path: address.Page(page.Name), texts: []string{page.Name},
			write: perLanguage((*renderer).ownPage),
		})
	}
	return all
}

// pageOf returns the address of the page that shows a text.
// A server's note and a project's own page have the name of their page.
func pageOf(text string) string {
	for _, spec := range pages {
		if slices.Contains(spec.texts, text) {
			return spec.path
		}
	}
	return address.Page(text)
}

func (s *site) downloadJobs() []job {
	file := func(name string, content func() ([]byte, error)) job {
		return func(*renderer) error {
			data, err := content()
			if err != nil {
				return err
			}
			return s.writeFile(name, visible.Bytes(data))
		}
	}
	title := s.Languages[0].Texts[content.Article].Title
	return []job{
		file(download.JSONPath, func() ([]byte, error) { return download.ToolsJSON(s.Report) }),
		file(download.CSVPath, func() ([]byte, error) { return download.ToolsCSV(s.Report) }),
		file(download.HistoryPath, func() ([]byte, error) { return download.HistoryCSV(s.Report) }),
		file(download.UnlistedPath, func() ([]byte, error) { return download.UnlistedCSV(s.Report) }),
		file(download.FactsPath, func() ([]byte, error) { return download.FactsCSV(s.Report, s.Settings.Original) }),
		file(download.SummaryPath, func() ([]byte, error) { return download.Summarize(s.Report).JSON() }),
		file(download.PackagePath, func() ([]byte, error) { return download.Package(s.Report, s.Settings, title) }),
	}
}

// copyFiles publishes the texts' pictures and the static files.
func (s *site) copyFiles() error {
	for _, picture := range content.Pictures(s.Languages) {
		open := func() (io.ReadCloser, error) {
			data, err := picture.Read()
			return io.NopCloser(bytes.NewReader(data)), err
		}
		if err := s.copyFile(picture.Path, picture.Name, open, "rename this file"); err != nil {
			return err
		}
	}
	for _, file := range s.Theme.Static {
		if s.frozenAs != "" && belongsToCurrentSite(file.Name) {
			continue
		}
		if err := s.copyFile(file.Path, file.Name, file.Open, "rename this file, or override the template"); err != nil {
			return err
		}
	}
	return nil
}

// copyFile publishes the project's file at path under a name. The fix is for a name that is taken.
func (s *site) copyFile(path, name string, open func() (io.ReadCloser, error), fix string) error {
	file, err := open()
	if errors.Is(err, textfile.ErrLinkLeaves) {
		textfile.Unreadable(path, err, s.diags)
		return nil
	}
	if err != nil {
		cause := cmp.Or(errors.Unwrap(err), err)
		s.diags.Errorf(diag.File(path), "cannot read this: %v; replace it with a plain file", cause)
		return nil
	}
	defer file.Close()
	if _, isMade := s.made.Load(strings.ToLower(name)); isMade || !s.links.AddFile(name) {
		s.diags.Errorf(diag.File(path), "the build makes %s itself; %s", name, fix)
		return nil
	}
	return s.sink(name, file)
}
