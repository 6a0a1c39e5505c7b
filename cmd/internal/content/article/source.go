package article

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

const fence = "+++"

// source is a text that starts on a known line of a file.
type source struct {
	bytes    []byte
	start    diag.Pos
	lineEnds []int
}

func newSource(content string, start diag.Pos) *source {
	s := &source{bytes: []byte(content), start: start}
	for offset, c := range s.bytes {
		if c == '\n' {
			s.lineEnds = append(s.lineEnds, offset)
		}
	}
	return s
}

func (s *source) at(offset int) diag.Pos {
	lines, _ := slices.BinarySearch(s.lineEnds, offset)
	return diag.Pos{Path: s.start.Path, Line: s.start.Line + lines}
}

// pos is the line of a node or, if the parser kept none, of the nearest block around it.
func (s *source) pos(node ast.Node) diag.Pos {
	for ; node != nil; node = node.Parent() {
		if t, isText := node.(*ast.Text); isText {
			return s.at(t.Segment.Start)
		}
		if node.Pos() >= 0 {
			return s.at(node.Pos())
		}
	}
	return s.start
}

// raw is the text of a node that is not parsed further.
func (s *source) raw(node ast.Node) []byte {
	switch n := node.(type) {
	case *ast.RawHTML:
		return n.Segments.Value(s.bytes)
	case *ast.HTMLBlock:
		if n.HasClosure() {
			return append(n.Lines().Value(s.bytes), n.ClosureLine.Value(s.bytes)...)
		}
	}
	return node.Lines().Value(s.bytes)
}

// isComment reports whether a node is an HTML comment and nothing more.
func (s *source) isComment(node ast.Node) bool {
	if node.Kind() != ast.KindHTMLBlock && node.Kind() != ast.KindRawHTML {
		return false
	}
	raw := bytes.TrimSpace(s.raw(node))
	_, after, closed := bytes.Cut(raw, []byte("-->"))
	return bytes.HasPrefix(raw, []byte("<!--")) && closed && len(after) == 0
}

// HasFrontMatter reports whether a file begins as a page does.
func HasFrontMatter(content string) bool { return strings.HasPrefix(strings.TrimSpace(content), fence) }

// readFrontMatter returns the body with blank lines in place of the front
// matter, so that its line numbers stay true.
func (d *Document) readFrontMatter(content string, diags *diag.List) (body string, ok bool) {
	lines := strings.Split(content, "\n")
	isFence := func(line string) bool { return strings.TrimSpace(line) == fence }
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first < 0 || !isFence(lines[first]) {
		diags.Errorf(diag.File(d.Path),
			`the file must begin with front matter; put title = "..." between two lines of +++ (not ---)`)
		return "", false
	}
	start := diag.Pos{Path: d.Path, Line: first + 1}
	length := slices.IndexFunc(lines[first+1:], isFence)
	if length < 0 {
		diags.Errorf(start, "the front matter is not closed; end it with a line of +++")
		return "", false
	}
	last := first + 1 + length
	toml := strings.Repeat("\n", first+1) + strings.Join(lines[first+1:last], "\n")
	matter, ok := tomlfile.Parse(d.Path, toml, diags)
	if !ok {
		return "", false
	}
	matter.Expect("title", "description", "menu", "menu_title", "author", "date")
	matter.Require("title", `"Read or write"`)
	d.title, d.description = plainPassage(matter, "title"), plainPassage(matter, "description")
	d.Byline = Byline{Author: matter.String("author"), Date: matter.Date("date")}
	front := &Section{ID: Front, Pos: start, passages: []*passage{d.title, d.description}}
	if matter.String("menu_title") != "" {
		d.menuTitle, d.MenuEntry.Pos = plainPassage(matter, "menu_title"), matter.Pos("menu_title")
		front.passages = append(front.passages, d.menuTitle)
	}
	if menu := tomlfile.Choice(matter, "menu", MainMenu, FooterMenu); menu != "" {
		d.MenuEntry = MenuEntry{menu, matter.Pos("menu")}
	}
	d.Sections = append(d.Sections, front)
	return strings.Repeat("\n", last+1) + strings.Join(lines[last+1:], "\n"), true
}

var lineBreak = regexp.MustCompile(`[ \t]*\n\s*`)

func plainPassage(matter *tomlfile.Table, key string) *passage {
	// Every break becomes a soft one, and every diagnostic is on the key's line.
	src := &source{bytes: lineBreak.ReplaceAll([]byte(matter.String(key)), []byte(" \n")), start: matter.Pos(key)}
	return &passage{plainParser.Parse(text.NewReader(src.bytes)), src}
}

// Menu is a place that links to a page from every other page.
type Menu string

// The values of the key "menu". The empty one is for a page that only the text links to.
const (
	MainMenu   Menu = "main"
	FooterMenu Menu = "footer"
)

// Byline is who wrote a page, and the day of its publication. Either may be missing.
type Byline struct {
	Author string
	Date   civil.Date
}

// Or fills in what a translation's byline leaves out from that of its original.
func (b Byline) Or(original Byline) Byline {
	return Byline{Author: cmp.Or(b.Author, original.Author), Date: cmp.Or(b.Date, original.Date)}
}

// MenuEntry is what a page's front matter says of the menu.
type MenuEntry struct {
	Menu Menu
	// Pos is the line of "menu" or, failing that, of "menu_title". It is zero if the page has neither.
	Pos diag.Pos
}
