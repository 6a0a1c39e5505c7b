package render

import (
	"slices"

	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/article"
)

// downloadsID is the section of the method page that the footer leads to.
const downloadsID = "downloads"

// addDownloadGuide says how to reproduce the counts: at the end of the editors'
// own section on the downloads or, if they have none, in a new one.
func (r *renderer) addDownloadGuide(page *TextPage) error {
	guide, err := r.part("download-guide", page.Page.Frame.Root)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(r.Texts[content.Method].Parts, func(part article.Part) bool { return part.ID == downloadsID })
	if at < 0 {
		heading, err := r.part("download-heading", downloadsID)
		if err != nil {
			return err
		}
		at, page.Sections = len(page.Sections), append(page.Sections, PageSection{Heading: heading})
	}
	page.Sections[at].Blocks = append(page.Sections[at].Blocks, Block{HTML: guide})
	return nil
}
