package toollist

import (
	"regexp"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
)

// category matches each of "Food (dry, tinned); Home".
var category = regexp.MustCompile(`(\([^()]*\)|[^,;|\n])+`)

// noteCategories is for a table with a column of servers. In any other, a category is a group of tools.
func (t *table) noteCategories(list *savedList, row []string, line int) {
	cell := t.cell(row, categoryColumn)
	texts := category.FindAllString(cell, -1)
	if t.isOurs {
		texts = strings.Fields(cell)
	}
	for _, text := range texts {
		list.categories = append(list.categories, snippet{spelling.Trim(text), line})
	}
}

// categoryNames returns the categories in all the list's rows, as they are typed.
func (l *savedList) categoryNames() (names []string) {
	seen := map[string]bool{"": true}
	for _, c := range l.categories {
		if seen[c.text] || placeholder.MatchString(c.text) {
			continue
		}
		seen[c.text] = true
		if _, err := inventory.CategoryName(c.text); err != nil {
			l.errorf(c.line, "%v", err)
		}
		names = append(names, c.text)
	}
	return names
}
