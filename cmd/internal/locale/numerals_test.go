package locale

import "testing"

func TestANumberHasOneValueInEveryLanguage(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"en", "1,500", "1500"}, {"de", "1.500", "1500"}, {"fr", "1\u202f500", "1500"}, {"de-CH", "1’500", "1500"},
		{"en", "1.500", "1.5"}, {"de", "1,500", "1.5"}, {"hi", "1,50,000", "150000"}, {"ar-EG", "٩٤٫٢٪", "94.2"},
		{"en", "1,234.50", "1234.5"}, {"fr", "1 234,5 %", "1234.5"}, {"de", "2.1", "2.1"}, {"de", "1.2.30", "1.2.30"},
	} {
		if got := Builtin(c.language).Numerals(c.text); len(got) != 1 || got[0].Value != c.want || got[0].Text != c.text {
			t.Errorf("%s %q: got %+v, want %s", c.language, c.text, got, c.want)
		}
	}
}
