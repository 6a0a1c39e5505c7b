package render

import (
	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/chart"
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
	for name, data := range map[string][]byte{"echarts.min.js": r.site.library.Script, "LICENSE": r.site.library.License, "NOTICE": r.site.library.Notice} {
		if err := r.site.writeFile(echartsFolder+name, data); err != nil {
			return err
		}
	}
	return nil
}
