package main

import (
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

const (
	firstPage      = `{"tools": ["get_a", "get_b"], "nextCursor": "2"}`
	incompleteKey  = "incomplete   = true\n"
	incompleteNote = "Incomplete: the server has further pages."
)

func withIncompleteFern(t *testing.T) *sitetest.Project {
	t.Helper()
	p := englishOnly(t)
	exits(t, importText(p, "fern", firstPage, "-incomplete", "-date", "2026-01-01"), cli.Done)
	contains(t, p.Read(fernPath), incompleteKey, incompleteNote)
	return p
}

func TestAnIncompleteListIsKnownAgain(t *testing.T) {
	for name, edit := range map[string][2]string{
		"with its note translated":     {incompleteNote, "Unvollständig."},
		"by the note of 94cb994 alone": {incompleteKey, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := withIncompleteFern(t)
			p.Replace(fernPath, edit[0], edit[1])
			result := importText(p, "fern", firstPage, "-incomplete", "-date", "2026-01-02")
			exits(t, result, cli.Done, "unchanged from the list of 2026-01-01")
			lacks(t, result.Stdout, "data/snapshots")
			contains(t, p.Read(fernPath), incompleteKey)

			exits(t, importText(p, "fern", "get_a\nget_b", "-date", "2026-01-03"), cli.Done, "wrote data/snapshots/fern/2026-01-01.toml")
			lacks(t, p.Read(fernPath), incompleteKey)
		})
	}
}

func TestTheKeyIncompleteOverrulesTheNote(t *testing.T) {
	p := withIncompleteFern(t)
	p.Replace(fernPath, incompleteKey, "incomplete = false\n")
	exits(t, importText(p, "fern", "get_a\nget_b", "-date", "2026-01-02"), cli.Done, "unchanged from the list of 2026-01-01")
}

func TestPromotionTakesIncompleteFromTheSnapshot(t *testing.T) {
	p := withIncompleteFern(t)
	exits(t, importText(p, "fern", "get_a\nget_b\nget_c", "-snapshot", "-date", "2026-01-02"), cli.Done)
	exits(t, p.Run(promoteCommand, "fern"), cli.Done)
	lacks(t, p.Read(fernPath), incompleteKey)
	exits(t, importText(p, "fern", firstPage, "-incomplete", "-snapshot", "-date", "2026-01-03"), cli.Done)
	exits(t, p.Run(promoteCommand, "fern"), cli.Done)
	contains(t, p.Read(fernPath), incompleteKey)
}

func TestOnlyALiveListWithoutHintsShowsThatTheVendorHadNone(t *testing.T) {
	for source, detail := range map[string]string{
		`live = true, note = "Über stdio abgefragt."`: "reclassified",
		`note = "Listed over stdio."`:                 "reclassified", // as 94cb994 wrote it
		`live = false, note = "Listed over stdio."`:   "unrecorded",
		`note = "From a catalogue."`:                  "unrecorded",
	} {
		const head = "name = \"Fern\"\nmethod = \"annotations\"\n"
		p := englishOnly(t)
		p.Write("data/snapshots/fern/2026-01-01.toml", head+"checked = 2026-01-01\n"+
			`sources = [{title = "Fern", kind = "import", `+source+"}]\n"+tool("get_jar"))
		p.Write(fernPath, head+"checked = 2026-01-02\n"+`tools = [{name = "get_jar", readOnlyHint = true}]`)
		exits(t, p.Run(diffCommand, "fern", "-json"), cli.Done, `"`+detail+`"`)
	}
}

func TestImportSaysWhatChangesInAFileThatKeepsItsList(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write(fernPath, fern+tool("get_a"))
	const kept = "kept the list in " + fernPath + ", and changed only: "
	exits(t, importText(p, "fern", "get_a", "-snapshot", "-date", "2026-11-02", "-dry-run"), cli.Done,
		"would keep the list in "+fernPath+", and change only: checksum = \"2026-10-28 ", "verified = 2026-11-02\n")
	result := importText(p, "fern", "get_a", "-snapshot", "-date", "2026-11-02")
	exits(t, result, cli.Done, "unchanged", kept+"checksum = \"2026-10-28 ", "verified = 2026-11-02\n")
	lacks(t, result.Stdout, "wrote")
	lacks(t, importText(p, "fern", "get_a", "-snapshot", "-date", "2026-11-02").Stdout, fernPath)
	exits(t, importText(p, "fern", "get_a", "-date", "2026-11-02", "-name", "Fern Inc.", "-source-title", "Manual"), cli.Done,
		kept+`name = "Fern Inc.", sources`+"\n")
	exits(t, importText(p, "fern", "get_a\nget_b", "-snapshot", "-category", "plants"), cli.Done,
		kept+`categories = ["plants"]`+"\n", "wrote data/snapshots/fern/2026-12-01.toml")
}
