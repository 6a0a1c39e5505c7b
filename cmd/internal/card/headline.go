package card

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/image/font"
)

// headline sets the title in the largest size at which it fits above the bar. What does not fit in the smallest is cut.
func (c *canvas) headline(title string) error {
	const top, room, smallest = 100, 260, 32
	for size := 66; ; size -= 8 {
		face, err := c.face(size)
		if err != nil {
			return err
		}
		lines, leading := wrap(face, drawable(title), Width-2*margin), size*118/100
		tooWide := slices.ContainsFunc(lines, func(line string) bool { return measure(face, line) > Width-2*margin })
		if (len(lines)*leading > room || tooWide) && size > smallest {
			continue
		}
		if most := room / leading; len(lines) > most {
			lines = lines[:most]
			lines[most-1] += "…"
		}
		for i, line := range lines {
			c.write(face, line, margin, top+size+i*leading, ink)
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
