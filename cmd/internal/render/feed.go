package render

import (
	"cmp"
	"encoding/xml"
	"fmt"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/changelog"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/visible"
)

// A reader's app fetches the whole feed each time, so it has limits. The history page has the rest.
const (
	feedEntries = 100
	feedChanges = 50        // of each entry
	feedBytes   = 512 << 10 // the entry that passes this is the last
)

// atomFeed is a feed of RFC 4287.
type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	Lang    string      `xml:"xml:lang,attr"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated string      `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []atomLink  `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated string      `xml:"updated"`
	Link    atomLink    `xml:"link"`
	Content atomContent `xml:"content"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Type string `xml:"type,attr"`
	Href string `xml:"href,attr"`
}

type atomContent struct {
	Type string `xml:"type,attr"`
	Text string `xml:",chardata"`
}

// hasFeed is false with no base URL, since a feed needs whole addresses, and for an edition, which never has news.
func (s *site) hasFeed() bool { return s.Settings.BaseURL != "" && s.frozenAs == "" }

func (r *renderer) feeds() error {
	if !r.site.hasFeed() {
		return nil
	}
	entries := historyEntries(r.site.Report.Changing()...)
	entries = entries[:min(len(entries), feedEntries)]
	updated := civil.Date{Year: 1970, Month: 1, Day: 1} // Atom wants a date even with no server
	for _, server := range r.site.Report.All.Servers {
		updated = civil.Later(updated, server.Newest().Checked)
	}
	return r.inEachLanguage(func() error { return r.feed(entries, updated) })
}

func (r *renderer) feed(entries []HistoryEntry, updated civil.Date) error {
	self, report := r.url(address.Feed), r.Texts[content.Article].Title
	feed := atomFeed{
		Lang: r.Code, ID: self, Updated: atomDate(updated),
		Title:  plainText(r.Locale.T("feed.title", "subject", r.Locale.T("changes.title"), "news", report)),
		Author: plainText(cmp.Or(r.site.Settings.Publisher, r.Locale.T("nameplate"))),
		Links:  []atomLink{{"self", "application/atom+xml", self}, {"alternate", "text/html", r.url(address.Changes)}},
	}
	size := 0
	for _, entry := range entries {
		entry.Description = changelog.Describe(r.Locale, entry.Step, feedChanges)
		day, news := entry.Step.To.Checked, cmp.Or(entry.Headline, entry.Period)
		body, err := r.part("feed-entry", entry)
		if err != nil {
			return err
		}
		feed.Entries = append(feed.Entries, atomEntry{
			ID:      fmt.Sprintf("%s#%s/%s/%d", self, entry.Server.ID, day, entry.Server.StepNumber(entry.index)),
			Updated: atomDate(day),
			Title:   plainText(r.Locale.T("feed.title", "subject", entry.Server.Name, "news", news)),
			Link:    atomLink{"alternate", "text/html", r.url(entry.Href())},
			Content: atomContent{"html", plainText(string(body))},
		})
		size += len(body)
		if size > feedBytes {
			break
		}
	}
	return r.site.writeXML(r.Code+"/"+address.Feed, feed)
}

func plainText(text string) string { return visible.String(locale.Unmarked(text)) }

func atomDate(day civil.Date) string { return day.String() + "T00:00:00Z" }
