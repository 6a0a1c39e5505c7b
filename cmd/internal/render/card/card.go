// Package card takes a headline and the totals, and gives the PNG that social
// networks show for a link to the report.
package card

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"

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
	// Read and Write label the two ends of the bar, in the card's language.
	Read, Write           string
	ReadShare, WriteShare string
	Count                 tally.Counts
}

// PNG draws the card. Where the font lacks the language's script, it shows figures and the bar alone.
func (c Card) PNG() ([]byte, error) {
	canvas, err := newCanvas()
	if err != nil {
		return nil, err
	}
	if !canvas.hasGlyphs(c.Title + c.Read + c.Write + c.ReadShare + c.WriteShare) {
		c = c.numbersOnly()
	}
	canvas.fill(image.Rect(margin, 56, Width-margin, 62), ink)
	if err := canvas.headline(c.Title); err != nil {
		return nil, err
	}
	if c.Count.Tools > 0 {
		if err := c.drawBar(canvas); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err = encoder.Encode(&out, canvas.Paletted)
	return out.Bytes(), err
}

func (c Card) numbersOnly() Card {
	n := c.Count
	figures := Card{Count: n, Title: fmt.Sprintf("%d + %d = %d", n.Read, n.Write, n.Tools), Read: fmt.Sprint(n.Read), Write: fmt.Sprint(n.Write)}
	if n.Tools > 0 {
		figures.ReadShare, figures.WriteShare = fmt.Sprintf("%d%%", n.ReadShare()), fmt.Sprintf("%d%%", n.WriteShare())
	}
	return figures
}

func (c Card) drawBar(canvas *canvas) error {
	const top, bottom, left, right = 440, 558, margin, Width - margin
	split := left + (right-left)*c.Count.Read/c.Count.Tools
	canvas.fill(image.Rect(left, top, split, bottom), readInk)
	canvas.fill(image.Rect(split, top, right, bottom), writeInk)
	canvas.fill(image.Rect(split-2, top, split+2, bottom), onRead)

	label, err := canvas.face(38)
	if err != nil {
		return err
	}
	canvas.write(label, c.Read, left, top-22, readInk)
	canvas.write(label, c.Write, right-measure(label, c.Write), top-22, writeInk)
	share, err := canvas.face(64)
	if err != nil {
		return err
	}
	const padding = 28
	if measure(share, c.ReadShare)+2*padding < split-left {
		canvas.write(share, c.ReadShare, left+padding, bottom-36, onRead)
	}
	if width := measure(share, c.WriteShare); width+2*padding < right-split {
		canvas.write(share, c.WriteShare, right-padding-width, bottom-36, onWrite)
	}
	return nil
}

// headline sets the title in the largest size at which it fits above the bar.
func (c *canvas) headline(title string) error {
	const top, room, smallest = 100, 260, 32
	for size := 66; ; size -= 8 {
		face, err := c.face(size)
		if err != nil {
			return err
		}
		var lines []string
		for word := range strings.SplitSeq(title, " ") {
			if last := len(lines) - 1; last >= 0 && measure(face, lines[last]+" "+word) <= Width-2*margin {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
		leading := size * 118 / 100
		if len(lines)*leading > room && size > smallest {
			continue
		}
		for i, line := range lines[:min(len(lines), room/leading)] {
			c.write(face, line, margin, top+size+i*leading, ink)
		}
		return nil
	}
}
