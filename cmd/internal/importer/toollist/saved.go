package toollist

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/sheet"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/textfile"
)

// Options are the editor's choices for reading a saved file. The zero value chooses nothing.
type Options struct {
	// Server names one list of a file that has several.
	Server string
	// Sections are the headings of a Markdown page to read under, or the worksheets to read.
	Sections []string
	// Expect is the number of tools that the list should have, or zero. It picks a set of names in Markdown.
	Expect int
	// IgnoreColumns are the headers of a table's columns, or the keys of JSON tools, to go on without.
	IgnoreColumns []string
}

// ParseServer reads the chosen server's list from a saved file, or its only list if none is chosen.
// It returns nil if there is an error in that list; diagnostics in the lists of other servers do not matter.
func ParseServer(path string, input io.Reader, options Options, diags *diag.List) *List {
	f := readFile(path, input, options, diags)
	if len(options.Sections) > 0 && !f.hasSections {
		f.errorf(1, "this list is not Markdown, so it has no headings; leave out -section")
	}
	if diags.Failed() {
		return nil
	}
	if server := f.pick(); server != nil {
		if diags.Add(server.Diags.Sorted()...); !diags.Failed() {
			return &server.List
		}
	}
	return nil
}

// ParseAll reads the list of every server in a saved file. The diagnostics that concern the whole file go
// to diags; after an error among them it returns no servers. It also reports whether the file is
// meant to be a list, however broken, and is not something else, such as a page of notes.
func ParseAll(path string, input io.Reader, options Options, diags *diag.List) (servers []*Server, isList bool) {
	f := readFile(path, input, options, diags)
	if diags.Failed() {
		return nil, !f.isOther
	}
	isOneOfSeveral := len(f.filled()) > 1
	for _, server := range f.servers {
		server.IsEmpty = server.IsEmpty && (server.IsNamed || server.isBare || len(f.servers) > 1)
		if server.Name == "" && isOneOfSeveral {
			server.errorf(server.Line, `this list names no server; give it a "name", or fill in the column "Server"`)
		}
		server.checkCategories()
	}
	return f.servers, true
}

// file is a saved file with the lists found in it. Its reporter has the diagnostics that concern them all.
type file struct {
	reporter
	options     Options
	servers     []*Server
	byName      map[string]*Server // those that rows or tools name
	versions    []string           // of each serverInfo at the top of a message
	hasSections bool               // it is Markdown or a workbook
	isOther     bool               // an error says that the file is something other than a list
}

// readFile finds at least one list, or adds an error.
func readFile(path string, input io.Reader, options Options, diags *diag.List) *file {
	f := &file{reporter: reporter{diags, path}, options: options, byName: map[string]*Server{}}
	buffered := bufio.NewReader(input)
	if start, _ := buffered.Peek(8); sheet.IsWorkbook(start) {
		f.readWorkbook(buffered)
	} else if text, ok := textfile.Decode(buffered, path, diags); ok {
		f.readText(text)
	}
	if len(f.servers) == 0 {
		f.newServer("", 1)
	}
	// Among several lists or handshakes, a version could be another server's.
	if len(f.servers) == 1 && len(f.versions) == 1 {
		f.servers[0].ServerVersion = f.versions[0]
	}
	for _, server := range f.servers {
		server.finish()
	}
	return f
}

var (
	codeFence   = regexp.MustCompile("(?m)^```[a-z]* *$")
	opensAsJSON = regexp.MustCompile(`^[\s\pZ]*(\{|\[\s*([^\pL!\s]|$)|/[/*])`) // but not as a Markdown link or badge
	eventData   = regexp.MustCompile(`(?m)^data: *[{\[]`)
	// frontMatter matches a page's settings and, in a group, a key after them, which makes both documents of YAML.
	frontMatter = regexp.MustCompile(`^\s*--- *\n(?:#.*\n)*[\w-]+:.*\n(?:.*\n)*?(?:---|\.\.\.) *\n\s*([a-z_]+:\s)?`)
	// pageMarkup matches the rule below a Markdown table's head, a marked name in a bullet, or a subheading.
	pageMarkup = regexp.MustCompile("(?m)^(\\|? *:?-{3,}:? *\\||[-*] +(`|\\*\\*)|#{2,6} )")
)

func (f *file) hasExtension(extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(f.path)))
}

func (f *file) isNamedAsPage() bool { return f.hasExtension(".md", ".mdx", ".markdown") }
func (f *file) isNamedAsYAML() bool { return f.hasExtension(".yaml", ".yml") }

