package chart

import (
	"encoding/json"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"toolcount/cmd/internal/locale"
)

// View is one state of an interactive chart. ECharts draws the marks over the
// page's own names and gridlines, so nothing moves when it takes over.
type View struct {
	Option json.RawMessage `json:"option"`
	// Links hold, by series and item, where a click leads.
	Links [][]string `json:"links"`
}

// Views returns the chart's ECharts options, one for each of its modes, or none
// for a chart that stays static. It is for a Directed chart.
// Colours are the style sheet's variables.
func (c *Chart) Views() ([]View, error) {
	switch {
	case c.Form == Dots || c.Form == Timeline:
		view, err := pointsView(c.Rows)
		return []View{view}, err
	case len(c.Modes) == 0:
		return nil, nil
	}
	shares, err := barsView(c, 100, func(row Row, series int) opts.BarData {
		mark := row.Marks[series]
		return barSegment(mark, float64(position(mark.count, row.Marks[0].count+row.Marks[1].count)), mark.shareLabel)
	})
	if err != nil {
		return nil, err
	}
	counts, err := barsView(c, mostTools(c.Rows), c.countSegment)
	if c.opensOnCounts {
		return []View{counts, shares}, err
	}
	return []View{shares, counts}, err
}

// mostTools is the size of the largest server, which sets the scale of the counts.
func mostTools(rows []Row) int {
	most := 1
	for _, row := range rows {
		if !row.IsGap && row.sum == "" {
			most = max(most, row.Marks[0].count+row.Marks[1].count)
		}
	}
	return most
}

func (c *Chart) countSegment(row Row, series int) opts.BarData {
	mark := row.Marks[series]
	switch {
	case row.sum == "":
		return barSegment(mark, float64(mark.count), mark.countLabel)
	case series > 0:
		return opts.BarData{Value: 0}
	case c.rightToLeft:
		return opts.BarData{Value: 0, Label: new(label("left", locale.Isolate(row.sum), "ink"))}
	}
	return opts.BarData{Value: 0, Label: new(label("right", row.sum, "ink"))}
}

func barSegment(mark Mark, value float64, text string) opts.BarData {
	inside := label(barLabelPosition(mark), text, "paper")
	inside.Show = opts.Bool(mark.count > 0)
	return opts.BarData{Name: mark.Tip, Value: value, Label: &inside}
}

func colour(name Tone) string { return "var(--" + string(name) + ")" }

// globalOptions hides the axes and legend, which the page draws itself. Tooltips
// use the item's name, because ECharts would treat a formatter's text as HTML.
func globalOptions(x opts.XAxis, y opts.YAxis) []charts.GlobalOpts {
	x.Show, x.Type, x.Min = opts.Bool(false), "value", 0
	y.Show, y.Inverse, y.AxisLabel = opts.Bool(false), opts.Bool(true), &opts.AxisLabel{}
	return []charts.GlobalOpts{
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithTooltipOpts(opts.Tooltip{
			Show: opts.Bool(true), Trigger: "item", BackgroundColor: colour("paper"), BorderColor: colour("rule"),
		}),
		charts.WithXAxisOpts(x),
		charts.WithYAxisOpts(y),
	}
}

func label(position, text string, ink Tone) opts.Label {
	return opts.Label{
		Show: opts.Bool(true), Position: position, Formatter: text, Color: colour(ink), FontWeight: "600", FontSize: 15,
	}
}

func barsView(c *Chart, width int, segment func(row Row, series int) opts.BarData) (View, error) {
	rows := c.Rows
	names := mapped(rows, func(row Row) string { return row.Subject.marked() })
	bar := charts.NewBar()
	x := opts.XAxis{Max: width, Inverse: opts.Bool(c.rightToLeft)}
	bar.SetGlobalOptions(globalOptions(x, opts.YAxis{Type: "category"})...)
	bar.SetXAxis(names).XYReversal()
	var view View
	for series, key := range c.Legend {
		var items []opts.BarData
		var links []string
		for _, row := range rows {
			item, link := opts.BarData{Value: 0}, ""
			if !row.IsGap {
				item, link = segment(row, series), row.Marks[series].Href
			}
			items = append(items, item)
			links = append(links, link)
		}
		bar.AddSeries(key.Label, items,
			charts.WithBarChartOpts(opts.BarChart{Stack: "tools"}),
			charts.WithItemStyleOpts(opts.ItemStyle{Color: colour(key.Tone), BorderColor: colour("paper"), BorderWidth: 1}))
		view.Links = append(view.Links, links)
	}
	bar.Validate()
	var err error
	view.Option, err = json.Marshal(bar.JSON())
	return view, err
}

func barLabelPosition(mark Mark) string {
	if mark.AtEnd {
		return "insideRight"
	}
	return "insideLeft"
}

// pointsView has a series for each row, which takes a hundred units of the y axis.
func pointsView(rows []Row) (View, error) {
	line := charts.NewLine()
	line.SetGlobalOptions(globalOptions(opts.XAxis{Max: 100}, opts.YAxis{Type: "value", Min: 0, Max: 100 * len(rows)})...)
	var view View
	for i, row := range rows {
		if row.IsGap {
			continue
		}
		var items []opts.LineData
		var links []string
		for _, mark := range row.Marks {
			items = append(items, opts.LineData{Name: mark.Tip, Value: []any{mark.X, Position(100*i) + mark.Y, mark.Label}})
			links = append(links, mark.Href)
		}
		first := row.Marks[0]
		style := opts.ItemStyle{Color: colour(first.Tone), BorderColor: colour(first.Tone), BorderWidth: 2}
		if first.Tone == uncounted {
			style.Color, style.BorderColor = colour("paper"), colour(read)
		}
		points := opts.LineChart{Symbol: "circle", SymbolSize: 2 * row.Radius(), ShowSymbol: opts.Bool(true)}
		line.AddSeries(row.Subject.marked(), items,
			charts.WithLineChartOpts(points),
			charts.WithItemStyleOpts(style),
			charts.WithLabelOpts(label(pointLabelPosition(row), "{@[2]}", "ink")))
		view.Links = append(view.Links, links)
	}
	line.Validate()
	var err error
	view.Option, err = json.Marshal(line.JSON())
	return view, err
}

// Radius is the size of the row's points, in pixels.
func (r Row) Radius() int {
	if r.Form == Dots {
		return 7
	}
	return 4
}

func pointLabelPosition(row Row) string {
	switch {
	case row.Form == Timeline:
		return "top"
	case row.Marks[0].AtEnd:
		return "right"
	}
	return "left"
}
