package chart

import (
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// These keep the chart short and the article light. A server that would exceed them is not drawn.
const (
	maxSquares       = 3000
	maxSquareServers = 12
	// maxLargeSquares is how many are drawn at full size. More are drawn so that denseInLarge take the room of one.
	maxLargeSquares = maxSquares / denseInLarge
	denseInLarge    = 4
)

// Up to maxAcross servers stand side by side. One with more than maxInColumn tools takes the whole width.
const (
	maxAcross   = 4
	maxInColumn = 100
)

// squares draws a square for each tool.
func (b Builder) squares(group tally.Group) *Chart {
	var drawn []*tally.Server
	squares := 0
	for _, server := range ends(group.Servers, maxSquareServers) {
		if squares+server.Count.Tools <= maxSquares {
			drawn = append(drawn, server)
			squares += server.Count.Tools
		}
	}
	rows := b.rows(group.Servers, drawn, func(server *tally.Server) Row {
		c := server.Count
		return Row{Subject: subjectOf(server), Note: b.T("noun.tool", "n", c.Tools), Blocks: []Block{
			b.block(server, inventory.Read, c.Read, c.UnlistedRead),
			b.block(server, inventory.Write, c.Write, c.UnlistedWrite),
		}}
	})
	isDense := squares > maxLargeSquares
	fillLines(rows, isDense)
	unlistedCell := func(c tally.Counts) Cell { return b.countCell(c.Unlisted(), "") }
	c := &Chart{
		Form:          Squares,
		IsDense:       isDense,
		Title:         b.splitTitle(group),
		Subtitle:      b.T("chart.squares.subtitle"),
		PlainSubtitle: b.T("chart.squares.plain_subtitle"),
		Legend:        b.accessLegend(),
		Rows:          rows,
		Table:         b.serverTable(group.Servers, b.T("column.unlisted"), unlistedCell),
	}
	if group.Count.Unlisted() > 0 {
		c.Legend = append(c.Legend, Key{unlisted, b.T("chart.squares.unlisted")})
		if group.Count.Tools > 1 {
			c.Title = b.T("chart.squares.title", "n", group.Count.Named(), "tools", group.Count.Tools)
		}
	}
	return b.finish(c, currentLists(group.Servers))
}

// fillLines says of each row how many share its line, so that each line is full.
func fillLines(rows []Row, isDense bool) {
	inColumn := maxInColumn
	if isDense {
		inColumn *= denseInLarge
	}
	standsAlone := func(row Row) bool { return row.IsGap || row.Blocks[0].size+row.Blocks[1].size > inColumn }
	for len(rows) > 0 {
		across := min(maxAcross, len(rows))
		if i := slices.IndexFunc(rows[:across], standsAlone); i >= 0 {
			across = max(i, 1)
		}
		for i := range across {
			rows[i].Across = across
		}
		rows = rows[across:]
	}
}

func (b Builder) block(server *tally.Server, access inventory.Access, all, unlistedCount int) Block {
	perLine := squaresPerColumn
	if server.Count.Tools > maxInColumn {
		perLine = squaresPerLine
	}
	block := Block{
		Tone: Tone(access), Label: b.T("count."+string(access), "n", all), Named: NamedTools{server, access, perLine},
		Tip: b.T("chart.squares.unlisted"), Href: address.Unlisted(server.ID, access), size: all,
	}
	for i := all - unlistedCount; i < all; i++ {
		block.Unlisted = append(block.Unlisted, block.Named.squareAt(i))
	}
	return block
}

// NamedTools are a server's reads or writes.
// They are the same in each language, and comparable, so they can be drawn once.
type NamedTools struct {
	server *tally.Server
	access inventory.Access
	// perLine is the width of their block in the standalone picture.
	perLine int
}

// Square is one tool. X and Y are its place in a block of the standalone picture.
type Square struct {
	Name, Href string
	X, Y       int
}

// squareAt is the place of the square with an index, within its block.
func (n NamedTools) squareAt(i int) Square {
	return Square{X: i % n.perLine * squarePitch, Y: i / n.perLine * squarePitch}
}

// Squares returns a square for each of the tools.
func (n NamedTools) Squares() []Square {
	var squares []Square
	for _, tool := range n.server.Tools {
		if tool.Access == n.access {
			square := n.squareAt(len(squares))
			square.Name, square.Href = tool.Name, address.Tool(n.server.ID, tool.Name)
			squares = append(squares, square)
		}
	}
	return squares
}
