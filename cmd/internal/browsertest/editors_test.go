package browsertest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli/preview"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/render/echarts"
	"toolcount/cmd/internal/sitetest"
)

// photos returns pictures stored as 60 by 30 pixels with an EXIF orientation, by their extension.
func photos(t *testing.T, orientation byte) map[string]string {
	t.Helper()
	var asJPEG, asPNG bytes.Buffer
	pixels := image.NewGray(image.Rect(0, 0, 60, 30))
	if jpeg.Encode(&asJPEG, pixels, nil) != nil || png.Encode(&asPNG, pixels) != nil {
		t.Fatal("cannot encode the picture")
	}
	// A TIFF header and one tag, 26 bytes in all.
	exif := "MM\x00*\x00\x00\x00\x08" + "\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(orientation)) + "\x00\x00" + "\x00\x00\x00\x00"
	chunk := []byte("eXIf" + exif)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	const jpegHead, pngHead = 2, 33
	return map[string]string{
		"jpg": asJPEG.String()[:jpegHead] + "\xff\xe1\x00\x22Exif\x00\x00" + exif + asJPEG.String()[jpegHead:],
		"png": asPNG.String()[:pngHead] + "\x00\x00\x00\x1a" + string(chunk) + asPNG.String()[pngHead:],
	}
}

func TestAnEditorsTablesAndPhotos(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	project.Write("content/en/more.md", "+++\ntitle = 'More'\ndescription = 'More'\n+++\n\n| a | b | c |\n|:--|:-:|--:|\n| d | e | f |\n")
	for orientation := range byte(9) {
		for format, data := range photos(t, orientation) {
			name := fmt.Sprintf("photo%d.%s", orientation, format)
			project.Write("content/en/"+name, data)
			project.Append("content/en/more.md", "\n![Photo]("+name+")\n")
		}
	}
	project.Write("content/de/more.md", project.Read("content/en/more.md"))
	addLanguages(project, "ar")
	project.Write("static/logo.jpg", photos(t, 6)["jpg"])
	project.Write("data/report.toml", "logo = 'logo.jpg'\n"+project.Read("data/report.toml"))
	root := built(t, project).onDisk()

	tab := visit(t, root, Reader{NoScripts: true})
	for code, want := range map[string]string{"en": "left center right ", "ar": "right center left "} {
		tab.Open(root + code + "/more.html")
		Expect(tab, `[...document.querySelectorAll("th, td")].map((cell) => {
			const range = new Range();
			range.selectNodeContents(cell);
			const [text, box] = [range, cell].map((it) => it.getBoundingClientRect());
			return text.left - box.left < 20 ? "left " : box.right - text.right < 20 ? "right " : "center ";
		}).join("")`, strings.Repeat(want, 2))
	}
	Expect(tab, `[...document.querySelectorAll("main img")].filter((img) => img.getAttribute("width") != img.naturalWidth).map((img) => img.src).join()`, "")
	Expect(tab, `document.querySelectorAll('main img[width="30"][height="60"]').length`, 8)
	Expect(tab, `document.querySelector(".logo img").getAttribute("width")`, "20")
}

func TestThePreviewKeepsTheEditorsPlace(t *testing.T) {
	t.Parallel()
	needECharts(t)
	library, err := echarts.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	project := sitetest.Fixture(t)
	project.Write("data/servers/stray.txt", "") // for a warning
	site := preview.New(os.DirFS(project.Root), library)
	site.Rebuild(&diag.List{})
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	tab := NewTab(t, Reader{Width: Phone})
	save := func() {
		tab.Run("window.isOld = true")
		site.Rebuild(&diag.List{})
		tab.WaitFor(`!window.isOld && document.readyState === "complete"`)
	}

	const panel, folds = `document.getElementById("toolcount-warnings")`, `[...document.querySelectorAll("details")].map((fold) => fold.open)`
	tab.Open(server.URL + "/en/index.html")
	tab.WaitFor(panel + ".open && " + panel + ".getBoundingClientRect().bottom <= innerHeight + 1")
	tab.Run("scrollTo(0, document.body.scrollHeight)")
	tab.WaitFor(`document.querySelector("footer").getBoundingClientRect().bottom <= ` + panel + ".getBoundingClientRect().top + 1")

	tab.Click("#toolcount-warnings summary")
	tab.Click("#chart-read-write summary")
	tab.WaitFor(`document.querySelector("#chart-read-write .modes:not([hidden])")`)
	tab.Click("#chart-read-write .modes button:last-child")
	tab.Run("scrollTo(0, document.body.scrollHeight)")
	open, top := Eval[[]bool](tab, folds), Eval[float64](tab, "scrollY")
	for range 2 { // the chart is out of view, so it gets its buttons only later
		save()
		Expect(tab, folds, open)
		Expect(tab, "scrollY", top)
	}
	tab.Run(scrollToMiddle("#chart-read-write"))
	Expect(tab, `document.querySelector("#chart-read-write .modes button:last-child").ariaPressed`, "true")

	const app = `document.querySelector("select[name=app]")`
	tab.Open(server.URL + "/en/allow.html?server=acme")
	tab.WaitFor(`!document.getElementById("allow-choice").hidden`)
	tab.Run(app + ".selectedIndex = 1; " + app + `.dispatchEvent(new Event("change", { bubbles: true }))`)
	save()
	Expect(tab, app+".selectedIndex", 1)
}
