package chart

import (
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// maxSquares keeps the article light. A server that would exceed it is left to the table.
const maxSquares = 3000

// squares gives each tool a square.
func (b Builder) squares(group tally.Group) *Chart {
	var drawn []*tally.Server
	room := maxSquares
	for _, server := range ends(group.Servers, maxRows) {
		if server.Count.Tools <= room {
			drawn, room = append(drawn, server), room-server.Count.Tools
		}
	}
	rows := b.rows(group.Servers, drawn, func(server *tally.Server) Row {
		c := server.Count
		return Row{Subject: subjectOf(server), Note: b.T("noun.tool", "n", c.Tools), Blocks: []Block{
			b.block(server, inventory.Read, c.Read, c.UnlistedRead),
			b.block(server, inventory.Write, c.Write, c.UnlistedWrite),
		}}
	})
	c := &Chart{
		Form:          Squares,
		Title:         b.splitTitle(group),
		Subtitle:      b.T("chart.squares.subtitle"),
		PlainSubtitle: b.T("chart.squares.plain_subtitle"),
		Legend:        b.accessLegend(),
		Panels:        []Panel{panel(Squares, &Scale{}, rows)},
		Table:         b.unlistedTable(group.Servers),
	}
	if group.Count.Unlisted() > 0 {
		c.Legend = append(c.Legend, Key{unlisted, b.T("chart.squares.unlisted")})
		if group.Count.Tools > 1 {
			c.Title = b.T("chart.squares.title", "n", group.Count.Named(), "tools", group.Count.Tools)
		}
	}
	return b.finish(c, currentStates(group.Servers))
}

func (b Builder) unlistedTable(servers []*tally.Server) Table {
	table := Table{
		Columns:    slices.Concat([]string{b.T("column.server")}, b.countColumns(), []string{b.T("column.unlisted")}),
		csvColumns: b.originColumns(),
	}
	for _, server := range servers {
		cells := append(b.countCells(server.Count, linksOf(server)), b.countCell(server.Count.Unlisted(), ""))
		table.Rows = append(table.Rows, TableRow{subjectOf(server), cells, origin(server.State)})
	}
	return table
}

func (b Builder) block(server *tally.Server, access inventory.Access, all, unlistedCount int) Block {
	block := Block{
		Tone: Tone(access), Label: b.T("count."+string(access), "n", all), Named: NamedTools{server, access},
		Tip: b.T("chart.squares.unlisted"), Href: address.Unlisted(server.ID, access), size: all,
	}
	for i := all - unlistedCount; i < all; i++ {
		block.Unlisted = append(block.Unlisted, squareAt(i))
	}
	return block
}

// NamedTools are a server's reads or writes. They are the same in each language, and comparable, so they can be drawn once.
type NamedTools struct {
	server *tally.Server
	access inventory.Access
}

// Square is one tool. X and Y are its place in a block of the standalone picture.
type Square struct {
	Name, Href string
	X, Y       int
}

// Squares gives a square for each of the tools.
func (n NamedTools) Squares() []Square {
	var squares []Square
	for _, tool := range n.server.Tools {
		if tool.Access == n.access {
			square := squareAt(len(squares))
			square.Name, square.Href = tool.Name, address.Tool(n.server.ID, tool.Name)
			squares = append(squares, square)
		}
	}
	return squares
}
