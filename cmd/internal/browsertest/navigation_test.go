package browsertest

import (
	"net/http/httptest"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestRootPageForwardsByLanguage(t *testing.T) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		for languages, folder := range map[string]string{"de": "de", "fr-CA,en": "fr", "ja,es-MX": "es"} {
			tab := visit(t, root, Reader{Languages: languages})
			tab.startLoading(root + "index.html")
			tab.waitForURL(root + folder + "/index.html")
		}

		tab := visit(t, root, Reader{Languages: "ja"})
		tab.Open(root + "index.html")
		Expect(tab, texts(".kicker"), []string{"English", "Deutsch", "Français", "Español"})
		tab.Click(`a[hreflang="en"]`)
		tab.waitForURL(root + "en/index.html")
	})
}

func TestLanguageSwitchKeepsThePlace(t *testing.T) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		tab := visit(t, root, Reader{})
		tab.Open(root + "en/servers/acme.html#tool-getAuditLog")
		tab.Click(`.languages [lang="fr"]`)
		tab.waitForURL(root + "fr/servers/acme.html#tool-getAuditLog")
		Expect(tab, text(":root:lang(fr) :target th code"), "getAuditLog")

		tab.Open(root + "en/tools.html")
		tab.choose("server", "acme")
		tab.choose("class", "read")
		tab.Click(`.languages [lang="de"]`)
		tab.waitForURL(root + "de/tools.html?server=acme&class=read")
		Expect(tab, count(namedRows), 5)
	})
}

func TestNotFoundPageLeadsIntoTheSite(t *testing.T) {
	t.Parallel()
	leadsIn := func(t *testing.T, root string) {
		tab := NewTab(t, Reader{}) // The console rightly has a 404.
		tab.Open(root + "en/servers/gone/for/good.html")
		Expect(tab, text("h1"), "404")
		const english = `a[hreflang="en"]`
		Expect(tab, visible(english)+"[0].href", root+"en/index.html")
		tab.Click(english)
		tab.WaitFor(`document.title.includes("40 invented tools")`)
	}
	t.Run("no base URL", func(t *testing.T) { leadsIn(t, serve(t, fixtureSite(t))) })
	t.Run("base URL", func(t *testing.T) {
		server := httptest.NewUnstartedServer(nil)
		t.Cleanup(server.Close)
		root := "http://" + server.Listener.Addr().String() + subPath
		server.Config.Handler = built(t, sitetest.Fixture(t), "-base-url", root)
		server.Start()
		leadsIn(t, root)
	})
}

func TestRootPageForwardsByScriptAndToAnOnlyLanguage(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	for name, text := range project.Files("content/en") {
		project.Write("content/zh-Hans/"+name, text)
		project.Write("content/zh-Hant/"+name, text)
		project.Write("content/no/"+name, text)
	}
	project.Replace("data/report.toml", `"de"`, `"zh-Hans", "zh-Hant", "no"`)
	root := built(t, project).onDisk()
	expectForward := func(reader Reader, folder string) {
		tab := visit(t, root, reader)
		tab.startLoading(root + "index.html")
		tab.waitForURL(root + folder + "/index.html")
	}
	expectForward(Reader{Languages: "zh-TW"}, "zh-Hant")
	expectForward(Reader{Languages: "zh"}, "zh-Hans")
	expectForward(Reader{Languages: "nb-NO"}, "no")

	project.Replace("data/report.toml", `, "zh-Hans", "zh-Hant", "no"`, "")
	built(t, project)
	expectForward(Reader{Languages: "ja"}, "en")
	expectForward(Reader{Languages: "ja", NoScripts: true}, "en")
}

// Our pages keep the reader's place in the history, and may do so just as a test leaves them.
func TestOpenAndReloadWaitThoughTheOldPageChangesItsHistory(t *testing.T) {
	t.Parallel()
	project := inFourLanguages(t)
	project.AddServers(150, 2)
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/index.html")
	open := func() { tab.Open(root + "en/servers.html") }
	for _, leave := range []func(){open, tab.Reload, open, tab.Reload} {
		tab.Run(`window.isOld = true; addEventListener("beforeunload", () => history.replaceState(null, ""))`)
		leave()
		tab.Run(`if (window.isOld || document.readyState !== "complete") throw new Error("the page has not loaded")`)
	}
}
