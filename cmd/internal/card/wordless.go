package card

import (
	"fmt"
	"image"
)

// numbersOnly is the card with nothing that the built-in font lacks, and no headline.
func (c Card) numbersOnly() Card {
	n := c.Count
	figures := Card{Count: n, Colours: c.Colours, Font: BuiltinFont(), Title: fmt.Sprint(n.Tools), Read: fmt.Sprint(n.Read), Write: fmt.Sprint(n.Write)}
	figures.Publisher, figures.Edition = c.Publisher, c.Edition
	if n.Tools > 0 {
		figures.ReadShare, figures.WriteShare = n.ReadShare().String(), n.WriteShare().String()
	}
	return figures
}

// drawTotal sets the total over the protocol's name, and the tools beside it.
func (c Card) drawTotal(canvas *canvas, total string) error {
	large, err := canvas.face(160)
	if err != nil {
		return err
	}
	small, err := canvas.face(72)
	if err != nil {
		return err
	}
	const protocol = "MCP"
	canvas.write(large, total, margin, 246, ink)
	canvas.write(small, protocol, margin, 340, ink)
	left := margin + max(measure(large, total), measure(small, protocol)) + 56
	c.drawSquares(canvas, image.Rect(left, 122, Width-margin, 362))
	return nil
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
