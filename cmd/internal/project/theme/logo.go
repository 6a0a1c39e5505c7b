package theme

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/imagefile"
	"toolcount/cmd/internal/project/settings"
)

// logoHeight is in CSS pixels.
const logoHeight = 40

// Logo is a picture with the size at which pages show it, so that its place is kept while it loads.
type Logo struct {
	// Href is relative to the site's root.
	Href          string
	Width, Height int
}

// findLogo returns nil if none is set, or after an error.
func findLogo(setting settings.File, static []File, diags *diag.List) *Logo {
	if setting.Name == "" {
		return nil
	}
	name := strings.TrimPrefix(setting.Name, "/")
	i := slices.IndexFunc(static, func(file File) bool { return file.Name == name || file.Path == name })
	if i < 0 {
		var names []string
		for _, file := range static {
			names = append(names, file.Name)
		}
		name = strings.TrimPrefix(name, "static/")
		fix := diag.Suggest(name, names, "put the logo there, and give its name")
		diags.Errorf(setting.Pos, "there is no file %q in static/; %s", diag.Excerpt(name), fix)
		return nil
	}
	file := static[i]
	data, err := file.Read()
	if err != nil {
		return nil // reported when the file is published
	}
	measure, fix := rasterSize, "save it as SVG, PNG, JPEG, WebP or GIF"
	if strings.EqualFold(path.Ext(name), ".svg") {
		measure = svgSize
		fix = `it must be an <svg> with an xmlns and a viewBox, as in <svg xmlns="` + svgNamespace + `" viewBox="0 0 120 40">`
	}
	width, height := measure(data)
	if !(width > 0 && height > 0) {
		diags.Errorf(setting.Pos, "%s is not a picture whose size can be read; %s", file.Path, fix)
		return nil
	}
	// In srcset, a comma separates addresses.
	href := strings.ReplaceAll((&url.URL{Path: file.Name}).String(), ",", "%2C")
	return &Logo{href, int(math.Ceil(logoHeight * width / height)), logoHeight}
}

func rasterSize(data []byte) (width, height float64) {
	across, down, _ := imagefile.Size(data) // zero after an error
	return float64(across), float64(down)
}

const svgNamespace = "http://www.w3.org/2000/svg"

func svgSize(data []byte) (width, height float64) {
	var svg struct {
		XMLName xml.Name
		Width   string `xml:"width,attr"`
		Height  string `xml:"height,attr"`
		ViewBox string `xml:"viewBox,attr"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// Illustrator declares entities of its own, which a strict decoder refuses.
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel
	if decoder.Decode(&svg) != nil || svg.XMLName.Local != "svg" || svg.XMLName.Space == "" {
		return 0, 0
	}
	width, height = length(svg.Width), length(svg.Height)
	if width == 0 || height == 0 {
		var x, y float64
		_, _ = fmt.Sscan(strings.ReplaceAll(svg.ViewBox, ",", " "), &x, &y, &width, &height) // zero after an error
	}
	return width, height
}

// length drops the unit, since only the proportions matter. It returns zero for a percentage.
func length(text string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimRight(text, "ceimnptx "), 64)
	return n
}
