// Package palette takes the [colours] of report.toml and returns every colour of
// the site, light and dark. The built-in values are those at the top of page.css.
package palette

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"toolcount/static"
)

// Stylesheet is the file in static/ that declares the colours as variables.
const Stylesheet = "css/page.css"

const white, black = "#ffffff", "#000000"

// Scheme has colours as "#rrggbb", by the names of their variables.
type Scheme map[string]string

// Palette is the site's colours.
type Palette struct {
	Light, Dark Scheme
	// Picture is the background of a standalone chart: white, unless the project sets its paper.
	Picture string
	// ownLight and ownDark have what the project sets, and what follows from that.
	ownLight, ownDark Scheme
}

var declaration = regexp.MustCompile(`--([a-z]+): (#[0-9a-f]{6});`)

// Builtin returns the colours of a project that sets none. The caller must not change them.
var Builtin = sync.OnceValue(func() *Palette {
	css, _ := fs.ReadFile(static.Files, Stylesheet) // it is embedded
	p := &Palette{Light: Scheme{}, Dark: Scheme{}, Picture: white}
	for _, match := range declaration.FindAllStringSubmatch(string(css), -1) {
		// Each colour is declared twice, the light one first.
		if name, value := match[1], match[2]; p.Light[name] == "" {
			p.Light[name] = value
		} else {
			p.Dark[name] = value
		}
	}
	return p
})

// CSS returns the rules to add to the stylesheet. They name only the project's own
// colours, so that an override of the stylesheet keeps the others.
func (p *Palette) CSS() string {
	const dark = "screen and (prefers-color-scheme: dark)"
	css := p.ownLight.rule("not "+dark) + p.ownDark.rule(dark)
	// Printing drops a tinted paper, but light ink needs its dark one.
	if paper := p.ownLight["paper"]; paper != "" && luminance(paper) > luminance(p.Light["ink"]) {
		css += Scheme{"paper": white}.rule("print")
	}
	return css
}

func (s Scheme) rule(media string) string {
	if len(s) == 0 {
		return ""
	}
	var lines strings.Builder
	for _, name := range s.names() {
		fmt.Fprintf(&lines, "    --%s: %s;\n", name, s[name])
	}
	return fmt.Sprintf("\n@media %s {\n  :root {\n%s  }\n}\n", media, &lines)
}

// Resolve puts the colours in place of their variables, for a picture that no stylesheet reaches.
func (s Scheme) Resolve(text string) string {
	for name, value := range s {
		text = strings.ReplaceAll(text, "var(--"+name+")", value)
	}
	return text
}

func (s Scheme) names() []string { return slices.Sorted(maps.Keys(s)) }
