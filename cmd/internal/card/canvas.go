package card

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"toolcount/cmd/internal/project/palette"
)

// A pen is a run of shades in the palette, from a background to a text colour.
// A paletted PNG encodes many times faster than a full-colour one, and the shades keep text smooth.
type pen uint8

const (
	ink pen = iota
	blank
	readInk
	writeInk
	readText
	writeText
	onRead
	onWrite

	shades = 16
)

func ramps(scheme palette.Scheme) color.Palette {
	paper, black, read, write := scheme.RGBA("paper"), scheme.RGBA("ink"), scheme.RGBA("read"), scheme.RGBA("write")
	text := scheme.TextColours()
	var colours color.Palette
	for _, ramp := range [][2]color.RGBA{
		ink: {paper, black}, blank: {paper, paper}, readInk: {paper, read}, writeInk: {paper, write},
		readText: {paper, text.RGBA("read-text")}, writeText: {paper, text.RGBA("write-text")},
		onRead: {read, text.RGBA("on-read")}, onWrite: {write, text.RGBA("on-write")},
	} {
		from, to := ramp[0], ramp[1]
		for shade := range shades {
			mix := func(a, b uint8) uint8 { return uint8((int(a)*(shades-1-shade) + int(b)*shade) / (shades - 1)) }
			colours = append(colours, color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255})
		}
	}
	return colours
}

func (p pen) index(coverage uint8) uint8 { return uint8(p)*shades + coverage/(256/shades) }

type canvas struct {
	*image.Paletted
	font *opentype.Font
}

func newCanvas(pixels []uint8, f *Font, scheme palette.Scheme) *canvas {
	clear(pixels)
	picture := &image.Paletted{Pix: pixels, Stride: Width, Rect: image.Rect(0, 0, Width, Height), Palette: ramps(scheme)}
	return &canvas{picture, f.outlines}
}

func (c *canvas) face(size int) font.Face {
	face, _ := opentype.NewFace(c.font, &opentype.FaceOptions{Size: float64(size), DPI: 72}) // it never fails
	return face
}

func measure(face font.Face, text string) int {
	return font.MeasureString(face, drawable(text)).Ceil()
}

func (c *canvas) fill(area image.Rectangle, p pen) {
	row := bytes.Repeat([]byte{p.index(255)}, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(c.Pix[c.PixOffset(area.Min.X, y):], row)
	}
}

func (c *canvas) write(face font.Face, text string, x, baseline int, p pen) {
	dot := fixed.P(x, baseline)
	for _, r := range drawable(text) {
		area, mask, from, advance, _ := face.Glyph(dot, r)
		if coverage, isAlpha := mask.(*image.Alpha); isAlpha {
			c.drawGlyph(area, coverage, from, p)
		}
		dot.X += advance
	}
}

func (c *canvas) drawGlyph(area image.Rectangle, glyph *image.Alpha, from image.Point, p pen) {
	for y := range area.Dy() {
		for x := range area.Dx() {
			if coverage := glyph.AlphaAt(from.X+x, from.Y+y).A; coverage > 0 {
				c.SetColorIndex(area.Min.X+x, area.Min.Y+y, p.index(coverage))
			}
		}
	}
}

// masthead draws a rule, with the publisher over one end and the edition over the other.
func (c *canvas) masthead(publisher, edition string) {
	const top, size, gap = 36, 30, 32
	c.fill(image.Rect(margin, 84, Width-margin, 90), ink)
	split := max(Width-margin-measure(c.face(size), edition)-gap, Width/3)
	c.paragraph(publisher, image.Rect(margin, top, split, top+40), size, size-8)
	c.paragraph(edition, image.Rect(split+gap, top, Width-margin, top+40), size, size-8)
}

// paragraph sets a text in the largest size at which it fits the area. What does not fit in the smallest is cut.
func (c *canvas) paragraph(text string, area image.Rectangle, largest, smallest int) {
	for size := largest; ; size -= 8 {
		face := c.face(size)
		lines := wrap(face, drawable(text), area.Dx())
		leading := size * 118 / 100
		tooWide := slices.ContainsFunc(lines, func(line string) bool { return measure(face, line) > area.Dx() })
		if (len(lines)*leading > area.Dy() || tooWide) && size > smallest {
			continue
		}
		if most := area.Dy() / leading; len(lines) > most {
			lines = lines[:most]
			lines[most-1] += "…"
		}
		for i, line := range lines {
			c.write(face, line, area.Min.X, area.Min.Y+size+i*leading, ink)
		}
		return
	}
}

// wrap breaks lines where Unicode allows it, so also in Chinese and Japanese, which have no spaces.
func wrap(face font.Face, text string, width int) []string {
	var lines []string
	line, word, state := "", "", -1
	for text != "" {
		word, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		if line != "" && measure(face, strings.TrimRight(line+word, " ")) > width {
			lines = append(lines, strings.TrimRight(line, " "))
			line = ""
		}
		line += word
	}
	return append(lines, line)
}
