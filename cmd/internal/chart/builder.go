package chart

import (
	"slices"
	"strconv"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/visible"
)

// Builder builds the charts of one language.
type Builder struct {
	*locale.Locale
	Figures *figure.Set
}

func linkTo(server *tally.Server) Subject {
	return Subject{Name: server.Name, Href: address.Server(server.ID)}
}

func subjectOf(server *tally.Server) Subject { return linkTo(server).markedLike(server.List) }

// markedLike returns the subject with the marks of the lists that its numbers come from.
func (s Subject) markedLike(lists ...*tally.List) Subject {
	for _, list := range lists {
		s.Inferred, s.Quoted = s.Inferred || list.Inferred, s.Quoted || list.IsQuoted()
	}
	return s
}

// marked is the name as plain text, with its marks.
func (s Subject) marked() string { return visible.String(s.Name) + s.marks() }

// marks are a star for inferred counts, and a dagger for quoted ones.
func (s Subject) marks() string {
	marks := ""
	if s.Inferred {
		marks += "*"
	}
	if s.Quoted {
		marks += "†"
	}
	return marks
}

func currentLists(servers []*tally.Server) []*tally.List {
	return mapped(servers, func(server *tally.Server) *tally.List { return server.List })
}

var sourceLabels = map[inventory.SourceKind]string{
	inventory.OriginalCount: "original", inventory.VendorSource: "vendor", inventory.OwnImport: "import",
	inventory.Transcription: "third_party", inventory.Capture: "third_party", inventory.ThirdParty: "third_party",
	"": "lists",
}

// arrange puts the rows on the scale, abridges the table, and sets the direction.
func (b Builder) arrange(c *Chart) {
	c.Table = b.abridged(c.Table, c.drawnTableRows())
	for i := range c.Rows {
		c.Rows[i].Form, c.Rows[i].Scale = c.Form, &c.Scale
	}
	c.rightToLeft = b.isRightToLeft()
}

// finish arranges the chart, and adds the source line and notes for the lists shown.
func (b Builder) finish(c *Chart, lists []*tally.List) *Chart {
	return b.finishMarked(c, lists, Subject{}.markedLike(lists...))
}

