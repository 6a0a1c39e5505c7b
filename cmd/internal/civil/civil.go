// Package civil takes a date as people type it and returns a calendar day that
// is the same in every time zone.
package civil

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// Date is a calendar day. The zero value is an unknown day.
type Date struct {
	Year  int
	Month time.Month
	Day   int
}

// Of is the day that a clock in t's own zone shows.
func Of(t time.Time) Date {
	year, month, day := t.Date()
	return Date{year, month, day}
}

// Latest is today's date in the time zone that is furthest ahead, so that "in the
// future" means the same on every machine.
func Latest() Date { return Of(time.Now().UTC().Add(14 * time.Hour)) }

var unambiguous = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2.1.2006", "2. 1. 2006",
	"2 January 2006", "2. January 2006", "2 Jan 2006", "2-Jan-2006", "January 2, 2006", "Jan 2, 2006",
	time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04",
}

// Parse reads any common spelling that can mean only one day.
func Parse(text string) (Date, error) {
	text = strings.TrimSpace(text)
	for _, layout := range unambiguous {
		if t, err := time.Parse(layout, text); err == nil {
			return Of(t), nil
		}
	}
	slashed := strings.ReplaceAll(text, "-", "/")
	dayFirst, dayErr := time.Parse("2/1/2006", slashed)
	monthFirst, monthErr := time.Parse("1/2/2006", slashed)
	switch {
	case dayErr == nil && monthErr == nil && !dayFirst.Equal(monthFirst):
		return Date{}, fmt.Errorf("the date %q is ambiguous; write %s or %s", text, Of(dayFirst), Of(monthFirst))
	case dayErr == nil:
		return Of(dayFirst), nil
	case monthErr == nil:
		return Of(monthFirst), nil
	}
	return Date{}, fmt.Errorf("%.40q is not a date; write year, month and day, as in 2026-10-28", text)
}

// IsZero reports whether the day is unknown.
func (d Date) IsZero() bool { return d == Date{} }

// Compare orders days as cmp.Compare does numbers.
func (d Date) Compare(other Date) int {
	return cmp.Or(cmp.Compare(d.Year, other.Year), cmp.Compare(d.Month, other.Month), cmp.Compare(d.Day, other.Day))
}

// Earlier returns the earlier of two days, ignoring an unknown one.
func Earlier(a, b Date) Date {
	if a.IsZero() || !b.IsZero() && b.Compare(a) < 0 {
		return b
	}
	return a
}

// Later returns the later of two days, ignoring an unknown one.
func Later(a, b Date) Date {
	if b.Compare(a) > 0 {
		return b
	}
	return a
}

// DaysSince is the number of days from earlier to d.
func (d Date) DaysSince(earlier Date) int {
	const secondsPerDay = 24 * 60 * 60
	return int((d.midnight().Unix() - earlier.midnight().Unix()) / secondsPerDay)
}

// AddDays is the day n days after d.
func (d Date) AddDays(n int) Date { return Of(d.midnight().AddDate(0, 0, n)) }

func (d Date) midnight() time.Time { return time.Date(d.Year, d.Month, d.Day, 0, 0, 0, 0, time.UTC) }

// String is the ISO 8601 spelling.
func (d Date) String() string { return d.midnight().Format(time.DateOnly) }

// MarshalText returns the ISO 8601 spelling.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what Parse reads.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = Parse(string(text))
	return err
}
