package content

import (
	"fmt"
	"maps"
	"slices"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/support/diag"
)

// lists are the generated lists that Markdown can place.
var lists = []string{"deletes", "descriptions", "methods", "sources"}

// checkPlacements checks each {{chart}} and {{list}}. A chart has files of its own, so it can stand only once.
func (l *Language) checkPlacements(faults *diag.List) {
	placed := map[string]diag.Pos{}
	for _, name := range slices.Sorted(maps.Keys(l.Texts)) {
		for _, part := range l.Texts[name].Parts {
			for _, block := range part.Blocks {
				checkPlacement(block, name == Article || name == Method, placed, faults)
			}
		}
	}
}

func checkPlacement(block article.Block, onOwnPage bool, placed map[string]diag.Pos, faults *diag.List) {
	switch first, taken := placed[block.Chart]; {
	case block.Chart == "" && block.List == "":
	case !onOwnPage:
		faults.Errorf(block.Pos, "a note cannot hold a chart or a list; move it to article.md or method.md")
	case block.List != "":
		if err := checkList(block.List); err != nil {
			faults.Fail(block.Pos, err)
		}
	case taken:
		faults.Errorf(block.Pos, "the chart %q is placed twice; the first is at %s, so remove one", block.Chart, first)
	default:
		if err := chart.CheckID(block.Chart); err != nil {
			faults.Fail(block.Pos, err)
			return
		}
		placed[block.Chart] = block.Pos
	}
}

func checkList(name string) error {
	if slices.Contains(lists, name) {
		return nil
	}
	return fmt.Errorf("unknown list %q; %s", diag.Excerpt(name), diag.SuggestAmong(name, lists))
}
