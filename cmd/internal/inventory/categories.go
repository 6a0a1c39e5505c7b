package inventory

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/tomlfile"
)

var (
	betweenWords = regexp.MustCompile(`[\s\pZ/&.-]+`)
	categoryName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_-]*$`)
)

// CategoryName returns a category as figures and labels name it: "Developer tools" is "developer-tools".
func CategoryName(text string) (string, error) {
	const maxLength = 64
	name := strings.Trim(betweenWords.ReplaceAllString(strings.ToLower(norm.NFC.String(spelling.Trim(text))), "-"), "-")
	if !categoryName.MatchString(name) || len([]rune(name)) > maxLength {
		return "", fmt.Errorf("%q cannot name a category; use up to %d letters, digits and hyphens, and give each category on its own", diag.Excerpt(text), maxLength)
	}
	return name, nil
}

// parseCategories returns the names in the order of the file, each once, and each as it is typed.
func parseCategories(root *tomlfile.Table) (names, texts []string) {
	for _, text := range root.Strings("categories") {
		switch name, err := CategoryName(text); {
		case err != nil:
			root.Errorf("categories", "%v", err)
		case len(names) == maxCategories:
			root.Errorf("categories", "this is past the limit of %d categories a server; keep the main ones", maxCategories)
			return nil, nil
		case !slices.Contains(names, name):
			names = append(names, name)
			texts = append(texts, strings.Join(strings.Fields(norm.NFC.String(spelling.Trim(text))), " "))
		}
	}
	return names, texts
}

const maxCategories = 20
