package toollist

import (
	"bufio"
	"cmp"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/sheet"
	"toolcount/cmd/internal/textfile"
)

var (
	codeFence   = regexp.MustCompile("(?m)^```[a-z]* *$")
	opensAsJSON = regexp.MustCompile(`^[\s\pZ]*(\{|\[\s*([^\pL!\s]|$)|/[/*])`) // but not as a Markdown link or badge
	eventData   = regexp.MustCompile(`(?m)^data: *[{\[]`)
)

// ParseServer reads the chosen server's list from a saved file, or its only list if none is chosen.
// It returns nil if there is an error in that list; diagnostics in the lists of other servers do not matter.
func ParseServer(path string, input io.Reader, options Options, diags *diag.List) *List {
	f := readFile(path, input, options, diags)
	if f == nil {
		return nil
	}
	if len(options.Sections) > 0 && f.page == nil && !f.isWorkbook {
		f.errorf(1, "this list is not Markdown, so it has no headings; leave out -section")
	}
	list := f.pick(options.Server)
	if list == nil {
		diags.Add(f.diags...)
		return nil
	}
	f.finish(list)
	if diags.Add(list.diags...); len(list.diags) > 0 {
		return nil
	}
	diags.Add(slices.Concat(f.warnings, list.warnings)...)
	if f.page != nil {
		list.Summary = f.page.summary(list)
	}
	return &list.List
}

// readFile returns nil and adds an error if the input is neither a workbook nor text.
func readFile(path string, input io.Reader, options Options, diags *diag.List) *file {
	f := &file{reader: newReader(path), byPath: map[string]*savedList{}, options: options}
	buffered := bufio.NewReader(input)
	if start, _ := buffered.Peek(8); sheet.IsWorkbook(start) {
		f.isWorkbook = true
		f.readWorkbook(buffered)
	} else if text, ok := textfile.Decode(buffered, path, diags); ok {
		f.read(text)
	} else {
		return nil
	}
	if len(f.lists) == 0 && len(f.diags) == 0 {
		f.list(nil, 1)
	}
	return f
}

// finish checks a list, and gives it the file's version.
func (f *file) finish(list *savedList) {
	list.finish()
	// Among several lists or handshakes, a version could be another server's.
	if len(f.lists) == 1 && len(f.versions) == 1 {
		list.ServerVersion = f.versions[0]
	}
}

// file is a saved file with the lists found in it. Its reader has the diagnostics that concern them all.
type file struct {
	*reader
	lists     []*savedList
	byPath    map[string]*savedList
	listsRead int      // by which a search knows that it found one
	versions  []string // of each serverInfo at the top of a message
	isOther   bool     // an error says that the file, or a part of it, is something other than a list

	options    Options
	page       *document // if the file is Markdown
	isWorkbook bool      // whose worksheets are its sections
}

func (f *file) read(text string) {
	unfenced := codeFence.ReplaceAllString(text, "")
	if opensAsJSON.MatchString(unfenced) {
		f.readJSON(unfenced)
		return
	}
	if isYAML := f.readYAML(unfenced); isYAML {
		return
	}
	switch layout, isSheet := findHeader(unfenced); {
	case isSheet && !f.isPage(text):
		f.readSheet(unfenced, layout)
	case eventData.MatchString(text):
		f.readJSON(eventStreamData(text))
	case markdownSyntax.MatchString(text):
		f.readMarkdown(text)
	default:
		f.list(nil, 1).readNames(unfenced)
	}
}

// pageMarkup matches the rule below a Markdown table's head, a marked name in a bullet, or a subheading.
var pageMarkup = regexp.MustCompile("(?m)^(\\|? *:?-{3,}:? *\\||[-*] +(`|\\*\\*)|#{2,6} )")

// isPage reports whether a text is Markdown, whose sentences may have commas round a word such as "name".
func (f *file) isPage(text string) bool {
	switch strings.ToLower(filepath.Ext(f.path)) {
	case ".csv", ".tsv":
		return false
	case ".md", ".mdx", ".markdown":
		return markdownSyntax.MatchString(text)
	}
	return pageMarkup.MatchString(text)
}

