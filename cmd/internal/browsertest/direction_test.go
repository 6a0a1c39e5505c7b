package browsertest

import (
	"strconv"
	"strings"
	"testing"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/sitetest"
	"toolcount/cmd/internal/tally"
)

// addLanguages returns the project languages whose prose and labels stay English.
func addLanguages(project *sitetest.Project, codes ...string) {
	for _, code := range codes {
		project.Replace("data/report.toml", `"de"`, `"de", "`+code+`"`)
		for name, text := range project.Files("content/en") {
			project.Write("content/"+code+"/"+name, text)
		}
	}
	project.AcceptTranslations()
}

// lineOnScreen is the characters of an element's first line, from left to right.
func lineOnScreen(selector string) string {
	return Call(`(selector) => {
		const walker = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT), signs = [];
		while (walker.nextNode()) for (let i = 0; i < walker.currentNode.length; i++) {
			const range = new Range();
			range.setStart(walker.currentNode, i);
			range.setEnd(walker.currentNode, i + 1);
			const box = range.getBoundingClientRect();
			if (box.width > 0) signs.push({ box, text: range.toString() });
		}
		return signs.filter(({ box }) => box.top < signs[0].box.bottom - 4).sort((a, b) => a.box.left - b.box.left).map(({ text }) => text).join("");
	}`, selector)
}

// endsAtRight is whether an element's text reaches the right edge of its box.
func endsAtRight(selector string) string {
	return Call(`(selector) => {
		const element = document.querySelector(selector), range = new Range();
		range.selectNodeContents(element);
		return element.getBoundingClientRect().right - range.getBoundingClientRect().right < 2;
	}`, selector)
}

func TestArabicReadsInOrder(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	addLanguages(project, "ar-EG")
	const list = "name = \".Fern++\"\nmethod = \"annotations\"\ncounted = false\nchecked = DAY\n[[tools]]\nname = \"_get\"\nreadOnlyHint = true\ndescription = \"Reads it.\"\n"
	project.Write("data/snapshots/fern/2026-01-01.toml", strings.Replace(list, "DAY", "2026-01-01", 1)+"openWorldHint = false\n")
	project.Write("data/servers/fern.toml", strings.Replace(list, "DAY", "2026-01-02", 1)+"openWorldHint = true\n[[tools]]\nname = \"set\"\nreadOnlyHint = false\n")
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})

	tab.Open(root + "ar-EG/changes.html")
	const step = "#step-fern-2026-01-02-1 "
	Expect(tab, lineOnScreen(step+".moves dd"), "٢ ← ١")
	Expect(tab, lineOnScreen(step+"li:last-child .verdict"), "← openWorldHint")
	Expect(tab, lineOnScreen(step+".changed .aside"), "Reads it.")
	Expect(tab, endsAtRight(step+".changed .aside"), true)
	Expect(tab, `document.querySelector(".step .limits").childNodes.length`, 1) // several English sentences in one run
	Expect(tab, lineOnScreen("#history-fern"), ".Fern++")

	for page, row := range map[string]string{"servers/fern.html": "#tool-_get ", "tools.html?server=fern": "#results tbody tr "} {
		tab.Open(root + "ar-EG/" + page)
		Expect(tab, lineOnScreen(row+"code"), "_get")
		Expect(tab, lineOnScreen(row+"th p"), "Reads it.")
		Expect(tab, endsAtRight(row+"th p"), true)
		Expect(tab, endsAtRight(row+".verdict p"), true)
	}
	tab.Open(root + "ar-EG/tools.html?server=fern")
	Expect(tab, lineOnScreen("#results td.server a"), ".Fern++")

	tab.Open(root + "ar-EG/index.html")
	tab.Point(`main p a[data-how*=" = "]`)
	tab.WaitFor(`!document.querySelector(".popover").hidden`)
	tab.WaitFor(`/^[٠-٩٪]+ = \d+ of .*tools$/.test(` + lineOnScreen(".popover .how") + `)`)
}

func TestLatinNamesRunFromTheRightInArabic(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	addLanguages(project, "ar")
	project.Write("content/ar/strings.toml", "[format]\ncomma = \"، \"\nand = \" و\"\n")
	for _, code := range []string{"en", "de", "ar"} {
		page := "content/" + code + "/article.md"
		project.Write(page, project.Read(page)+"\n> {{total.names}}\n")
	}
	project.AcceptTranslations()
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "ar/index.html")
	const lefts = `[...document.querySelectorAll("blockquote a[href*=servers]")].map((a) => a.getBoundingClientRect().left)`
	Expect(tab, lefts+`.slice(0, 3).map((left, i, all) => i === 0 || left < all[i - 1])`, []bool{true, true, true})
}

func TestExplorerWritesNumbersAsThePagesDo(t *testing.T) {
	t.Parallel()
	codes := []string{"es", "fr", "ar", "ar-EG", "no", "fa", "hi", "bn", "tr", "pl"}
	project := sitetest.Fixture(t)
	addLanguages(project, append(codes, "ja")...)
	project.Write("content/ja/strings.toml", "[format]\ndate = \"{year}/{month}/{n}\"\nday = \"{month}/{n}\"\n")
	sizes := map[string]int{"few": 8, "hundreds": 120, "thousands": 1500, "myriads": 12_000}
	for id, tools := range sizes {
		project.Write("data/servers/"+id+".toml", "name = \""+id+"\"\nmethod = \"verbs\"\ncounted = false\nchecked = 2026-03-10\n"+
			"[unlisted]\nread = "+strconv.Itoa(tools/4)+"\nwrite = "+strconv.Itoa(tools/4*3)+"\n")
	}
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	for _, code := range append(codes, "en", "de") {
		l := locale.Builtin(code)
		say := func(key string, pairs ...any) string { return locale.Unmarked(l.T(key, pairs...)) }
		tab.Open(root + code + "/tools.html")
		for id, tools := range sizes {
			part := func(quarters int) string {
				return l.Format(tools/4*quarters) + " (" + l.Format(tally.Percent(25*quarters)) + ")"
			}
			tab.choose("server", id)
			amount := say("noun.tool", "n", tools)
			if l.FallsBack() {
				amount = l.Format(tools) + " tools"
			}
			Expect(tab, `document.querySelector("#count b").textContent`, say("format.colon", "text", amount))
			Expect(tab, `document.querySelector("#shares").textContent`, say("explorer.split", "read", part(1), "write", part(3)))
		}
		if l.FallsBack() {
			continue // its period is an English label, with English digits in one of the dates
		}
		tab.choose("server", "")
		days := Eval[[]string](tab, `toolcountIndex.servers.map(({ checked }) => checked).sort()`)
		first, _ := civil.Parse(days[0])
		last, _ := civil.Parse(days[len(days)-1])
		Expect(tab, `document.querySelector("#dated").textContent`, say("dateline", "period", l.Period(first, last))+".")
	}
	tab.Open(root + "ja/tools.html")
	tab.WaitFor(`/2026\/\w+\/\d+ to [A-Z]\w+\/\d+\.$/.test(document.querySelector("#dated").textContent)`)
}
