package render

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/locale"
	"toolcount/cmd/internal/support/civil"
	"toolcount/cmd/internal/support/visible"
	"toolcount/cmd/internal/tally"
)

// A reader's app fetches the whole feed each time, so it has limits. The history page has the rest.
const (
	feedEntries     = 100
	feedBytes       = 512 << 10 // the entry that passes this is the last
	changesPerEntry = 50
	quotationLength = 1000 // characters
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

// FeedEntry is a step of a server's history, cut to the feed's limits.
type FeedEntry struct {
	tally.Step
	Server *tally.Server
	// Omitted counts the changes that were cut.
	Omitted int
	// key tells the step from all others. It has nothing that a promotion, a new name or a later list changes.
	key string
}

// hasFeed is false with no base URL, since a feed needs whole addresses, and for an edition, which never has news.
func (s *site) hasFeed() bool { return s.Settings.BaseURL != "" && s.frozenAs == "" }

func (r *renderer) feeds() error {
	if !r.site.hasFeed() {
		return nil
	}
	servers := r.site.Report.All.Servers
	entries, updated := newestEntries(servers), civil.Date{Year: 1970, Month: 1, Day: 1} // Atom wants a date even with no server
	for _, server := range servers {
		updated = civil.Later(updated, server.States[len(server.States)-1].Checked)
	}
	return r.inEachLanguage(func() error { return r.feed(entries, updated) })
}

func (r *renderer) feed(entries []FeedEntry, updated civil.Date) error {
	self, report := r.url(address.Feed), r.Texts[content.Article].Title
	feed := atomFeed{
		Lang: r.Code, ID: self, Updated: atomDate(updated),
		Title:  plainText(r.Locale.T("feed.title", "subject", report, "news", r.Locale.T("changes.title"))),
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
			Title:   plainText(r.Locale.T("feed.title", "subject", entry.Server.Name, "news", r.stepPeriod(entry.Step))),
			Link:    atomLink{"alternate", "text/html", r.url(address.History(entry.Server.ID))},
			Content: atomContent{"html", plainText(string(body))},
		})
		if size += len(body); size > feedBytes {
			break
		}
	}
	return r.site.writeXML(r.Code+"/"+address.Feed, feed)
}

func (l *language) stepPeriod(step tally.Step) string {
	day := func(state *tally.State) string {
		if state.Inferred {
			return l.Locale.Format(state.Checked) + "*"
		}
		return l.Locale.Format(state.Checked)
	}
	if step.SameDay() {
		return l.Locale.T("changes.one_day", "date", day(step.To))
	}
	return l.Locale.T("changes.between", "first", day(step.From), "last", day(step.To))
}

func plainText(text string) string { return visible.String(locale.Unmarked(text)) }

func atomDate(day civil.Date) string { return day.String() + "T00:00:00Z" }

// newestEntries has the latest step first.
func newestEntries(servers []*tally.Server) []FeedEntry {
	var entries []FeedEntry
	for _, server := range servers {
		number := 1 // of the later list, among those of its day
		for _, step := range server.Steps {
			if number++; !step.SameDay() {
				number = 1
			}
			entries = append(entries, FeedEntry{Step: step, Server: server, key: fmt.Sprintf("%s/%s/%d", server.ID, step.To.Checked, number)})
		}
	}
	slices.Reverse(entries)
	slices.SortStableFunc(entries, func(a, b FeedEntry) int {
		return cmp.Or(b.To.Checked.Compare(a.To.Checked), cmp.Compare(a.Server.ID, b.Server.ID))
	})
	entries = entries[:min(len(entries), feedEntries)]
	for i := range entries {
		entries[i].shorten()
	}
	return entries
}

// shorten keeps the first changes, which matter most.
func (e *FeedEntry) shorten() {
	kept := slices.Clone(e.Changes[:min(len(e.Changes), changesPerEntry)])
	e.Changes, e.Omitted = kept, len(e.Changes)-len(kept)
	for i, change := range kept {
		kept[i].Old, kept[i].New = aroundDifference([]rune(change.Old), []rune(change.New))
	}
}

// aroundDifference cuts two long texts so that both still show where they begin to differ.
func aroundDifference(before, after []rune) (string, string) {
	start := 0
	if max(len(before), len(after)) > quotationLength {
		for start < min(len(before), len(after)) && before[start] == after[start] {
			start++
		}
		start = max(start-quotationLength/5, 0)
	}
	cut := func(text []rune) string {
		end := min(start+quotationLength, len(text))
		part := string(text[start:end])
		if start > 0 {
			part = "…" + part
		}
		if end < len(text) {
			part += "…"
		}
		return part
	}
	return cut(before), cut(after)
}