func (f *file) readText(text string) {
	text = f.withoutFrontMatter(text)
	unfenced := codeFence.ReplaceAllString(text, "")
	if opensAsJSON.MatchString(unfenced) {
		f.readJSON(unfenced)
		return
	}
	if isYAML := f.readYAML(unfenced); isYAML {
		return
	}
	layout, hasHeader := sheet.FindLayout(unfenced, scoreTextHeader)
	// A page's sentences may have commas round a word such as "name".
	isPage := markdownSyntax.MatchString(text)
	isSurelyPage := isPage && (f.isNamedAsPage() || layout.Score < 2 || pageMarkup.MatchString(text))
	switch {
	case hasHeader && (f.hasExtension(".csv", ".tsv") || !isSurelyPage):
		f.readSheet(sheet.FromText(f.path, unfenced, layout, f.Diags))
	case eventData.MatchString(text):
		f.readJSON(eventStreamData(text))
	case isPage:
		f.readMarkdown(text)
	default:
		f.readNames(unfenced)
	}
}

// withoutFrontMatter blanks the settings at the top of a page, so that line numbers stay true.
func (f *file) withoutFrontMatter(text string) string {
	match := frontMatter.FindStringSubmatch(text)
	if match == nil || f.isNamedAsYAML() || !f.isNamedAsPage() && (match[1] != "" || match[0] == text) {
		return text
	}
	matter := strings.TrimSuffix(match[0], match[1])
	return strings.Repeat("\n", strings.Count(matter, "\n")) + text[len(matter):]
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

// refuseAsOther is errorf for what is no list at all.
func (f *file) refuseAsOther(line int, format string, args ...any) {
	f.isOther = true
	f.errorf(line, format, args...)
}

const maxLists = 20_000

func (f *file) newServer(name string, line int) *Server {
	server := &Server{
		Name: name, Line: line, reporter: reporter{&diag.List{}, f.path},
		index: map[string]int{}, appOnly: map[string]bool{},
	}
	if len(f.servers) == maxLists {
		f.errorf(line, "the file is past the limit of 20,000 lists; split it")
	}
	f.servers = append(f.servers, server)
	return server
}

// serverNamed returns the list of the server that a row or a tool names, if it does. GitHub and Github are one.
func (f *file) serverNamed(name string, line int) *Server {
	key := spelling.Caseless(name)
	if f.byName[key] == nil {
		f.byName[key] = f.newServer(name, line)
		f.byName[key].IsNamed = name != ""
	}
	return f.byName[key]
}

func (f *file) filled() []*Server {
	return slices.DeleteFunc(slices.Clone(f.servers), func(s *Server) bool { return s.IsEmpty })
}

// pick returns the chosen server's list, or nil and an error. An entry with no tools is not among the choices.
func (f *file) pick() *Server {
	const maxShown = 100
	wanted, filled := f.options.Server, f.filled()
	if len(filled) == 0 {
		filled = f.servers[:1]
	}
	if wanted == "" && len(filled) == 1 {
		for _, s := range f.servers {
			if s != filled[0] && s.Name != "" {
				f.warnSkipped(s.Line, s.Name, "it lists no tools")
			}
		}
		return filled[0]
	}
	var choices []string
	for i, label := range labels(filled) {
		if label == wanted {
			return filled[i]
		}
		choices = append(choices, fmt.Sprintf("%q (%d)", diag.Excerpt(label), len(filled[i].Tools)))
	}
	isOther := func(s *Server) bool { return spelling.Fold(s.Name) != spelling.Fold(wanted) }
	switch matches := slices.DeleteFunc(slices.Clone(f.servers), isOther); {
	case wanted == "":
		f.errorf(filled[1].Line, "the file holds %d lists: %s; choose one with -server NAME",
			len(filled), diag.JoinFirst(choices, maxShown))
	case len(matches) == 1:
		return matches[0]
	case len(filled) == 1 && filled[0].Name == "":
		f.errorf(1, "the file holds one list, and names no server; leave out -server")
	default:
		f.errorf(1, "no single list belongs to %q; give -server one of these: %s",
			diag.Excerpt(wanted), diag.JoinFirst(choices, maxShown))
	}
	return nil
}

// labels returns each server's name, with its number if the name alone does not tell it from the others.
func labels(servers []*Server) (labels []string) {
	uses := map[string]int{"": 1}
	for _, s := range servers {
		uses[s.Name]++
	}
	for i, s := range servers {
		label := s.Name
		if uses[label] > 1 {
			label = strings.TrimPrefix(fmt.Sprintf("%s/%d", label, i+1), "/")
		}
		labels = append(labels, label)
	}
	return labels
}
