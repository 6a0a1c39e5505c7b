package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"toolcount/cmd/internal/browsertest"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// serving runs the preview until the test ends. It returns the address, and a function that waits for the next good build.
func serving(t testing.TB, p *sitetest.Project) (url string, built func()) {
	ctx, stop := context.WithCancel(context.Background())
	output, stdout := io.Pipe()
	ended := make(chan int)
	go func() {
		status := serveCommand.Execute(ctx, "serve", []string{"-root", p.Root, "-addr", "127.0.0.1:0"}, cli.Call{Stdout: stdout, Stderr: io.Discard})
		stdout.Close()
		ended <- status
	}()
	t.Cleanup(func() {
		stop()
		if status := <-ended; status != cli.Done {
			t.Errorf("serve exited with %d", status)
		}
	})
	lines := make(chan string, 1000)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	for line := range lines {
		if url = regexp.MustCompile(`http://\S+`).FindString(line); url != "" {
			return url, func() { <-lines }
		}
	}
	t.Fatal("serve gave no address")
	return "", nil
}

func get(t *testing.T, url, host string) (status int, body string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func TestServeRecoversFromABrokenStart(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Append("data/servers/dune.toml", "[oops]\n")
	url, built := serving(t, p)
	_, body := get(t, url+"en/", "")
	contains(t, body, "The build failed", "data/servers/dune.toml:", "unknown table &#34;oops&#34;")

	p.Replace("data/servers/dune.toml", "[oops]\n", "")
	built()
	for path, want := range map[string]int{"en": 200, "data/tools.csv": 200, "en/gone.html": 404, "../data/report.toml": 404} {
		if status, body := get(t, url+path, ""); status != want || strings.Contains(body, "The build failed") {
			t.Errorf("%s gave %d", path, status)
		}
	}
	if status, _ := get(t, url, "report.example"); status != http.StatusForbidden {
		t.Errorf("another host's name gave %d", status)
	}
	if _, err := os.Stat(p.Path("site")); err == nil {
		t.Error("serve wrote site/")
	}
}

func TestServeListensOnLoopbackAlone(t *testing.T) {
	t.Parallel()
	if result := englishOnly(t).Run(serveCommand, "-addr", "0.0.0.0:0"); result.Status != cli.WrongUsage {
		t.Errorf("%+v", result)
	}
}

func TestBrowserReloads(t *testing.T) {
	t.Parallel()
	t.Cleanup(browsertest.Quit)
	tab := browsertest.NewTab(t, browsertest.Reader{})
	p := sitetest.Fixture(t)
	url, _ := serving(t, p)
	tab.Open(url + "en/index.html")
	tab.WaitFor(`document.title.includes("40")`)

	p.Append("data/servers/birch.toml", tool("get_goal"))
	tab.WaitFor(`document.title.includes("41")`)

	p.Append("data/servers/birch.toml", `"<img src=x>" = 1`)
	tab.WaitFor(`document.querySelector("[role=alert]").textContent.includes('unknown key "<img src=x>"') && document.title.includes("41")`)

	p.Replace("data/servers/birch.toml", `"<img src=x>" = 1`, "")
	tab.WaitFor(`!document.querySelector("[role=alert]") && document.title.includes("41")`)

	// A folder that did not exist at the start is watched too.
	for _, name := range []string{"first", "second"} {
		p.Write("templates/_head.html", `{{define "head"}}<meta name="`+name+`">{{end}}`)
		tab.WaitFor(`document.querySelector("meta[name=` + name + `]") !== null`)
	}
}

func TestServeShowsWarningsAndNotices(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("data/servers/oops.txt", "")
	p.Write("content/it/article.md", "")
	url, _ := serving(t, p)
	_, body := get(t, url+"en/", "")
	contains(t, body, `id="toolcount-warnings"`, "data/servers/oops.txt:1: warning:", "content/it:1: notice: this is not published; add &#34;it&#34;")
	lacks(t, body, "The build failed")
}

func TestServeWatchesTheCardsFont(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("data/report.toml", "card_font = \"fonts/card.ttf\"\n"+p.Read("data/report.toml"))
	p.Write("fonts/card.ttf", string(goregular.TTF))
	url, built := serving(t, p)
	_, before := get(t, url+"en/card.png", "")
	p.Write("fonts/card.ttf", string(gomono.TTF))
	for _, card := get(t, url+"en/card.png", ""); card == before; _, card = get(t, url+"en/card.png", "") {
		built()
	}
}

func TestServeWatchesHostingFilesAndOutlivesItsProject(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("static/.well-known/security.txt", "old")
	url, built := serving(t, p)
	waitFor := func(want string) {
		for _, body := get(t, url+".well-known/security.txt", ""); body != want; _, body = get(t, url+".well-known/security.txt", "") {
			built()
		}
	}
	p.Write("static/.well-known/security.txt", "edited")
	waitFor("edited")

	files := p.Files(".")
	if err := os.RemoveAll(p.Root); err != nil {
		t.Fatal(err)
	}
	files["static/.well-known/security.txt"] = "made again"
	for name, text := range files {
		p.Write(name, text)
	}
	waitFor("made again")
}

func TestServeSeesASaveBehindALink(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("drafts/deep/note.txt", "old")
	p.Write("assets/more/note.txt", "old")
	p.Write("assets/last.txt", "old")
	p.Write("static/own.txt", "old")
	for link, target := range map[string]string{
		"static/file.txt":  "../drafts/deep/note.txt",
		"static/chain.txt": "../drafts/step.txt",
		"drafts/step.txt":  "../assets/last.txt",
		"fonts":            "assets/more",
		"static/via.txt":   "../fonts/note.txt",
	} {
		if err := os.Symlink(target, p.Path(link)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	url, built := serving(t, p)
	for page, file := range map[string]string{
		"file.txt": "drafts/deep/note.txt", "chain.txt": "assets/last.txt", "via.txt": "assets/more/note.txt",
	} {
		p.Write(file+".new", page)
		if err := os.Rename(p.Path(file+".new"), p.Path(file)); err != nil {
			t.Fatal(err)
		}
		for _, body := get(t, url+page, ""); body != page; _, body = get(t, url+page, "") {
			built()
		}
	}
}

func TestServeShowsOneNoticeForAStaleTitleAndLead(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	article := strings.Replace(p.Read("content/en/article.md"), `title = "`, `title = "Now: `, 1)
	p.Write("content/en/article.md", strings.Replace(article, "\n## ", "\nA new sentence.\n\n## ", 1))
	url, _ := serving(t, p)
	_, body := get(t, url+"de/", "")
	if n := strings.Count(body, `<p class="notice">`); n != 1 {
		t.Errorf("the page has %d notices", n)
	}
}
