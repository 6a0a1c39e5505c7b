package palette

import (
	"image/color"
	"regexp"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"
)

var hexColour = regexp.MustCompile(`^#?([0-9a-f]{3}|[0-9a-f]{6})$`)

// parse returns "#rrggbb" for a hexadecimal colour or the name of one.
func parse(text string) (hex string, ok bool) {
	text = strings.ToLower(text)
	if named, ok := colornames.Map[text]; ok {
		c, _ := colorful.MakeColor(named) // fails only for a transparent one
		return c.Hex(), true
	}
	if !hexColour.MatchString(text) {
		return "", false
	}
	return decode("#" + strings.TrimPrefix(text, "#")).Hex(), true
}

func decode(hex string) colorful.Color {
	c, _ := colorful.Hex(hex) // parse has checked it
	return c
}

// RGBA returns a colour for drawing.
func (s Scheme) RGBA(name string) color.RGBA {
	r, g, b := decode(s[name]).RGB255()
	return color.RGBA{r, g, b, 255}
}

// mix goes a part of the way from one colour to another, as the eye measures it.
func mix(from, to string, part float64) string {
	return decode(from).BlendOkLab(decode(to), part).Clamped().Hex()
}

// asLightAs returns the colour with the lightness of another.
// It keeps the hue, and as much saturation as a screen can show.
func asLightAs(hex, model string) string {
	lightness, _, _ := decode(model).OkLch()
	_, chroma, hue := decode(hex).OkLch()
	for chroma > 0 && !colorful.OkLch(lightness, chroma, hue).IsValid() {
		chroma -= 0.005
	}
	return colorful.OkLch(lightness, max(chroma, 0), hue).Clamped().Hex()
}

// luminance and contrast are those of WCAG 2.
func luminance(hex string) float64 {
	r, g, b := decode(hex).LinearRgb()
	return 0.2126*r + 0.7152*g + 0.0722*b
}

func contrast(a, b string) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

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
	fallbacks := Scheme{
		"on-read": all["paper"], "on-write": all["paper"], "read-text": all["read"], "write-text": all["write"],
	}
	for name, colour := range all.TextColours() {
		if colour != fallbacks[name] {
			own[name] = colour
		}
	}
}
