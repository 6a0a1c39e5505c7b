package toollist

import (
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
)

var (
	categoryHeaders   = strings.Fields("category categories kategorie kategorien catégorie catégories categorie categoría categorías categoria categorias")
	categorySeparator = regexp.MustCompile(`[,;|\n]|<br ?/?>`)
)

// noteCategories is for a table with a column of servers. In any other, a category is a group of tools.
func (t *table) noteCategories(list *savedList, row []string, line int) {
	for i, text := range row[:min(len(row), len(t.folded))] {
		if slices.Contains(categoryHeaders, t.folded[i]) {
			list.categories = append(list.categories, snippet{text, line})
		}
	}
}

// categoryNames returns the categories in all the list's rows, as they are typed.
func (l *savedList) categoryNames() (names []string) {
	seen := map[string]bool{"": true}
	for _, c := range l.categories {
		for _, text := range categorySeparator.Split(c.text, -1) {
			if text = spelling.Trim(text); seen[text] || placeholder.MatchString(text) {
				continue
			}
			seen[text] = true
			if _, err := inventory.CategoryName(text); err != nil {
				l.errorf(c.line, "%v", err)
			} else {
				names = append(names, text)
			}
		}
	}
	return names
}
