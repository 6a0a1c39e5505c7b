package chart

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// The dimensions of a standalone SVG, in pixels.
const (
	svgWidth      = 760
	margin        = 24
	minNameColumn = 150
	maxNameColumn = 260
	nameGap       = 14 // between a name and its track
	nameLine      = 17
	boldSize      = 18 // the size of plain text that is as wide as a bold name
	swatchSize    = 13
	squarePitch   = 16
)

// How many squares fit beside a name in a standalone SVG: in one of two columns, and across both.
const (
	squaresPerColumn = 16
	squaresPerLine   = 2*squaresPerColumn + 1
)

// StandaloneSVG is a chart laid out as a picture of its own, with its title and source.
type StandaloneSVG struct {
	Title         string
	Width, Height int
	RightToLeft   bool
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
	s := &StandaloneSVG{Title: c.Title, Width: svgWidth, Height: margin, RightToLeft: c.rightToLeft}
	s.paragraph(c.Title, "title", 21)
	s.paragraph(cmp.Or(c.PlainSubtitle, c.Subtitle), "muted", 15)
	s.legend(c.Legend)
	s.Height += 10
	if c.Form == Columns {
		s.columns(c)
	} else {
		s.rows(c)
	}
	s.Height += 10
	for _, note := range c.Notes {
		s.paragraph(note, "small", 13)
	}
	s.paragraph(c.Source, "small", 13)
	s.Height += margin
	return s
}

// AddCredit adds a last line, which says whose picture it is.
func (s *StandaloneSVG) AddCredit(text string) {
	s.Height -= margin
	s.paragraph(text, "small", 13)
	s.Height += margin
}

// runeWidth estimates a character's width in ems, since the reader's font is not known.
func runeWidth(r rune) float64 {
	switch {
	case r > unicode.MaxLatin1 && !unicode.IsGraphic(r): // marks of direction and language
		return 0
	case width.LookupRune(r).Kind() == width.EastAsianWide:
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

// wrapLine returns as much of a text as fits, ending at a space or else at punctuation if it can, and the rest.
func wrapLine(text string, size, room int) (line, rest string) {
	left := float64(room) / float64(size)
	for i, r := range text {
		left -= runeWidth(r)
		if left < 0 {
			if space := strings.LastIndexByte(text[:i], ' '); space > 0 {
				return text[:space], text[space+1:]
			}
			if joint := strings.LastIndexAny(text[:i], "-_/."); joint > 0 {
				i = joint + 1
			}
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func wrap(text string, size, room int) []string {
	var lines []string
	for text != "" {
		var line string
		line, text = wrapLine(text, size, room)
		lines = append(lines, line)
	}
	return lines
}

func (s *StandaloneSVG) paragraph(text, class string, size int) {
	room := svgWidth - 2*margin
	if class == "title" { // Bold letters are wider.
		room = room * 9 / 10
	}
	for _, line := range wrap(text, size, room) {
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

// nameColumn is as wide as the longest name or note, within limits. Squares leave no room to widen it.
func nameColumn(rows []Row) int {
	column := minNameColumn
	for _, row := range rows {
		if row.Form != Squares {
			column = max(column, textWidth(row.Subject.marked(), boldSize)+nameGap+1, textWidth(row.Note, 13)+1)
		}
	}
	return min(column, maxNameColumn)
}

func (s *StandaloneSVG) rows(c *Chart) {
	x := margin + nameColumn(c.Rows)
	trackWidth := svgWidth - margin - 16 - x
	height := 32
	if c.IsRanking {
		height = 20
	}
	s.ticks(c.Scale, x, trackWidth)
	for _, row := range c.Rows {
		if row.IsGap {
			s.Texts = append(s.Texts, SVGText{svgWidth / 2, s.Height + 26, "muted tick", "⋯  " + row.Note + "  ⋯"})
			s.Height += 52
			continue
		}
		s.row(SVGTrack{X: x, Y: s.Height, Width: trackWidth, Height: height, Row: unlinked(row)})
	}
}

// columns sets the one track of a histogram across the picture, with its scale below.
func (s *StandaloneSVG) columns(c *Chart) {
	track := SVGTrack{X: margin, Y: s.Height + 6, Width: svgWidth - 2*margin - 16, Height: 300, Row: unlinked(c.Rows[0])}
	s.Tracks = append(s.Tracks, track)
	s.Height = track.Y + track.Height
	s.ticks(c.Scale, track.X, track.Width)
	s.Height += 20
	s.Texts = append(s.Texts, SVGText{svgWidth / 2, s.Height - 5, "small tick", c.Scale.Title})
}

func (s *StandaloneSVG) ticks(scale Scale, x, trackWidth int) {
	if len(scale.Ticks) > 0 {
		s.Height += 26
	}
	for _, tick := range scale.Ticks {
		s.Texts = append(s.Texts, SVGText{x + int(tick.X*Position(trackWidth)/100), s.Height - 7, "small tick", tick.Label})
	}
}

// row sets a track with its name, which takes as many lines as it needs.
func (s *StandaloneSVG) row(track SVGTrack) {
	row := track.Row
	name := wrap(row.Subject.marked(), boldSize, track.X-margin-nameGap)
	if row.Form == Squares && len(name) > 1 { // The column is narrow, so a long name goes above the squares.
		s.paragraph(row.Subject.marked(), "name", 15)
		name = nil
	}
	extra := (len(name) - 1) * nameLine
	nameY, gap := s.Height+14, 12
	switch row.Form {
	case Timeline:
		track.Height, nameY, gap = 96+extra, s.Height+56, 0
	case Dots:
		track.Height, nameY, gap = 32+extra, s.Height+21, 0
	}
	for i, line := range name {
		s.Texts = append(s.Texts, SVGText{margin, nameY + i*nameLine, "name", line})
	}
	bottom := nameY + extra + 4
	for i, line := range wrap(row.Note, 13, track.X-margin) {
		y := nameY + extra + 16*(i+1)
		s.Texts = append(s.Texts, SVGText{margin, y, "small", line})
		bottom = y + 2
	}
	if row.Form == Squares {
		s.squares(row, track.X)
		return
	}
	s.Tracks = append(s.Tracks, track)
	s.Height = max(track.Y+track.Height, bottom) + gap
}

// squares sets a server's reads beside its writes or, if it has many tools, above them.
func (s *StandaloneSVG) squares(row Row, x int) {
	top := s.Height
	for _, block := range row.Blocks {
		s.Texts = append(s.Texts, SVGText{x, top + 14, "small", block.Label})
		s.Blocks = append(s.Blocks, SVGBlock{x, top + 22, block})
		bottom := top + 22 + squarePitch + block.Named.squareAt(max(block.size-1, 0)).Y
		s.Height = max(s.Height, bottom+14)
		if block.Named.perLine == squaresPerLine {
			top = bottom + 2
		} else {
			x += (squaresPerColumn + 1) * squarePitch
		}
	}
}

// unlinked drops the links, which lead nowhere once the picture is reused.
func unlinked(row Row) Row {
	row.Marks = slices.Clone(row.Marks)
	for i := range row.Marks {
		row.Marks[i].Href = ""
	}
	return row
}
