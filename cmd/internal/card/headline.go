package card

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/image/font"
)

// masthead draws a rule, with the publisher over one end and the edition over the other.
func (c *canvas) masthead(publisher, edition string) error {
	const top, size, gap = 36, 30, 32
	face, err := c.face(size)
	if err != nil {
		return err
	}
	c.fill(image.Rect(margin, 84, Width-margin, 90), ink)
	split := max(Width-margin-measure(face, edition)-gap, Width/3)
	return cmp.Or(
		c.paragraph(publisher, image.Rect(margin, top, split, top+40), size, size-8),
		c.paragraph(edition, image.Rect(split+gap, top, Width-margin, top+40), size, size-8),
	)
}

func (c *canvas) headline(title string) error {
	return c.paragraph(title, image.Rect(margin, 114, Width-margin, 374), 66, 32)
}

// paragraph sets a text in the largest size at which it fits the area. What does not fit in the smallest is cut.
func (c *canvas) paragraph(text string, area image.Rectangle, largest, smallest int) error {
	for size := largest; ; size -= 8 {
		face, err := c.face(size)
		if err != nil {
			return err
		}
		lines, leading := wrap(face, drawable(text), area.Dx()), size*118/100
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
		return nil
	}
}

// wrap breaks lines where Unicode allows it, so also in Chinese and Japanese, which have no spaces.
func wrap(face font.Face, text string, width int) []string {
	var lines []string
	line, word, state := "", "", -1
	for text != "" {
		word, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		if line != "" && measure(face, strings.TrimRight(line+word, " ")) > width {
			lines, line = append(lines, strings.TrimRight(line, " ")), ""
		}
		line += word
	}
	return append(lines, line)
}
