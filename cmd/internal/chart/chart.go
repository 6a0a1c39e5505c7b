// Package chart takes the tallied report and a locale, and returns each chart as
// one typed model. The templates draw the model on the page and, laid out by
// StandaloneSVG, as a file of its own; Views turns it into ECharts options.
package chart

import "strconv"

// Form is the way in which a chart's rows are drawn.
type Form string

// The forms.
const (
	Bars     Form = "bars"
	Squares  Form = "squares"
	Dots     Form = "dots"
	Timeline Form = "timeline"
	Columns  Form = "columns"
)

// Chart is the model of one chart, in one language.
type Chart struct {
	ID       string
	Form     Form
	Title    string
	Subtitle string
	// PlainSubtitle replaces a Subtitle that asks the reader to point, on paper and on a touch screen.
	PlainSubtitle string
	Legend        []Key
	Rows          []Row
	Scale         Scale
	Table         Table
	Notes         []string
	Source        string
	// IsDense says that there are too many squares to draw them at full size.
	IsDense bool
	// IsRanking says that each row is one plain bar, so that the rows can be thin.
	IsRanking bool
	// Modes label the switch between shares and counts, where a chart has one.
	Modes []string
	// Figures are the names of those whose explanations the chart links to.
	Figures []string

	// opensOnCounts puts the view of counts first.
	opensOnCounts bool
	rightToLeft   bool
}

// Key is one entry of a legend.
type Key struct {
	Tone  Tone
	Label string
}

// Tone is what a mark stands for. The style sheet says how each looks.
type Tone string

// The tones.
const (
	read        Tone = "read"
	write       Tone = "write"
	unlisted    Tone = "unlisted"
	permanent   Tone = "permanent"
	trash       Tone = "trash"
	unspecified Tone = "unspecified"
	otherWrite  Tone = "rest"
	unknown     Tone = "unknown"
	uncounted   Tone = "uncounted"
	band        Tone = "band"
	neutral     Tone = "neutral"
	plainBar    Tone = "amount"
)

// Scale is the axis that a chart's rows share.
type Scale struct {
	Ticks []Tick
	Band  *Mark
	// Median and Title belong to columns: a labelled line across them, and what the ticks measure.
	Median *Mark
	Title  string
}

// Tick is a labelled line across the rows.
type Tick struct {
	X       Position
	Label   string
	IsEven  bool // the line at 50%
	IsMinor bool // its label is hidden on narrow screens
}

// Position is a place in a row's track, in percent of its width or height.
type Position float64

func (p Position) String() string { return strconv.FormatFloat(float64(p), 'f', 2, 64) + "%" }

func position(part, whole int) Position {
	return Position(100 * float64(part) / float64(max(whole, 1)))
}

// Subject is the server, or the sum of servers, that a row is about.
type Subject struct {
	Name     string
	Href     string
	Inferred bool
	Quoted   bool
}

// Row is one server, or a gap.
type Row struct {
	Subject Subject
	Note    string
	// Apart puts a rule above the row: it is a sum, or the first of another kind.
	Apart bool
	// IsGap says that the row stands for servers that are not drawn. Note says how many.
	IsGap bool
	// Form and Scale are the chart's, so that a row can be drawn alone.
	Form   Form
	Scale  *Scale
	Marks  []Mark
	Blocks []Block
	// Across is how many rows of squares stand side by side with this one, itself included.
	Across int

	// sum replaces the bar in the view of counts, where a sum would dwarf the servers.
	sum string
}

// Mark is a segment of a bar or of a column, or a point.
type Mark struct {
	Tone                Tone
	X, Y, Width, Height Position
	// AtEnd puts the label on the right: at that end of a bar's track, or on that side of a point.
	AtEnd bool
	// IsOutside puts the label beside the bar.
	IsOutside bool
	// IsTight says that the label fits its segment only on a wide screen.
	IsTight bool
	// From is the point before this one on a line.
	From  *Mark
	Label string
	Tip   string
	Href  string

	// ECharts gets every label, since the browser can measure what fits.
	count                  int
	countLabel, shareLabel string
}

// Middle is the centre of the mark's width.
func (m Mark) Middle() Position { return m.X + m.Width/2 }

// Block is the squares of a server's reads, or of its writes.
type Block struct {
	Tone  Tone
	Label string
	Named NamedTools
	// Unlisted follow the named squares. They share Tip and Href.
	Unlisted  []Square
	Tip, Href string

	size int
}
