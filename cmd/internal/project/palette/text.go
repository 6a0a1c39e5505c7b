package palette

// minContrast is what WCAG 2 asks of text, at level AA, and minMarkContrast what it asks of a chart's marks.
const (
	minContrast     = 4.5
	minMarkContrast = 3.0
)

// TextColours keeps text readable whatever read and write are. It returns "on-read" and
// "on-write" for labels on a bar, and "read-text" and "write-text" for words on the paper.
func (s Scheme) TextColours() Scheme {
	colours := Scheme{}
	for _, name := range []string{"read", "write"} {
		colours["on-"+name] = readableOn(s[name], s["paper"], s["ink"])
		var shades []string
		for step := range 20 {
			shades = append(shades, mix(s[name], s["ink"], float64(step)/20))
		}
		colours[name+"-text"] = readableOn(s["paper"], shades...)
	}
	return colours
}

// readableOn returns the first choice that has enough contrast, or else black or white, of which one always has.
func readableOn(background string, choices ...string) string {
	for _, choice := range append(choices, black) {
		if contrast(choice, background) >= minContrast {
			return choice
		}
	}
	return white
}

// addTextColours adds to a project's colours those for text that differ from what the stylesheets fall back on.
func addTextColours(own, all Scheme) {
	fallbacks := Scheme{"on-read": all["paper"], "on-write": all["paper"], "read-text": all["read"], "write-text": all["write"]}
	for name, colour := range all.TextColours() {
		if colour != fallbacks[name] {
			own[name] = colour
		}
	}
}
