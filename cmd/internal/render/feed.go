package render

import (
	"cmp"
	"encoding/xml"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/visible"
)

// A reader's app fetches the whole feed each time, so it has limits. The history page has the rest.
const (
	feedEntries = 100
	feedBytes   = 512 << 10 // the entry that passes this is the last
)

var feedLimits = entryLimits{tools: 50, bytes: 128 << 10, characters: 1000}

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
	servers := r.site.Report.All.Servers
	entries, updated := newestEntries(servers, feedEntries, feedLimits), civil.Date{Year: 1970, Month: 1, Day: 1} // Atom wants a date even with no server
	for _, server := range servers {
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
		body, err := r.part("feed-entry", entry)
		if err != nil {
			return err
		}
		feed.Entries = append(feed.Entries, atomEntry{
			ID: self + "#" + entry.key, Updated: atomDate(entry.To.Checked),
			Title:   plainText(r.Locale.T("feed.title", "subject", entry.Server.Name, "news", r.feedNews(entry))),
			Link:    atomLink{"alternate", "text/html", r.url(r.stepHref(entry))},
			Content: atomContent{"html", plainText(string(body))},
		})
		if size += len(body); size > feedBytes {
			break
		}
	}
	return r.site.writeXML(r.Code+"/"+address.Feed, feed)
}

// stepHref leads to the server's history if the project's own templates gave the step no anchor.
func (l *language) stepHref(entry HistoryEntry) string {
	if l.site.links.Works(l.Code+"/"+address.Feed, entry.Href) {
		return entry.Href
	}
	return address.History(entry.Server.ID)
}

// feedNews says what changed, or else between which days nothing did.
func (l *language) feedNews(entry HistoryEntry) string {
	var parts []string
	for _, news := range entry.Headline {
		parts = append(parts, l.Locale.T("changes.count."+news.Kind, "n", news.Tools))
	}
	if parts != nil && (entry.From.Inferred || entry.To.Inferred) {
		parts[len(parts)-1] += "*"
	}
	return cmp.Or(l.Locale.Series(parts), l.stepPeriod(entry.Step))
}

func (l *language) stepPeriod(step tally.Step) string {
	day := func(list *tally.List) string {
		if list.Inferred {
			return l.Locale.Format(list.Checked) + "*"
		}
		return l.Locale.Format(list.Checked)
	}
	if step.SameDay() {
		return l.Locale.T("changes.one_day", "date", day(step.To))
	}
	return l.Locale.T("changes.between", "first", day(step.From), "last", day(step.To))
}

func plainText(text string) string { return visible.String(locale.Unmarked(text)) }

func atomDate(day civil.Date) string { return day.String() + "T00:00:00Z" }
