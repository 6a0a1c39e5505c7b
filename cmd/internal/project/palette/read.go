package palette

import (
	"cmp"
	"maps"
	"math"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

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
			table.Errorf(name, `%q is not a colour; write one such as %q, or a name such as "teal"`, diag.Excerpt(text), example)
		}
	}
	return own
}

// complete adds to a project's colours the tones that follow from them, and gives them laid over the built-in ones.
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
			report(blame(name, "paper", "ink"), "%q (%s) is hard to read on the paper (%s): the contrast is %.1f, and text needs %.1f; make one of them darker or lighter",
				name, s[name], s["paper"], math.Floor(ratio*10)/10, minContrast)
		}
	}
	for _, name := range []string{"read", "write"} {
		if ratio := contrast(s[name], s["paper"]); ratio < minMarkContrast {
			diags.Noticef(blame(name, "paper"), "%q (%s) is hard to see on the paper (%s): the contrast is %.1f, and a chart's marks need %.1f; make one of them darker or lighter",
				name, s[name], s["paper"], math.Floor(ratio*10)/10, minMarkContrast)
		}
	}
	const leastDistance = 0.1 // in CIEDE2000, where black and white are 1 apart
	if (table.Has("read") || table.Has("write")) && decode(s["read"]).DistanceCIEDE2000(decode(s["write"])) < leastDistance {
		diags.Noticef(blame("write", "read"), `"read" (%s) and "write" (%s) are hard to tell apart in a chart; change one of them`, s["read"], s["write"])
	}
}
