package palette

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/colornames"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

func read(text string) (*Palette, []diag.Diagnostic) {
	var diags diag.List
	table, _ := tomlfile.Parse("report.toml", text, &diags)
	return Read(table, &diags), diags.Sorted()
}

func TestNothingSetChangesNothing(t *testing.T) {
	p, diags := read("")
	if p.CSS() != "" || len(diags) > 0 || !maps.Equal(p.Light, Builtin().Light) || !maps.Equal(p.Dark, Builtin().Dark) {
		t.Errorf("got %v, %v", p, diags)
	}
	if len(p.Light) != 11 || !slices.Equal(p.Light.names(), p.Dark.names()) {
		t.Errorf("page.css gives %v and %v", p.Light, p.Dark)
	}
}

func TestTonesFollowUnlessSet(t *testing.T) {
	p, diags := read("write = 'purple'\npermanent = 'black'")
	if light, dark := p.ownLight.names(), p.ownDark.names(); !slices.Equal(light, []string{"permanent", "unspecified", "write"}) || !slices.Equal(light, dark) {
		t.Errorf("changed %v and %v", light, dark)
	}
	if p.Light["permanent"] != "#000000" || contrast(p.Dark["write"], p.Dark["paper"]) < minContrast || len(diags) > 0 {
		t.Errorf("got %v, %v", p, diags)
	}
}

func TestTextIsReadableWithAnyColour(t *testing.T) {
	for name := range colornames.Map {
		p, _ := read(fmt.Sprintf("read = %q\n[dark]\nwrite = %[1]q", name))
		for _, s := range []Scheme{p.Light, p.Dark} {
			text := s.TextColours()
			for _, tone := range []string{"read", "write"} {
				if contrast(text["on-"+tone], s[tone]) < minContrast || contrast(text[tone+"-text"], s["paper"]) < minContrast {
					t.Errorf("%s gives %v", name, text)
				}
			}
		}
	}
}

func TestPoorColoursGetANoticeAtTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nread = 'yellow'":     `report.toml:2: notice: "read" (#ffff00) is hard to see`,
		"[dark]\npaper = '777'": `report.toml:2: notice: "ink" (#ebe7de) is hard to read`,
		"\nwrite = '#1f6399'":   `report.toml:2: notice: "read" (#1f6394) and "write" (#1f6399) are hard to tell apart`,
	} {
		if _, diags := read(text); len(diags) == 0 || !strings.HasPrefix(diags[0].String(), want) {
			t.Errorf("%q gives %v", text, diags)
		}
	}
}
