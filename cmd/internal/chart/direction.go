package chart

import (
	"slices"

	"toolcount/cmd/internal/locale"
)

// isRightToLeft looks at the language's script.
func (b Builder) isRightToLeft() bool { return b.Direction() == "rtl" }

// inSentence returns a subject's name for a label's placeholder.
func (b Builder) inSentence(subject Subject) string { return b.InOwnOrder(subject.marked()) }

// Directed returns the chart as a page draws it: in a right-to-left language, bars, scales and time start on the right.
func (c *Chart) Directed() *Chart {
	if !c.rightToLeft {
		return c
	}
	mirror := *c
	mirror.Rows = mapped(c.Rows, Row.mirrored)
	mirror.Scale = *c.Scale.mirrored()
	return &mirror
}

// Directed returns the picture mirrored, if its language is written from right to left.
func (s *StandaloneSVG) Directed() *StandaloneSVG {
	if !s.RightToLeft {
		return s
	}
	mirror := *s
	mirror.Texts = mapped(s.Texts, func(t SVGText) SVGText {
		t.X = s.Width - t.X
		if !locale.HasRightToLeftLetter(t.Text) {
			t.Text = locale.Isolate(t.Text)
		}
		return t
	})
	mirror.Swatches = mapped(s.Swatches, func(w Swatch) Swatch { return Swatch{s.Width - w.X - swatchSize, w.Y, w.Tone} })
	mirror.Blocks = mapped(s.Blocks, func(b SVGBlock) SVGBlock { return SVGBlock{s.Width - b.X, b.Y, b.Block} })
	mirror.Tracks = mapped(s.Tracks, func(t SVGTrack) SVGTrack {
		t.X, t.Row = s.Width-t.X-t.Width, t.Row.mirrored()
		return t
	})
	return &mirror
}

func (r Row) mirrored() Row {
	r.Scale, r.Marks = r.Scale.mirrored(), mapped(r.Marks, Mark.mirrored)
	for i := range r.Marks {
		if r.Marks[i].From != nil {
			r.Marks[i].From = &r.Marks[i-1]
		}
	}
	return r
}

func (m Mark) mirrored() Mark {
	m.X, m.AtEnd = max(100-m.X-m.Width, 0), !m.AtEnd
	return m
}

func (s *Scale) mirrored() *Scale {
	mirror := &Scale{Ticks: slices.Clone(s.Ticks), Title: s.Title}
	for i, tick := range s.Ticks {
		mirror.Ticks[i].X = 100 - tick.X
	}
	if s.Band != nil {
		mirror.Band = new(s.Band.mirrored())
	}
	if s.Median != nil {
		mirror.Median = new(s.Median.mirrored())
	}
	return mirror
}