// eventStreamData blanks all of an event stream but its data, so that line numbers stay true.
func eventStreamData(stream string) string {
	var text strings.Builder
	for line := range strings.Lines(stream) {
		data, isData := strings.CutPrefix(line, "data:")
		if !isData {
			data = "\n"
		}
		text.WriteString(data)
	}
	return text.String()
}

// snippet is a name, a cell or a sentence, with its line for a later message.
type snippet struct {
	text string
	line int
}

const maxLists = 20_000

func pathKey(path []string) string { return strings.Join(path, "\x00") }

// list returns the list that the names lead to, and starts it if it is new.
func (f *file) list(path []string, line int) *savedList {
	if list, known := f.byPath[pathKey(path)]; known {
		return list
	}
	list := &savedList{reader: newReader(f.path), names: slices.Clone(path), line: line}
	if len(f.lists) == maxLists {
		f.errorf(line, "the file is past the limit of 20,000 lists; split it")
		return list
	}
	f.lists, f.byPath[pathKey(path)] = append(f.lists, list), list
	return list
}

// savedList is one server's list in a file.
type savedList struct {
	*reader
	names      []string // the keys and names that lead to it
	line       int
	groupStart int // the index of the current group's first tool
	total      total
	appOnly    []string // tools that no model is offered; they count towards a stated total

	isNamed    bool      // its rows, its tools or its entry say which server it is of
	categories []snippet // under a table's header "Category"

	isBare bool       // it is a catalogue's entry that has no list
	whole  *savedList // the list that its tools stand in, if each of them names its server
	split  int        // counts the entries that went to such lists
}

// finish checks a list once the whole file is read.
func (l *savedList) finish() {
	l.checkTotal(l.total, len(l.Tools)+len(l.appOnly)+l.split)
	if whole := l.whole; whole != nil {
		whole.checkTotal(whole.total, len(whole.Tools)+whole.split)
		l.Gap = cmp.Or(l.Gap, whole.Gap)
	}
	isAppOnly := map[string]bool{}
	for _, name := range l.appOnly {
		if !isAppOnly[name] {
			isAppOnly[name], l.Notices = true, append(l.Notices, appOnlyNotice(name))
		}
	}
	l.Tools = slices.DeleteFunc(l.Tools, func(tool inventory.Tool) bool { return isAppOnly[tool.Name] })
	l.Notices = firstRemarks(l.Notices)
	switch {
	case len(l.Tools) > 0 || len(l.diags) > 0:
	case l.isBare:
		l.errorf(l.line, mayBeServer, diag.Excerpt(l.name()))
	case l.HasGap():
		l.errorf(l.Gap.Line, "the list names no tools: %s; ask the server, or find a list with their names", l.Gap.Cause)
	default:
		l.errorf(l.line, "the list has no tools; check how it was saved, and that the account may see any")
	}
}

func (l *savedList) isEmpty() bool {
	return len(l.Tools) == 0 && len(l.diags) == 0 && (!l.HasGap() || l.split > 0)
}

func (l *savedList) startGroup() { l.groupStart = len(l.Tools) }

// addTool takes a tool that an earlier group has for the same tool, and a placeholder for a gap.
func (l *savedList) addTool(tool inventory.Tool) {
	if l.shouldStop() || l.notePlaceholder(tool.Name, tool.Line) {
		return
	}
	i, known := l.index[tool.Name]
	if !known || i >= l.groupStart {
		l.add(tool)
		return
	}
	first, flags := &l.Tools[i], tool.Declared.All()
	for n, flag := range first.Declared.All() {
		if flags[n] = cmp.Or(flags[n], flag); flag != inventory.Absent && flag != flags[n] {
			l.errorf(tool.Line, "tool %q has other hints on line %d; make them agree", diag.Excerpt(tool.Name), first.Line)
			return
		}
	}
	first.Declared = eachHint(func(n int) inventory.Flag { return flags[n] })
	first.Definition, first.Description = first.Or(tool.Definition), cmp.Or(first.Description, tool.Description)
}
