package render

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/visible"
)

const echartsFolder = "vendor/echarts/"

// Figure is a chart on a page.
type Figure struct {
	Chart *chart.Chart
	// Views are empty where the chart stays static.
	Views           []chart.View
	DataHref, Image string
}

// figure writes a chart's picture and data, for a page in the language's own folder.
func (r *renderer) figure(model *chart.Chart) (*Figure, error) { return r.figureNamed(model.ID, model) }

// figureNamed is figure with another name for the files than the chart's id.
func (r *renderer) figureNamed(name string, model *chart.Chart) (*Figure, error) {
	figure := &Figure{Chart: model.Directed(), DataHref: address.Chart(name, "csv"), Image: address.Chart(name, "svg")}
	table, err := download.CSV(model.Table.Records())
	if err != nil {
		return nil, err
	}
	if err := r.site.writeFile(r.Code+"/"+figure.DataHref, visible.Bytes(table)); err != nil {
		return nil, err
	}
	if r.site.library != nil {
		if figure.Views, err = figure.Chart.Views(); err != nil {
			return nil, err
		}
	}
	return figure, r.writePicture(name, model)
}

func (r *renderer) writePicture(name string, model *chart.Chart) error {
	picture := model.StandaloneSVG()
	if publisher := r.site.Settings.Publisher; publisher != "" {
		picture.AddCredit(r.Locale.T("footer.publisher") + " " + publisher)
	}
	if edition := r.editionName(); edition != "" {
		picture.AddCredit(edition)
	}
	return r.write(address.Chart(name, "svg"), "chart.svg", picture)
}

// echartsHref is the library's address from a language's folder, or empty if there is none.
func (s *site) echartsHref() string {
	if s.library == nil {
		return ""
	}
	return "../" + echartsFolder + "echarts.min.js"
}

func (r *renderer) vendorFiles() error {
	if r.site.library == nil {
		return nil
	}
	library := r.site.library
	files := map[string][]byte{"echarts.min.js": library.Script, "LICENSE": library.License, "NOTICE": library.Notice}
	for name, data := range files {
		if err := r.site.writeFile(echartsFolder+name, data); err != nil {
			return err
		}
	}
	return nil
}

// bars draws the segments of a bar, and then their labels on top. It is in Go for speed: each server has it in each
// language, and a template would escape each of its many values by reflection. docs/speed.md has the figures.
func bars(marks []chart.Mark) template.HTML {
	var segments, labels strings.Builder
	for _, m := range marks {
		if m.Width > 0 {
			segments.WriteString(segment(m))
		}
		if m.IsOutside {
			labels.WriteString(outsideLabel(m))
		} else if m.Width > 0 && m.Label != "" {
			labels.WriteString(segmentLabel(m))
		}
	}
	return template.HTML(segments.String() + labels.String())
}

func segment(m chart.Mark) string {
	tip, title := html.EscapeString(m.Tip), ""
	if tip != "" {
		title = "<title>" + tip + "</title>"
	}
	rect := fmt.Sprintf(`<rect class="%s" x="%s" width="%s" height="100%%">%s</rect>`, m.Tone, m.X, m.Width, title)
	if m.Href == "" {
		return rect
	}
	return fmt.Sprintf(`<a href="%s" aria-label="%s">%s</a>`, html.EscapeString(m.Href), tip, rect)
}

func outsideLabel(m chart.Mark) string {
	place := fmt.Sprintf(`x="%s" dx="-6" text-anchor="end"`, m.X)
	if m.AtEnd {
		place = fmt.Sprintf(`x="%s" dx="6"`, m.X+m.Width)
	}
	return fmt.Sprintf(`<text class="value" y="50%%" dy="5" %s>%s</text>`, place, html.EscapeString(m.Label))
}

func segmentLabel(m chart.Mark) string {
	class, place := "inside on-"+string(m.Tone), `dx="6"`
	if m.IsTight {
		class += " tight"
	}
	if m.AtEnd {
		place = `x="100%" dx="-6" text-anchor="end"`
	}
	return fmt.Sprintf(`<text class="%s" y="50%%" dy="5" %s>%s</text>`, class, place, html.EscapeString(m.Label))
}

func (l *language) chartOf(block article.Block) (*chart.Chart, error) {
	if block.Group == "" {
		return l.charts.Build(block.Chart, block.Value, l.site.Report)
	}
	group, err := l.site.Figures.Group(block.Group)
	if err != nil {
		return nil, err
	}
	return l.charts.BuildOf(block.Chart, block.Value, group)
}

// placeChart writes a chart's files again for each further page, since the picture carries the page's title.
func (r *renderer) placeChart(page string, block article.Block) (*Figure, error) {
	model, err := r.chartOf(block)
	if err != nil {
		r.site.diags.Errorf(block.Pos, "%v", err)
		return nil, errReported
	}
	model.Title = cmp.Or(block.Title, model.Title)
	if model.ID == chart.History || page != r.FirstPageWith(model.ID) { // the Changes page has the first history
		return r.figureNamed(model.ID+"."+page, model)
	}
	return r.figure(model)
}
