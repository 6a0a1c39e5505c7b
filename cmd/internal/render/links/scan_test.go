package links

import (
	"html"
	"html/template"
	"slices"
	"strings"
	"testing"
)

func scanned(page string) []string {
	var found []string
	scan([]byte(page), func(attribute string, value []byte) {
		found = append(found, attribute+"="+html.UnescapeString(string(value)))
	})
	return found
}

func TestScanReadsAttributesAsPeopleTypeThem(t *testing.T) {
	page := `<!DOCTYPE html><!-- <a href="no"> --><A HREF = 'a' title="x id=" id=b data-id="no">id="no" < 3` +
		`<script src="c">"<a href='no'>"</script><img/src="d"/>`
	if got, want := scanned(page), []string{"href=a", "id=b", "src=c", "src=d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzScan checks that no input breaks the scanner, and that no text in a page can add or hide a link.
func FuzzScan(f *testing.F) {
	page := template.Must(template.New("").Parse(`<p title="{{.}}" id="a">{{.}}</p><script type="application/json">{{.}}</script><a href="b">`))
	for _, seed := range []string{`" href="x`, "</script><a id=x>", "<!--", "<a href", "x id="} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		scanned(text)
		var out strings.Builder
		if err := page.Execute(&out, text); err != nil {
			t.Fatal(err)
		}
		if got := scanned(out.String()); !slices.Equal(got, []string{"id=a", "href=b"}) {
			t.Errorf("got %q from %s", got, &out)
		}
	})
}
