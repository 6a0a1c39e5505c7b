// Package palette takes the [colours] of report.toml and returns every colour of
// the site, light and dark. The built-in values are those at the top of page.css.
package palette

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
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

// tones are the colours that are mixed from two others, unless they are set.
var tones = []struct {
	name, from, to string
	part           float64
}{
	{"muted", "ink", "paper", 0.3},
	{"rule", "paper", "ink", 0.17},
	{"wash", "paper", "ink", 0.045},
	{"rest", "paper", "ink", 0.13},
	{"band", "paper", "read", 0.13},
	{"permanent", "write", "ink", 0.7},
	{"unspecified", "write", "paper", 0.43},
}

// Read takes the table [colours], which may be empty.
func Read(table *tomlfile.Table, diags *diag.List) *Palette {
	builtin := Builtin()
	table.Expect(append(builtin.Light.names(), "dark")...)
	darkTable := table.Table("dark")
	darkTable.Expect(builtin.Dark.names()...)

	light, dark := readScheme(table), readScheme(darkTable)
	for _, name := range []string{"read", "write"} {
		if light[name] != "" && dark[name] == "" {
			dark[name] = asLightAs(light[name], builtin.Dark[name])
		}
	}
	p := &Palette{Picture: cmp.Or(light["paper"], white), ownLight: light, ownDark: dark}
	p.Light, p.Dark = complete(light, builtin.Light), complete(dark, builtin.Dark)
	checkContrast(p.Light, table, diags)
	checkContrast(p.Dark, darkTable, diags)
	return p
}

func readScheme(table *tomlfile.Table) Scheme {
	own := Scheme{}
	for name, example := range Builtin().Light {
		text := table.String(name)
		if hex, ok := parse(text); ok {
			own[name] = hex
		} else if text != "" {
			table.Errorf(name, `%q is not a colour; write one such as %q, or a name such as "teal"`,
				diag.Excerpt(text), example)
		}
	}
	return own
}

// complete adds to a project's colours the tones that follow from them, and returns them laid over the built-in ones.
func complete(own, builtin Scheme) Scheme {
	all := maps.Clone(builtin)
	maps.Copy(all, own)
	for _, tone := range tones {
		if own[tone.name] == "" && (own[tone.from] != "" || own[tone.to] != "") {
			own[tone.name] = mix(all[tone.from], all[tone.to], tone.part)
			all[tone.name] = own[tone.name]
		}
	}
	addTextColours(own, all)
	return all
}

// checkContrast looks at the colours of text and of marks. Each message is at the line that causes it.
func checkContrast(s Scheme, table *tomlfile.Table, diags *diag.List) {
	blame := func(names ...string) diag.Pos {
		for _, name := range names {
			if table.Has(name) {
				return table.Pos(name)
			}
		}
		return table.Pos(names[0])
	}
	for _, name := range []string{"ink", "muted"} {
		if ratio := contrast(s[name], s["paper"]); ratio < minContrast {
			report := diags.Noticef
			if ratio < minMarkContrast { // too faint even for large text
				report = diags.Warnf
			}
			report(blame(name, "paper", "ink"), "%q (%s) is hard to read on the paper (%s): the contrast is %.1f, "+
				"and text needs %.1f; make one of them darker or lighter",
				name, s[name], s["paper"], math.Floor(ratio*10)/10, minContrast)
		}
	}
	for _, name := range []string{"read", "write"} {
		if ratio := contrast(s[name], s["paper"]); ratio < minMarkContrast {
			diags.Noticef(blame(name, "paper"), "%q (%s) is hard to see on the paper (%s): the contrast is %.1f, "+
				"and a chart's marks need %.1f; make one of them darker or lighter",
				name, s[name], s["paper"], math.Floor(ratio*10)/10, minMarkContrast)
		}
	}
	const leastDistance = 0.1 // in CIEDE2000, where black and white are 1 apart
	distance := decode(s["read"]).DistanceCIEDE2000(decode(s["write"]))
	if (table.Has("read") || table.Has("write")) && distance < leastDistance {
		diags.Noticef(blame("write", "read"),
			`"read" (%s) and "write" (%s) are hard to tell apart in a chart; change one of them`, s["read"], s["write"])
	}
}
