package inventory

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
)

func TestSimilarCategoriesGetOneNoticeAtTheRarer(t *testing.T) {
	t.Parallel()
	// Each word is the category of one server. The servers are numbered from 0.
	for categories, want := range map[string]string{
		"databases databases database":                   "2.toml:3 database",
		"data-base database database data-base database": "0.toml:3 data-base",
		"database databases data_base":                   "1.toml:3 databases 2.toml:3 data_base",
		"search serach search":                           "1.toml:3 serach",
		"api apis":                                       "1.toml:3 apis",
		"utilities utility":                              "0.toml:3 utilities",
		"ai ci crm cms cm mail mall layer-1 layer-2":     "",
	} {
		var diags diag.List
		var servers []*Server
		for i, category := range strings.Fields(categories) {
			text := fmt.Sprintf("name = 'A'\nmethod = 'verbs'\ncategories = [%q]\nchecked = 2025-01-01\n[[sources]]\ntitle = 'B'\ndate = 2025-01-01\n[[tools]]\nname = 'get'\n", category)
			servers = append(servers, &Server{List: Parse("a", fmt.Sprint(i, ".toml"), text, &diags)})
		}
		noticeSimilarCategories(servers, &diags)
		var got []string
		for _, diagnostic := range diags.Sorted() {
			got = append(got, diagnostic.Pos.String(), strings.Split(diagnostic.Message, `"`)[1])
		}
		if strings.Join(got, " ") != want || diags.Count(diag.Notice) != len(got)/2 {
			t.Errorf("%s gives %v, want notices at %q", categories, diags.Sorted(), want)
		}
	}
}
