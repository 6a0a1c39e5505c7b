package toollist

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"toolcount/cmd/internal/diag"
)

// What a heading, or the line above a list, may say that it is about.
var (
	toolsLabel      = regexp.MustCompile(`(?i)\b(tools|toolsets?|werkzeuge|outils|herramientas)\b|^\W*(available )?tool\b`)
	serverLabel     = regexp.MustCompile(`(?i)^(?:mcp )?server: *(.+)`)
	parameterLabel  = regexp.MustCompile(`(?i)\b(param(eter)?s?|arg(ument)?s|inputs?|outputs?|options|returns|examples?|environment variables)\b[^.]{0,20}$`)
	detailLabel     = regexp.MustCompile(`(?i)\b(toolsets?|categories|groups|scopes|permissions|prompts|states|status(es)?|values|types|formats?|modes|fields|schemas?|flags|errors|codes|notes?|tips|config\w*)( (are|include))?\W*$`)
	otherTopicLabel = regexp.MustCompile(`(?i)\b(prompts|resources|templates|servers|config\w*|install\w*|setup|\w*requi\w+s|features|scopes|contents|development|troubleshooting)\W*$`)
	inputGroup      = regexp.MustCompile(`(?i)\b(?:in|out)put (\pL+)$`)
	changesLabel    = regexp.MustCompile(`(?i)^\W*(removed|deprecated|renamed|planned|upcoming|new) tools\b|\b(breaking changes|changelog|what changed|what's new|roadmap)\W*$`)
)

// subject is what a part of a page is about, from the likeliest to have tools to the least likely.
type subject int

const (
	aboutTools    subject = iota + 1
	aboutAnything         // no heading says
	perhapsTools          // "Statuses" among the tools may be a group of tools, or the values of one
	aboutOtherTopics
	aboutDetails // of one tool
	aboutChanges
)

// The levels of what acts as a heading, below Markdown's six.
const (
	summaryLevel = 7 // the summary of a folded part
	labelLevel   = 8 // the paragraph or bullet above a list
)

// section is what is under a heading.
type section struct {
	parent  *section
	level   int
	title   string
	subject subject
	server  []string
	inTools bool // this heading, or one above it, says "tools"
	chosen  bool // -section names it or a heading above it, or is not given
}

func (d *document) newSection(parent *section, level int, title string) *section {
	s := &section{parent: parent, level: level, title: title, server: parent.server, inTools: parent.inTools, chosen: parent.chosen}
	if match := serverLabel.FindStringSubmatch(title); match != nil && level < labelLevel {
		s.server = match[1:]
	}
	s.subject = s.findSubject()
	if level < labelLevel && d.isChosen(title) {
		s.subject, s.chosen = aboutTools, true
	}
	s.inTools = s.inTools || s.subject == aboutTools
	return s
}

func (s *section) findSubject() subject {
	isSentence := s.level == labelLevel && strings.HasSuffix(s.title, ".")
	parameters := parameterLabel.FindString(s.title)
	switch {
	case s.parent.subject >= aboutDetails:
		return s.parent.subject
	case changesLabel.MatchString(s.title):
		return aboutChanges
	case s.level == 1 && !detailLabel.MatchString(s.title) && len(strings.Fields(s.title)) <= 2 && toolsLabel.MatchString(s.title):
		return aboutTools
	case s.level == 1:
		return aboutAnything
	case isSentence:
		return s.parent.subject
	case parameters != "" && !toolsLabel.MatchString(parameters) && (s.level == labelLevel || !isInputGroup(s.title)), s.level == labelLevel && isSnakeCase(s.title):
		return aboutDetails
	case !s.inTools && otherTopicLabel.MatchString(s.title) && !strings.Contains(strings.ToLower(s.title), "tools"):
		return aboutOtherTopics
	case detailLabel.MatchString(s.title) && !strings.Contains(strings.ToLower(s.title), "tools "):
		return perhapsTools
	case toolsLabel.MatchString(s.title) && (s.level < labelLevel || s.parent.subject != aboutOtherTopics):
		return aboutTools
	}
	return s.parent.subject
}

// isInputGroup tells "Input devices", a group of tools, from "Input options" and "Output fields".
func isInputGroup(title string) bool {
	match := inputGroup.FindStringSubmatch(title)
	return match != nil && !parameterLabel.MatchString(match[1]) && !detailLabel.MatchString(match[1])
}

func (d *document) closeSections(level int) {
	for d.section.level >= level {
		d.section = d.section.parent
	}
}

// sectionOf takes the paragraph above a list or table as its label.
func (d *document) sectionOf(block ast.Node) *section {
	if label, is := block.PreviousSibling().(*ast.Paragraph); is {
		return d.newSection(d.section, labelLevel, plain(d.markup(label)))
	}
	return d.section
}

// heading is the nearest section that -section can name.
func (s *section) heading() *section {
	for s.level == labelLevel {
		s = s.parent
	}
	return s
}

func (s *section) String() string {
	if title := s.heading().title; title != "" {
		return fmt.Sprintf("%q", diag.Excerpt(title))
	}
	return "no heading"
}

// sameTitle ignores case, punctuation and emoji, which are hard to type.
func sameTitle(a, b string) bool {
	return foldHeader(a) == foldHeader(b) && (foldHeader(a) != "" || a == b)
}

func (d *document) isChosen(title string) bool {
	return slices.ContainsFunc(d.options.Sections, func(wanted string) bool { return sameTitle(withoutBullet(wanted), title) })
}

// checkSections refuses a -section that names no heading.
func (d *document) checkSections() {
	const maxShown = 60
	for _, wanted := range d.options.Sections {
		title := withoutBullet(wanted)
		if slices.ContainsFunc(d.headings, func(s *section) bool { return sameTitle(title, s.title) }) {
			continue
		}
		var titles []string
		for _, s := range d.headings {
			titles = append(titles, s.String())
		}
		if len(titles) == 0 {
			d.errorf(1, "this page has no headings; leave out -section")
			return
		}
		d.errorf(1, "no heading is %q; give -section one of these: %s", diag.Excerpt(wanted), diag.JoinFirst(titles, maxShown))
	}
}
