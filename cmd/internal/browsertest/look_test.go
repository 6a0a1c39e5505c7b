package browsertest

import (
	"io"
	"strconv"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/publish"
	"toolcount/cmd/internal/render"
	"toolcount/cmd/internal/sitetest"
)

func TestLabelsOnALightColourAreDark(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Append("data/report.toml", "[colours]\nread = 'gold'\n")
	root := built(t, p).onDisk()
	tab := visit(t, root, Reader{})
	firstFills := func(selector string) string {
		return `[...document.querySelectorAll("` + selector + `")].filter((label) => ["55%", "45%"].includes(label.textContent)).map((label) => getComputedStyle(label).fill)`
	}
	inkAndPaper := []string{"rgb(28, 27, 25)", "rgb(251, 249, 244)"}
	tab.Open(root + "en/index.html")
	tab.drawChart("chart-read-write")
	Expect(tab, firstFills("#chart-read-write .marks text"), inkAndPaper)
	Expect(tab, firstFills("#chart-read-write .canvas text"), inkAndPaper)
	tab.Open(root + "en/charts/read-write.svg")
	Expect(tab, firstFills(".marks text"), inkAndPaper)
}

func TestAnEditionsBannerStaysInView(t *testing.T) {
	t.Parallel()
	sitetest.Slow(t)
	p := sitetest.Fixture(t)
	var diags diag.List
	fsys, err := project.Open(p.Root)
	if err == nil {
		err = publish.AddEdition(p.Root, "static/archive/", "2026-10", func(write func(string, io.Reader) error) error {
			return render.Freeze(project.Load(fsys, &diags), "2026-10", &diags, write)
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	root := site(p.Path("static/archive/2026-10")).onDisk()
	for _, width := range []int{Phone, Desktop} {
		t.Run(strconv.Itoa(width), func(t *testing.T) {
			tab := visit(t, root, Reader{Width: width})
			tab.Open(root + "de/index.html#chart-shares")
			Expect(tab, `scrollY > 800 && [...document.querySelectorAll(".edition-banner strong, .edition-banner a, .languages a")].every((part) => {
				const { x, y, width, height } = part.getBoundingClientRect();
				return document.elementFromPoint(x + width / 2, y + height / 2) === part;
			})`, true)
			Expect(tab, text(".edition-banner strong"), "Archivierte Ausgabe 2026-10")
		})
	}
}
