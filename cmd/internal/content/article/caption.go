package article

import (
	"strings"

	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
)

// Caption is a figure's explanation in one language.
type Caption struct {
	// How is the figure with its arithmetic, What says what was counted, and Status how and when.
	How, What, Status string
}

// maxTermsInCaption keeps a caption to about one line.
const maxTermsInCaption = 4

// NewCaption puts an explanation into words.
func NewCaption(l *locale.Locale, e *figure.Explanation) Caption {
	status := "counted"
	switch {
	case e.Inferred:
		status = "inferred"
	case e.Quoted:
		status = "quoted"
	case e.HasUncountedParts:
		status = "mixed"
	}
	c := Caption{How: captionArithmetic(l, e), What: captionSubject(l, e), Status: l.T("figure.status." + status)}
	if !e.Last.IsZero() {
		c.Status += " · " + l.T("dateline", "period", l.Period(e.First, e.Last))
	}
	return c
}

func captionArithmetic(l *locale.Locale, e *figure.Explanation) string {
	_, isShare := e.Value.(tally.Percent)
	value, key := l.Format(e.Value), "figure.of"
	if e.OfNamed {
		key = "figure.of_named"
	} else if e.Group.Name == tally.Total {
		key = "figure.of_counted"
	}
	switch {
	case e.Measure == "tool":
		return e.String()
	case e.Measure == "tools":
		return l.T("noun.tool", "n", e.Whole)
	case e.Whole > 0 && isShare:
		return value + " = " + l.T(key, "part", e.Part, "n", e.Whole)
	case e.Whole > 0:
		return l.T(key, "part", e.Part, "n", e.Whole)
	case len(e.Terms) == 0 || len(e.Terms) > maxTermsInCaption:
		return value
	}
	var terms []string
	for _, term := range e.Terms {
		terms = append(terms, strings.TrimSpace(term.Server.Text+" "+FormatMarked(l, term.Figure)))
	}
	return value + " (" + l.Series(terms) + ")"
}

func captionSubject(l *locale.Locale, e *figure.Explanation) string {
	var measure string
	if e.Measure == "tool" {
		measure = l.T("verdict." + e.Word)
	} else {
		measure = l.T("figure.measure."+strings.ReplaceAll(e.Measure, ".", "_"), "word", e.Word)
	}
	switch {
	case e.Server != "":
		measure += " · " + e.Server
	case e.Group.Name != "":
		measure += " · " + l.Group(e.Group)
	case e.Scope == "original":
		measure += " · " + l.T("source.original")
	}
	return l.Capitalize(measure)
}

// FormatMarked writes a number with its star or dagger. It is empty for an unknown one.
func FormatMarked(l *locale.Locale, f figure.Figure) string {
	if f.Value == nil {
		return ""
	}
	return l.Format(f.Value) + f.Mark()
}
