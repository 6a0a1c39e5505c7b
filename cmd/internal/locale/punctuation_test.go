package locale

import (
	"testing"

	"toolcount/cmd/internal/civil"
)

func TestFrenchLabelsKeepTheirPunctuationOnTheLine(t *testing.T) {
	french := Builtin("fr")
	for key, label := range french.labels {
		for _, text := range label.Texts {
			if french.BindPunctuation(text) != text {
				t.Errorf("%s has a plain space beside its punctuation: %q", key, text)
			}
		}
	}
	for code, want := range map[string]string{"fr": "«~Qui~»~: moi~?", "de": "« Qui » : moi ?"} {
		l, _ := load(code, `nameplate = "« Qui » : moi ?"`)
		if got := showMarks(l.T("nameplate")); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestTheYearCanComeFirstInAPeriod(t *testing.T) {
	l, _ := load("ja", `[format]
date = "{year}年{month}{n}日"
day = "{month}{n}日"
period = "{first}～{last}"
months = ["1月", "2月", "3月", "4月", "5月", "6月", "7月", "8月", "9月", "10月", "11月", "12月"]`)
	first := civil.Date{Year: 2026, Month: 10, Day: 28}
	for days, want := range map[int]string{5: "2026年10月28日～11月2日", 370: "2026年10月28日～2027年11月2日"} {
		if got := l.Period(first, first.AddDays(days)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
