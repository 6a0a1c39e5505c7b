package locale

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tally"
)

func load(code, text string, shown ...string) (*Locale, string) {
	var diags diag.List
	l := Load(fstest.MapFS{"s.toml": {Data: []byte(text)}}, "s.toml", true, code, &diags)
	l.NoticeUnused(func(key string) bool { return slices.Contains(shown, key) })
	var lines []string
	for _, diagnostic := range diags.Sorted() {
		lines = append(lines, diagnostic.String())
	}
	return l, strings.Join(lines, "\n")
}

// showMarks spells out the marks around English, and the spaces that look plain.
var showMarks = strings.NewReplacer(EnglishStart, "<", EnglishEnd, ">", "\u00a0", "~", "\u202f", "~").Replace

func TestBuiltinLanguagesHaveTheSameLabels(t *testing.T) {
	english := parseBuiltin("en", &diag.List{}).labels
	for _, code := range BuiltinLanguages {
		var diags diag.List
		labels := parseBuiltin(code, &diags).labels
		for _, diagnostic := range diags.Sorted() {
			t.Error(diagnostic)
		}
		for key, want := range english {
			if label := labels[key]; label == nil || !slices.Equal(label.Placeholders(), want.Placeholders()) {
				t.Errorf("%s lacks %q with the placeholders %v", code, key, want.Placeholders())
			}
		}
		for key, label := range labels {
			if english[key] == nil && !label.IsNoun() {
				t.Errorf("only %s has %q", code, key)
			}
		}
	}
}

func TestLabels(t *testing.T) {
	day := civil.Date{Year: 2026, Month: 10, Day: 1}
	for _, c := range []struct {
		code, overrides, key string
		pairs                []any
		want                 string
	}{
		{"de", "", "nav.method", nil, "Methode"},
		{"de", "nav.method = 'Wie'", "nav.method", nil, "Wie"},
		{"de", "nav.method = 'Wie'", "nav.article", nil, "Artikel"},
		{"de", "[NAV]\nMethod = ' Wie '", "nav.method", nil, "Wie"},
		{"de-AT", "", "nav.method", nil, "Methode"},
		{"de-AT", "", "language", nil, "Österreichisches Deutsch"},
		{"en", "", "noun.tool", []any{"n", 1}, "1 tool"},
		{"en", "", "noun.tool", []any{"n", 1500}, "1,500 tools"},
		{"en", "", "noun.server", []any{"n", 4}, "four servers"},
		{"en", "", "noun.server", []any{"n", 13}, "13 servers"},
		{"en", "noun.tool = {zero = 'none', other = '{n} tools'}", "noun.tool", []any{"n", 0}, "none"},
		{"fr", "noun.x = {one = 'un outil', other = '{n} outils'}", "noun.x", []any{"n", 0}, "0 outils"},
		{"fr", "noun.x = {one = 'un outil', other = '{n} outils'}", "noun.x", []any{"n", 1}, "un outil"},
		{"ar-EG", "noun.x = {few = '{n} أدوات', other = '{n} أداة'}", "noun.x", []any{"n", 3}, "٣ أدوات"},
		{"en", "nameplate = 'Top {{typed 50}}'", "nameplate", nil, "Top 50"},
		{"fr", "checked.on = '{date}'", "checked.on", []any{"date", day}, "1er octobre 2026"},
		{"ja", "", "language", nil, "日本語"},
		{"ja", "", "nav.method", nil, "<Method>"},
		{"ja", "", "noun.tool", []any{"n", 1}, "<1 tool>"},
		{"ja", "checked.on = '{date}現在'", "checked.on", []any{"date", day}, "1 <October> 2026現在"},
		{"ja", "", "format.comma", nil, ", "},
	} {
		l, _ := load(c.code, c.overrides)
		got := showMarks(l.T(c.key, c.pairs...))
		if got != c.want {
			t.Errorf("%s %q with %q: got %q, want %q", c.code, c.key, c.overrides, got, c.want)
		}
	}
}

func TestFormats(t *testing.T) {
	first, last := civil.Date{Year: 2026, Month: 10, Day: 28}, civil.Date{Year: 2026, Month: 11, Day: 2}
	en, de, ja := Builtin("en"), Builtin("de"), Builtin("ja")
	for _, c := range [][2]string{
		{en.Format(tally.Percent(48)), "48%"},
		{de.Format(tally.Percent(48)), "48~%"},
		{de.Format(27200), "27.200"},
		{de.Format(first), "28. Oktober 2026"},
		{en.Period(first, first), "28 October 2026"},
		{en.Period(first, last), "28 October to 2 November 2026"},
		{en.Period(first, last.AddDays(365)), "28 October 2026 to 2 November 2027"},
		{en.Signed(-3) + en.Signed(0) + en.Signed(3), "−3±0+3"},
		{en.Separator(0, 3) + en.Separator(1, 3) + en.Separator(2, 3), ",  and "},
		{de.Capitalize("über"), "Über"},
		{ja.Capitalize(ja.T("unknown")), "<Unknown>"},
		{ja.Words(4), "4"},
		{Builtin("ar").Direction() + en.Direction(), "rtlltr"},
	} {
		if got := showMarks(c[0]); got != c[1] {
			t.Errorf("got %q, want %q", got, c[1])
		}
	}
}

func TestErrorsAreFoundOnLoading(t *testing.T) {
	for _, c := range []struct{ text, shown, want string }{
		{"[nav]\nmethd = 'x'", "", `s.toml:2: notice: no page shows the label "nav.methd"; did you mean "nav.method"?`},
		{"imprint = 'x'", "", `s.toml:1: notice: no page shows the label "imprint"; "toolcount labels" prints the keys that they use`},
		{"imprint = 'x'", "imprint", ""},
		{"nav.methods = 'x'", "nav.methods", ""},
		{"updated = '{n} on {dat}'", "", `s.toml:1: the label "updated" has no value for {dat}; did you mean "date"?`},
		{"unknown = '{n}'", "", `s.toml:1: the label "unknown" has no value for {n}; it takes none, so remove it`},
		{"dateline = 'Fresh'", "", ""},
		{"format.day = '{n} {month} {year}'", "", ""},
		{"corrections = ' '", "", `s.toml:1: the label "corrections" is empty; write its text`},
		{"noun.tool = 'tools'", "", `s.toml:1: the noun "tool" does not show its count; put {n} or {words} in it`},
		{"format.months = ['May']", "", `s.toml:1: "format.months" has 1 names; list the twelve months`},
		{"format.numbers = {nil = 'zero'}", "", `s.toml:1: "nil" is not a number; write numbers = { 2 = "two", 3 = "three" }`},
	} {
		if _, got := load("en", c.text, c.shown); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestOnlyALanguageThatLacksLabelsGetsANotice(t *testing.T) {
	if _, said := load("ja", BuiltinText("en")); said != "" {
		t.Error(said)
	}
	_, said := load("ja", strings.Replace(BuiltinText("en"), "nameplate", "# nameplate", 1))
	if want := `s.toml:1: notice: "ja" lacks 1 of the labels, which appear in English (nameplate)`; !strings.HasPrefix(said, want) {
		t.Error(said)
	}
}

func TestNumbersInNorwegianAndArabic(t *testing.T) {
	for code, want := range map[string]string{
		"no": "12\u00a0345", "nb": "12\u00a0345", "ar": "12,345", "ar-MA": "12.345", "ar-EG": "١٢٬٣٤٥", "ar-SA": "١٢٬٣٤٥",
	} {
		if got := Builtin(code).Format(12345); got != want {
			t.Errorf("%s writes %q, want %q", code, got, want)
		}
	}
}
