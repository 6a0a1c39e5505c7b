package inventory

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/tomlfile"
)

// maxNameLength is the limit for the name of a category or a tag.
const maxNameLength = 64

var (
	betweenWords = regexp.MustCompile(`[\s\pZ/&.()\[\]（）-]+`)
	categoryName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_-]*$`)
)

// CategoryName returns a category as figures and labels name it: "Developer tools" is "developer-tools".
func CategoryName(text string) (string, error) {
	name := strings.Trim(betweenWords.ReplaceAllString(strings.ToLower(norm.NFC.String(spelling.Trim(text))), "-"), "-")
	if !categoryName.MatchString(name) || len([]rune(name)) > maxNameLength {
		return "", fmt.Errorf("%q cannot name a category; "+
			"use up to %d letters, digits and hyphens, and give each category on its own", diag.Excerpt(text), maxNameLength)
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

// noticeSimilarCategories points out a category that may be a slip for a more common one,
// which would split its servers into two groups.
func noticeSimilarCategories(servers []*Server, diags *diag.List) {
	members := map[string][]*Server{}
	for _, server := range servers {
		for _, name := range server.Categories {
			members[name] = append(members[name], server)
		}
	}
	commonFirst := slices.SortedFunc(maps.Keys(members), func(a, b string) int {
		return cmp.Or(len(members[b])-len(members[a]), len(a)-len(b), strings.Compare(a, b))
	})
	firstWith := map[string]string{} // by variant
	for _, name := range commonFirst {
		var similar string
		for _, variant := range spellingVariants(name) {
			if other, taken := firstWith[variant]; !taken {
				firstWith[variant] = name
			} else if other != name {
				similar = cmp.Or(similar, other)
			}
		}
		if similar != "" {
			diags.Noticef(members[name][0].categoriesPos,
				"the category %q is spelled nearly like %q in %s; if they are the same, use one spelling",
				name, similar, members[similar][0].Path)
		}
	}
}

// spellingVariants returns a name without separators, in the singular, and with each letter left out in turn.
// Names that are a typo apart share a variant, so no pairs need comparing.
func spellingVariants(name string) []string {
	// In shorter words, one letter often makes another word: "crm" and "cms", "mail" and "mall".
	const minPlural, minTypo = 4, 6
	word := spelling.Fold(name)
	variants, letters := []string{word}, []rune(word)
	if len(letters) >= minPlural {
		variants = append(variants, strings.TrimSuffix(word, "s"))
		if stem, isPlural := strings.CutSuffix(word, "ies"); isPlural {
			variants = append(variants, stem+"y")
		}
	}
	for i, letter := range letters {
		if len(letters) >= minTypo && unicode.IsLetter(letter) {
			variants = append(variants, string(letters[:i])+string(letters[i+1:]))
		}
	}
	return variants
}
