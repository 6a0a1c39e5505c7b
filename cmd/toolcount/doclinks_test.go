package main

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func TestManualsLinksResolve(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob("../../docs/*.md")
	if len(pages) == 0 {
		t.Fatalf("the manual has no pages: %v", err)
	}
	for _, page := range append(pages, "../../README.md") {
		links, _ := linksAndAnchors(t, page)
		for _, link := range links {
			to, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", page, err)
				continue
			}
			if to.IsAbs() {
				continue
			}
			target := page
			if to.Path != "" {
				target = filepath.Join(filepath.Dir(page), to.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %s leads to no file", page, link)
			} else if to.Fragment != "" {
				if _, anchors := linksAndAnchors(t, target); !slices.Contains(anchors, to.Fragment) {
					t.Errorf("%s: %s leads to no heading", page, link)
				}
			}
		}
	}
}

// notInAnchor matches what GitHub drops from a heading to make its anchor.
var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// linksAndAnchors returns the addresses of a Markdown file's links and pictures, and the anchors of its headings.
func linksAndAnchors(t *testing.T, file string) (links, anchors []string) {
	t.Helper()
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			links = append(links, string(node.Destination))
		case *ast.Image:
			links = append(links, string(node.Destination))
		case *ast.Heading:
			words := notInAnchor.ReplaceAllString(string(node.Lines().Value(source)), "")
			anchors = append(anchors, strings.ReplaceAll(strings.ToLower(words), " ", "-"))
		}
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			visit(child)
		}
	}
	visit(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source)))
	return links, anchors
}
