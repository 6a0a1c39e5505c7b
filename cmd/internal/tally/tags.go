package tally

import (
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// TagPrefix begins the name of a tag's measure, as in total.tagged.sends.
const TagPrefix = "tagged."

// TagMeasure returns the measure of the named tools that have a tag.
func TagMeasure(tag string) *Measure {
	return &Measure{
		Name: TagPrefix + tag, Has: func(t *classify.Tool) bool { return t.Tags.Has(tag) }, Filter: address.Filter{Tag: tag},
	}
}

// TagOf returns the tag that the measure with that name counts, if it counts one.
func TagOf(measure string) (tag string, isTag bool) {
	tag, isTag = strings.CutPrefix(measure, TagPrefix)
	return tag, isTag && !strings.Contains(tag, ".")
}

func countTags(tools []classify.Tool) map[string]int {
	counts := map[string]int{}
	for i := range tools {
		for _, tag := range tools[i].Tags.Names() {
			counts[tag]++
		}
	}
	return counts
}

// Tagged is the number of named tools with a tag. It is unknown where no tool has a name: zero would be a guess.
func (c Counts) Tagged(tag string) inventory.Amount {
	return inventory.Amount{N: c.tagged[tag], Known: c.Tools == 0 || c.Named() > 0}
}

// Tags returns the name of each tag that one of the tools has, in alphabetical order.
func (c Counts) Tags() []string { return slices.Sorted(maps.Keys(c.tagged)) }

// Tags returns the name of each tag in any list of any server, in alphabetical order.
func (r *Report) Tags() []string { return slices.Sorted(maps.Keys(r.TagTexts)) }

// tagTexts returns how the editors typed each tag, by its name. Where tools differ, the spelling that most of them
// have decides, and among equals the first in the alphabet.
func tagTexts(servers []*Server) map[string]string {
	uses := map[string]int{}
	for _, server := range servers {
		for _, list := range server.Lists {
			for i := range list.Tools {
				for _, text := range list.Tools[i].Tags.List() {
					uses[text]++
				}
			}
		}
	}
	texts := map[string]string{}
	for _, text := range slices.Sorted(maps.Keys(uses)) {
		name, _ := inventory.TagName(text) // it was checked when it was read
		if uses[text] > uses[texts[name]] {
			texts[name] = text
		}
	}
	return texts
}