// finishMarked is finish for a chart whose marks are those of all, and not those of its lists.
func (b Builder) finishMarked(c *Chart, lists []*tally.List, all Subject) *Chart {
	b.arrange(c)
	var keys []string
	var first, last civil.Date
	for _, list := range lists {
		first, last = civil.Earlier(first, list.Checked), civil.Later(last, list.Checked)
		for _, source := range list.Sources {
			keys = append(keys, sourceLabels[source.Kind])
		}
		if len(list.Sources) == 0 {
			keys = append(keys, "lists")
		}
	}
	if !slices.ContainsFunc(lists, func(s *tally.List) bool { return len(s.Sources) > 0 }) {
		keys = []string{"none"}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	for i, key := range keys {
		keys[i] = b.T("chart.source." + key)
	}
	c.Source = b.T("chart.source.line", "sources", b.Series(keys), "period", b.Period(first, last))
	if all.Inferred {
		c.Notes = append(c.Notes, b.T("inferred.short"))
	}
	if all.Quoted {
		c.Notes = append(c.Notes, b.T("quoted.short"))
	}
	if names := incompleteNames(lists); len(names) > maxIncompleteNames {
		c.Notes = append(c.Notes, b.T("chart.incomplete_many", "n", len(names)))
	} else if len(names) > 0 {
		c.Notes = append(c.Notes, b.T("chart.incomplete", "names", b.Series(mapped(names, b.InOwnOrder))))
	}
	return c
}

const maxIncompleteNames = 5

// incompleteNames returns the name of each server of which a list is known to lack tools.
func incompleteNames(lists []*tally.List) (names []string) {
	for _, list := range lists {
		if list.Incomplete {
			names = append(names, visible.String(list.Name))
		}
	}
	return slices.Compact(names)
}

func (b Builder) countCell(n int, href string) Cell {
	return Cell{Text: b.Format(n), Value: strconv.Itoa(n), Href: href}
}

func (b Builder) shareCell(share tally.Percent) Cell {
	return Cell{Text: b.Format(share), Value: strconv.Itoa(share.Whole())}
}

func (b Builder) amountCell(amount inventory.Amount, href string) Cell {
	if !amount.Known {
		return Cell{Text: b.T("unknown")}
	}
	return b.countCell(amount.N, href)
}

func (b Builder) countColumns() []string {
	return []string{b.T("column.tools"), b.T("column.read"), b.T("column.write")}
}

// serverColumns head a table of servers: the name, the counts, and more.
func (b Builder) serverColumns(more ...string) []string {
	return slices.Concat([]string{b.T("column.server")}, b.countColumns(), more)
}

// accessLinks lead to the reads and the writes of a row.
type accessLinks struct{ read, write string }

func linksOf(server *tally.Server) accessLinks {
	return accessLinks{address.ByAccess(server.ID, inventory.Read), address.ByAccess(server.ID, inventory.Write)}
}

// explorerLinks lead to all of a group's tools, and to its reads and its writes.
func explorerLinks(group tally.Group) (all string, to accessLinks) {
	href := func(access inventory.Access) string {
		return address.Filter{Server: group.Filter, Access: access}.Href()
	}
	return href(""), accessLinks{href(inventory.Read), href(inventory.Write)}
}

// countCells go under countColumns.
func (b Builder) countCells(c tally.Counts, to accessLinks) []Cell {
	return []Cell{b.countCell(c.Tools, ""), b.countCell(c.Read, to.read), b.countCell(c.Write, to.write)}
}

// serverRow goes under serverColumns and originColumns.
func (b Builder) serverRow(server *tally.Server, more ...Cell) TableRow {
	cells := append(b.countCells(server.Count, linksOf(server)), more...)
	return TableRow{Subject: subjectOf(server), Cells: cells, csvValues: origin(server.List)}
}

func (b Builder) accessRow(subject Subject, c tally.Counts, to accessLinks) TableRow {
	return TableRow{Subject: subject, Cells: append(b.countCells(c, to), b.shareCell(c.ReadShare()))}
}

// serverTable has a row for each server, with its counts and one more column.
func (b Builder) serverTable(servers []*tally.Server, column string, cell func(tally.Counts) Cell) Table {
	rows := mapped(servers, func(server *tally.Server) TableRow { return b.serverRow(server, cell(server.Count)) })
	return Table{Columns: b.serverColumns(column), Rows: rows, csvColumns: b.originColumns()}
}

func (b Builder) accessTable(servers []*tally.Server) Table {
	share := func(c tally.Counts) Cell { return b.shareCell(c.ReadShare()) }
	return b.serverTable(servers, b.T("column.read_share"), share)
}

// usedKeys leaves out the keys whose tone no mark has.
func usedKeys(rows []Row, keys []Key) []Key {
	return slices.DeleteFunc(keys, func(key Key) bool { return !hasTone(rows, key.Tone) })
}

func hasTone(rows []Row, tone Tone) bool {
	return slices.ContainsFunc(rows, func(row Row) bool {
		return slices.ContainsFunc(row.Marks, func(mark Mark) bool { return mark.Tone == tone })
	})
}

func (b Builder) accessLegend() []Key {
	return []Key{{read, b.T("class.read")}, {write, b.T("class.write")}}
}

// tip is the tooltip that says how many of a row's tools have the access.
func (b Builder) tip(access inventory.Access, subject Subject, c tally.Counts) string {
	switch name := b.inSentence(subject); {
	case c.Tools == 1 && c.Read == 1:
		return b.T("chart.sole.read", "name", name)
	case c.Tools == 1:
		return b.T("chart.sole.write", "name", name)
	case access == inventory.Read:
		return b.T("chart.tip.read", "name", name, "n", c.Read, "tools", c.Tools, "share", c.ReadShare())
	default:
		return b.T("chart.tip.write", "name", name, "n", c.Write, "tools", c.Tools, "share", c.WriteShare())
	}
}

func (b Builder) halfwayTick() Tick {
	return Tick{X: Position(tally.Even), Label: b.Format(tally.Even), IsEven: true}
}

// maxRows is how many servers a chart draws.
const maxRows = 36

// ends returns at most n of the ranked servers, taken from the top and the bottom in turn.
func ends(ranked []*tally.Server, n int) []*tally.Server {
	chosen := make([]*tally.Server, min(n, len(ranked)))
	for i := range chosen {
		chosen[i] = ranked[i/2]
		if i%2 == 1 {
			chosen[i] = ranked[len(ranked)-1-i/2]
		}
	}
	return chosen
}

// rankIfMany sorts servers by what a chart is about, if it can draw only their ends.
// Fewer servers keep the order that they have in the other charts.
func rankIfMany(servers []*tally.Server, compare func(a, b *tally.Server) int) []*tally.Server {
	if len(servers) <= maxRows {
		return servers
	}
	return slices.SortedStableFunc(slices.Values(servers), compare)
}

// rows returns a row for each drawn server, in the order of ranked, and a gap for each run of the others.
func (b Builder) rows(ranked, drawn []*tally.Server, draw func(*tally.Server) Row) []Row {
	var rows []Row
	isDrawn := func(server *tally.Server) bool { return slices.Contains(drawn, server) }
	for len(ranked) > 0 {
		omitted := slices.IndexFunc(ranked, isDrawn)
		if omitted < 0 {
			omitted = len(ranked)
		}
		if omitted == 0 {
			rows = append(rows, draw(ranked[0]))
		} else {
			rows = append(rows, Row{IsGap: true, Note: b.T("chart.more", "n", omitted)})
		}
		ranked = ranked[max(omitted, 1):]
	}
	return rows
}

func mapped[From, To any](items []From, change func(From) To) []To {
	changed := make([]To, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
