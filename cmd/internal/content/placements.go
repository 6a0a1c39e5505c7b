package content

import (
	"fmt"
	"slices"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
)

// lists are the generated lists that Markdown can place.
var lists = []string{"deletes", "descriptions", "methods", "sources"}

// checkPlacements checks each {{chart}} and {{list}}. A chart has an anchor, so it can appear only once on a page for each group.
func (l *Language) checkPlacements(diags *diag.List) {
	for name, text := range l.Texts {
		placed := map[string]diag.Pos{}
		for _, part := range text.Parts {
			for _, block := range part.Blocks {
				checkPlacement(block, !isNote(name), placed, diags)
			}
		}
	}
}

func checkPlacement(block article.Block, onPage bool, placed map[string]diag.Pos, diags *diag.List) {
	name := chart.Name(block.Chart, block.Group)
	switch first, taken := placed[name]; {
	case block.Chart == "" && block.List == "":
	case !onPage:
		diags.Errorf(block.Pos, "a note cannot hold a chart or a list; move it to a page, such as article.md")
	case block.List != "":
		if err := checkList(block.List); err != nil {
			diags.Fail(block.Pos, err)
		} else if block.Group != "" && block.List != "deletes" {
			diags.Errorf(block.Pos, `the list %q is about every server; remove its "of"`, block.List)
		}
	case taken:
		diags.Errorf(block.Pos, "the chart %q is placed twice; the first is at %s, so remove one", block.Chart, first)
	default:
		if err := chart.CheckID(block.Chart); err != nil {
			diags.Fail(block.Pos, err)
			return
		}
		placed[name] = block.Pos
	}
}

// FirstPageWith names the first page that places the chart with a chart.Name: the article, the method, and then the project's own.
func (l *Language) FirstPageWith(chartName string) string {
	names := []string{Article, Method}
	for _, page := range l.OwnPages() {
		names = append(names, page.Name)
	}
	for _, name := range names {
		if l.Texts[name].Has(func(block article.Block) bool { return chart.Name(block.Chart, block.Group) == chartName }) {
			return name
		}
	}
	return ""
}

func checkList(name string) error {
	if slices.Contains(lists, name) {
		return nil
	}
	return fmt.Errorf("unknown list %q; %s", diag.Excerpt(name), diag.SuggestAmong(name, lists))
}
