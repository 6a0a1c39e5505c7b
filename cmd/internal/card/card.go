// Package card takes a headline and the totals, and returns the PNG that social
// networks show for a link to the report.
package card

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"toolcount/cmd/internal/project/palette"
	"toolcount/cmd/internal/tally"
)

// The size that the networks ask for.
const (
	Width  = 1200
	Height = 630
	margin = 72
)

// Card is what the picture shows.
type Card struct {
	Title string
	// Publisher and Edition stand above the title. Summary stands below it, on a card that has no Count.
	Publisher, Edition, Summary string
	// Read and Write label the two ends of the bar, in the card's language.
	Read, Write           string
	ReadShare, WriteShare string
	Count                 tally.Counts
	Colours               palette.Scheme
	// Font is nil if none can draw the text.
	Font *Font
}

// Text is what the font must have for the card to show a headline.
func (c Card) Text() string { return c.Title + c.Read + c.Write + c.ReadShare + c.WriteShare }

// Drawer draws one card after another in the same memory, since each needs 2 MB. Its zero value is ready.
type Drawer struct {
	encoder encoderPool
	pixels  [Width * Height]uint8
}

// encoderPool keeps the one buffer that a Drawer needs.
type encoderPool struct{ buffer *png.EncoderBuffer }

func (p *encoderPool) Get() *png.EncoderBuffer       { return p.buffer }
func (p *encoderPool) Put(buffer *png.EncoderBuffer) { p.buffer = buffer }

// PNG draws a card. With no font, figures and a square for each tool stand in for the words.
func (d *Drawer) PNG(c Card) ([]byte, error) {
	isWordless := c.Font == nil
	if isWordless {
		c = c.numbersOnly()
	}
	canvas := newCanvas(d.pixels[:], c.Font, c.Colours)
	canvas.masthead(c.Publisher, c.Edition)
	if isWordless {
		c.drawTotal(canvas)
	} else {
		canvas.paragraph(c.Title, image.Rect(margin, 114, Width-margin, 374), 66, 32)
	}
	if c.Count.Tools > 0 {
		c.drawBar(canvas)
	} else {
		canvas.paragraph(c.Summary, image.Rect(margin, 400, Width-margin, 570), 36, 28)
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &d.encoder}
	err := encoder.Encode(&out, canvas.Paletted)
	return out.Bytes(), err
}

func (c Card) drawBar(canvas *canvas) {
	const top, bottom, left, right = 440, 558, margin, Width - margin
	split := left + (right-left)*c.Count.Read/c.Count.Tools
	canvas.fill(image.Rect(left, top, split, bottom), readInk)
	canvas.fill(image.Rect(split, top, right, bottom), writeInk)
	canvas.fill(image.Rect(split-2, top, split+2, bottom), blank)

	label := canvas.face(38)
	canvas.write(label, c.Read, left, top-22, readText)
	canvas.write(label, c.Write, right-measure(label, c.Write), top-22, writeText)
	share := canvas.face(64)
	const padding = 28
	if measure(share, c.ReadShare)+2*padding < split-left {
		canvas.write(share, c.ReadShare, left+padding, bottom-36, onRead)
	}
	if width := measure(share, c.WriteShare); width+2*padding < right-split {
		canvas.write(share, c.WriteShare, right-padding-width, bottom-36, onWrite)
	}
}

// numbersOnly returns the card with figures in place of the words below its headline.
func (c Card) numbersOnly() Card {
	n := c.Count
	c.Font, c.Summary = BuiltinFont(), ""
	c.Read, c.Write = fmt.Sprint(n.Read), fmt.Sprint(n.Write)
	if n.Tools > 0 {
		c.ReadShare, c.WriteShare = n.ReadShare().String(), n.WriteShare().String()
	}
	return c
}

// drawTotal sets the total over the protocol's name, and the tools beside it.
func (c Card) drawTotal(canvas *canvas) {
	total := fmt.Sprint(c.Count.Tools)
	large := canvas.face(160)
	small := canvas.face(72)
	const protocol = "MCP"
	canvas.write(large, total, margin, 246, ink)
	canvas.write(small, protocol, margin, 340, ink)
	left := margin + max(measure(large, total), measure(small, protocol)) + 56
	c.drawSquares(canvas, image.Rect(left, 122, Width-margin, 362))
}

// drawSquares fills the area column by column, with squares as large as fit. It draws none if they would be specks.
func (c Card) drawSquares(canvas *canvas, area image.Rectangle) {
	for step := 60; step >= 4; step-- {
		rows, side := area.Dy()/step, step-max(step/6, 1)
		columns := (c.Count.Tools + rows - 1) / rows
		if columns*step > area.Dx() {
			continue
		}
		left := area.Max.X - columns*step + step - side
		for i := range c.Count.Tools {
			x, y, tone := left+i/rows*step, area.Min.Y+i%rows*step, readInk
			if i >= c.Count.Read {
				tone = writeInk
			}
			canvas.fill(image.Rect(x, y, x+side, y+side), tone)
		}
		return
	}
}
