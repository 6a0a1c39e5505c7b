package tomlfile

import (
	"math"
	"strconv"
	"strings"
	"time"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/spelling"
)

// Verbatim returns text with the spaces around it, and "" for an absent key.
func (t *Table) Verbatim(key string) string {
	text, ok := t.values[key].(string)
	if !ok && t.Has(key) {
		t.Errorf(key, `%q must be text; put it in "quotes"`, key)
	}
	return text
}

// String returns text without the spaces around it, and "" for an absent key.
// It is a copy, since the decoder's own text would keep the whole file in memory.
func (t *Table) String(key string) string { return strings.Clone(spelling.Trim(t.Verbatim(key))) }

// IsList reports whether the key holds a list of plain values.
func (t *Table) IsList(key string) bool {
	_, is := t.values[key].([]any)
	return is
}

// Strings returns a list of texts.
func (t *Table) Strings(key string) []string {
	list, isList := t.values[key].([]any)
	texts, allText := elements[string](list)
	if t.Has(key) && (!isList || !allText) {
		t.Errorf(key, `%q must be a list of texts; write %s = ["one", "two"]`, key, key)
	}
	for i := range texts {
		texts[i] = spelling.Trim(texts[i])
	}
	return texts
}

// Bool returns a truth value, and whether the file has one.
func (t *Table) Bool(key string) (value, given bool) {
	switch v := t.values[key].(type) {
	case nil:
		return false, false
	case bool:
		return v, true
	case string:
		switch strings.ToLower(spelling.Trim(v)) {
		case "true", "yes":
			return true, true
		case "false", "no":
			return false, true
		}
	}
	t.Errorf(key, "%q must be true or false; write one of them, or remove the line", key)
	return false, false
}

// Int returns a whole number, and whether the file has one.
func (t *Table) Int(key string) (value int, given bool) {
	const largest = math.MaxInt32
	switch v := t.values[key].(type) {
	case nil:
		return 0, false
	case int64:
		if -largest <= v && v <= largest {
			return int(v), true
		}
	case string:
		if n, err := strconv.ParseInt(spelling.Trim(v), 10, 32); err == nil {
			return int(n), true
		}
	}
	// Not even 2.0 passes: the decoder cannot tell it from a German 2.000.
	t.Errorf(key, "%q must be a whole number below two billion; write it in digits, with no point or comma", key)
	return 0, false
}

// Date returns a day as it is written, whatever zone follows it, or the zero Date.
func (t *Table) Date(key string) civil.Date {
	switch v := t.values[key].(type) {
	case nil:
		return civil.Date{}
	case time.Time:
		if isTimeOfDay := v.Year() == 0; !isTimeOfDay {
			return civil.Of(v)
		}
	case string:
		date, err := civil.Parse(v)
		if err != nil && !t.isBlank(key) {
			t.Errorf(key, "%v", err)
		}
		return date
	}
	t.Errorf(key, "%q must be a date; write year, month and day, as in 2026-10-28", key)
	return civil.Date{}
}

// PastDate is like Date, but a future date is an error.
func (t *Table) PastDate(key string) civil.Date {
	date := t.Date(key)
	if date.Compare(civil.Latest()) > 0 {
		t.Errorf(key, "%q is %s, which is in the future; write the day that it describes", key, date)
	}
	return date
}

// URL returns a web address, and "" for an absent key.
func (t *Table) URL(key string) string {
	text := t.String(key)
	if text != "" && !spelling.IsWebAddress(text) {
		t.Errorf(key, "%q is not an http(s) address; write one that starts with https://", diag.Excerpt(text))
		return ""
	}
	return text
}

// Choice returns one of a few words, typed in any letter case, and "" for an absent key.
func Choice[S ~string](t *Table, key string, choices ...S) S {
	text := t.String(key)
	if text == "" {
		return ""
	}
	words := make([]string, len(choices))
	for i, choice := range choices {
		if strings.EqualFold(text, string(choice)) {
			return choice
		}
		words[i] = string(choice)
	}
	t.Errorf(key, "unknown value %q for %q; %s", diag.Excerpt(text), key, diag.SuggestAmong(text, words))
	return ""
}
