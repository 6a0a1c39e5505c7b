package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// withTags has a server with three tagged tools and a plain one, and an article with the given text.
func withTags(t *testing.T, text string) *sitetest.Project {
	p := englishOnly(t)
	p.Write(vaultFile, vaultProfile+tool("get_a")+
		tool("send_mail", `tags = ["sends"]`)+
		tool("send_invoice", `tags = ["Sends", "pays", " sends "]`)+
		tool("run_script", `tags = ["Runs code", "can_share", "Löscht"]`))
	p.Write("content/en/article.md", "+++\ntitle = \"Tags\"\ndescription = \"Kinds of tool.\"\n+++\n\n"+text+"\n")
	return p
}

func TestATagIsAFigureWithAnExplanation(t *testing.T) {
	t.Parallel()
	p := withTags(t, "Sending {{vault.tagged.sends}}, running {{all.tagged.runs-code}}, counted {{total.tagged.pays}}, "+
		"sharing {{vault.tagged.can_share}}, latest {{vault.latest.tagged.löscht}}, named {{vault.tagged.sends.names}}.")
	exits(t, p.Build(), cli.Done)
	article := p.Read("site/en/index.html")
	contains(t, readable(article), "Sending 2, running 1, counted 0, sharing 1, latest 1, named send_mail and send_invoice.")
	contains(t, article, `data-view="tools.html?server=vault&amp;tag=sends"`)
	contains(t, readable(p.Read("site/en/figures.html")),
		"Tools that the editors tagged “Sends”", "tagged “Runs code”", "tagged “can_share”", "2 of 4", "send_invoice")
}

func TestTagsAreInTheRowsTheFilterAndTheDownloads(t *testing.T) {
	t.Parallel()
	p := withTags(t, "No figure.")
	p.Write("content/en/strings.toml", "[tag]\npays = \"moves <money>\"\nsned = \"sends\"\n")
	result := p.Build()
	exits(t, result, cli.Done)
	contains(t, result.Stderr, `no tool has the tag "sned"`)
	for _, page := range []string{"servers/vault.html", "tools.html"} {
		contains(t, p.Read("site/en/"+page), "<bdi>moves &lt;money&gt;</bdi>", "<bdi>Runs code</bdi>")
	}
	contains(t, p.Read("site/en/tools.html"), `<option value="runs-code">Runs code</option>`)
	if got := readDownload(t, p, "tools.csv").where("name", "send_invoice")[0]["tags"]; got != "pays sends" {
		t.Errorf("tools.csv has the tags %q", got)
	}
	contains(t, p.Read("site/data/tools.json"), `"tags":["pays","sends"]`)
}

func TestAReportWithoutTagsHasNoFilterForThem(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	exits(t, p.Build(), cli.Done)
	lacks(t, p.Read("site/en/tools.html"), `name="tag"`, `class="tags"`)
}

func TestTagsSurviveImportsAndPromotion(t *testing.T) {
	t.Parallel()
	const others = "get_a\nsend_mail\nsend_invoice\n"
	p := withTags(t, "Running {{vault.tagged.runs-code}}, sending {{vault.tagged.sends}}.")
	exits(t, importText(p, "vault", others), cli.Done)
	exits(t, importText(p, "vault", others+"run_script\n", "-snapshot", "-date", "2026-12-02"), cli.Done)
	exits(t, p.Run(promoteCommand, "vault"), cli.Done)
	exits(t, importText(p, "vault", others+"run_script\nget_b\n", "-date", "2026-12-03"), cli.Done)
	contains(t, strings.Join(strings.Fields(p.Read(vaultFile)), " "), `tags = ["can_share", "Löscht", "Runs code"]`)
	exits(t, p.Build(), cli.Done)
	contains(t, readable(p.Read("site/en/index.html")), "Running 1, sending 2.")
}

func TestABadTagIsNamedWithItsLine(t *testing.T) {
	t.Parallel()
	for line, message := range map[string]string{
		`tags = ["sends, pays"]`: `"sends, pays" cannot name a tag`,
		`tags = [""]`:            `"" cannot name a tag`,
		`tags = ["<b>"]`:         `"<b>" cannot name a tag`,
		`tags = "sends"`:         `"tags" must be a list of texts`,
	} {
		p := englishOnly(t)
		p.Write(vaultFile, vaultProfile+tool("send_mail", line))
		stopped(t, p, "vault.toml:7", message)
	}
}

func TestAMisspeltTagIsNotZero(t *testing.T) {
	t.Parallel()
	stopped(t, withTags(t, "{{total.tagged.send}}"), "article.md:6", `no tool has the tag "send"`, `"sends"`)
}

func TestTagsAreUnknownWhereNoToolHasAName(t *testing.T) {
	t.Parallel()
	p := withTags(t, "{{hidden.tagged.sends}}")
	p.Write("data/servers/hidden.toml", strings.Replace(vaultProfile, "Vault", "Hidden", 1)+
		"[unlisted]\nread = 2\nwrite = 3\n[[sources]]\ntitle = \"A count\"\nkind = \"third-party\"\n")
	stopped(t, p, `the data does not tell the figure "hidden.tagged.sends"`)
}
