package chart

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// The dimensions of a standalone SVG, in pixels.
const (
	svgWidth       = 760
	margin         = 24
	nameColumn     = 150
	squarePitch    = 16
	squaresPerLine = 16
)

// StandaloneSVG is a chart laid out as a picture of its own, with its title and source.
type StandaloneSVG struct {
	Title         string
	Width, Height int
	Texts         []SVGText
	Swatches      []Swatch
	Blocks        []SVGBlock
	Tracks        []SVGTrack
}

// SVGText is one line of text. Class is its CSS class.
type SVGText struct {
	X, Y        int
	Class, Text string
}

// Swatch is the box of a legend's entry.
type Swatch struct {
	X, Y int
	Tone Tone
}

// SVGBlock is the place of a block of squares.
type SVGBlock struct {
	X, Y  int
	Block Block
}

// SVGTrack is the place of a row's marks.
type SVGTrack struct {
	X, Y, Width, Height int
	Row                 Row
}

// StandaloneSVG lays the chart out from top to bottom.
func (c *Chart) StandaloneSVG() *StandaloneSVG {
	s := &StandaloneSVG{Title: c.Title, Width: svgWidth, Height: margin}
	s.paragraph(c.Title, "title", 21)
	s.paragraph(cmp.Or(c.PlainSubtitle, c.Subtitle), "muted", 15)
	s.legend(c.Legend)
	for _, p := range c.Panels {
		s.Height += 10
		s.paragraph(p.Heading, "name", 15)
		s.panel(p)
	}
	s.Height += 10
	for _, note := range slices.Concat(c.Notes, []string{c.Source}) {
		s.paragraph(note, "small", 13)
	}
	s.Height += margin
	return s
}

// runeWidth estimates a character's width in ems, since the reader's font is not known.
func runeWidth(r rune) float64 {
	if width.LookupRune(r).Kind() == width.EastAsianWide {
		return 1
	}
	return 0.56
}

func textWidth(text string, size int) int {
	total := 0.0
	for _, r := range text {
		total += runeWidth(r)
	}
	return int(total * float64(size))
}

// wrapLine gives as much of a text as fits, ending at a space if there is one, and the rest.
func wrapLine(text string, size, room int) (line, rest string) {
	left := float64(room) / float64(size)
	for i, r := range text {
		if left -= runeWidth(r); left < 0 {
			if space := strings.LastIndexByte(text[:i], ' '); space > 0 {
				return text[:space], text[space+1:]
			}
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func (s *StandaloneSVG) paragraph(text, class string, size int) {
	for text != "" {
		var line string
		line, text = wrapLine(text, size, svgWidth-2*margin)
		s.Height += size * 14 / 10
		s.Texts = append(s.Texts, SVGText{margin, s.Height - 5, class, line})
	}
}

func (s *StandaloneSVG) legend(keys []Key) {
	x := svgWidth
	for _, key := range keys {
		room := 36 + textWidth(key.Label, 14)
		if x+room > svgWidth {
			x, s.Height = margin, s.Height+26
		}
		s.Swatches = append(s.Swatches, Swatch{x, s.Height - 14, key.Tone})
		s.Texts = append(s.Texts, SVGText{x + 19, s.Height - 2, "key", key.Label})
		x += room
	}
}

func (s *StandaloneSVG) panel(p Panel) {
	const x, trackWidth = margin + nameColumn, svgWidth - 2*margin - nameColumn - 16
	if len(p.Scale.Ticks) > 0 {
		s.Height += 26
	}
	for _, tick := range p.Scale.Ticks {
		s.Texts = append(s.Texts, SVGText{x + int(tick.X*trackWidth/100), s.Height - 7, "small tick", tick.Label})
	}
	for _, row := range p.Rows {
		track := SVGTrack{X: x, Y: s.Height, Width: trackWidth, Height: 32, Row: unlinked(row)}
		nameY, noteAt, gap := s.Height+21, SVGText{X: margin}, 0
		switch {
		case row.Form == Timeline:
			track.Height, nameY = 96, s.Height+56
		case p.Heading != "": // the notes are sentences, which go above the bar
			track.Y, track.Height, nameY, gap = s.Height+22, 18, s.Height+36, 6
			noteAt = SVGText{X: x, Y: s.Height + 16}
		case row.Form != Dots:
			nameY, gap = s.Height+14, 12
		}
		if noteAt.Y == 0 {
			noteAt.Y = nameY + 16
		}
		name, rest := wrapLine(row.Subject.starred(), 15, nameColumn-14)
		if rest != "" {
			name = star(name+"…", row.Subject.Inferred)
		}
		s.Texts = append(s.Texts, SVGText{margin, nameY, "name", name})
		if row.Note != "" {
			s.Texts = append(s.Texts, SVGText{noteAt.X, noteAt.Y, "small", row.Note})
		}
		if row.Form == Squares {
			s.squares(row.Blocks, x)
			continue
		}
		s.Tracks = append(s.Tracks, track)
		s.Height = track.Y + track.Height + gap
	}
}

// squareAt is the place of the square with an index, within its block.
func squareAt(i int) Square {
	return Square{X: i % squaresPerLine * squarePitch, Y: i / squaresPerLine * squarePitch}
}

func (s *StandaloneSVG) squares(blocks []Block, left int) {
	height := 0
	for column, block := range blocks {
		x := left + column*(squaresPerLine+1)*squarePitch
		s.Texts = append(s.Texts, SVGText{x, s.Height + 14, "small", block.Label})
		s.Blocks = append(s.Blocks, SVGBlock{x, s.Height + 22, block})
		height = max(height, squareAt(max(block.size-1, 0)).Y)
	}
	s.Height += 52 + height
}

// unlinked drops the links, which lead nowhere once the picture is reused.
func unlinked(row Row) Row {
	row.Marks = slices.Clone(row.Marks)
	for i := range row.Marks {
		row.Marks[i].Href = ""
	}
	return row
}

// Sheet is the name by which released templates know StandaloneSVG.
func (c *Chart) Sheet() *StandaloneSVG { return c.StandaloneSVG() }
