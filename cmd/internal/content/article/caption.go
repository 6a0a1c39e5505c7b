package article

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/inventory"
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
	c := Caption{How: captionArithmetic(l, e), What: captionSubject(l, e), Status: l.T("figure.status." + e.Status())}
	if kind := soleKind(e.Sources); kind != "" {
		c.Status += " · " + l.T("source."+string(kind))
	}
	if !e.Last.IsZero() {
		c.Status += " · " + l.T("dateline", "period", l.Period(e.First, e.Last))
	}
	return c
}

// soleKind is the kind of all the sources. It is empty if they differ.
func soleKind(sources []inventory.Source) inventory.SourceKind {
	differs := func(s inventory.Source) bool { return s.Kind != sources[0].Kind }
	if len(sources) == 0 || slices.ContainsFunc(sources, differs) {
		return ""
	}
	return sources[0].Kind
}

// wholeLabel is the key of the label that sets the figure against its whole.
func wholeLabel(e *figure.Explanation) string {
	switch {
	case e.OfWrites && e.OfNamed:
		return "figure.of_named_writes"
	case e.OfWrites:
		return "figure.of_writes"
	case e.OfNamed:
		return "figure.of_named"
	case e.Group.Name == tally.Total:
		return "figure.of_counted"
	}
	return "figure.of"
}

func sum(l *locale.Locale, operands []figure.Operand) string {
	var words []string
	for _, operand := range operands {
		sign := "+"
		if operand.Subtracted {
			sign = "−"
		}
		words = append(words, sign, FormatMarked(l, operand.Figure))
	}
	return strings.Join(words[1:], " ")
}

func captionArithmetic(l *locale.Locale, e *figure.Explanation) string {
	_, isShare := e.Value.(tally.Percent)
	value, key := l.Format(e.Value), wholeLabel(e)
	switch {
	case len(e.Operands) > 0:
		return value + " = " + sum(l, e.Operands)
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
		terms = append(terms, l.InOwnOrder(strings.TrimSpace(term.Server.Text+" "+FormatMarked(l, term.Figure))))
	}
	return value + " (" + l.Series(terms) + ")"
}

func captionSubject(l *locale.Locale, e *figure.Explanation) string {
	measure := e.MeasureName(l)
	switch {
	case e.Server != "":
		measure += " · " + e.Server
	case e.Group.Name != "":
		measure += " · " + figure.GroupName(l, e.Group)
	case e.Scope == "original":
		measure += " · " + l.T("source.original")
	}
	return l.Capitalize(measure)
}

// InputName says in words which figure a formula uses. A server's may be of any day, so it has its date.
func InputName(l *locale.Locale, input *figure.Explanation) string {
	if input.Server == "" || input.Last.IsZero() {
		return captionSubject(l, input)
	}
	return l.T("chart.dated", "value", captionSubject(l, input), "date", input.Last)
}

// FormatMarked writes a number with its star or dagger. It is empty for an unknown one.
func FormatMarked(l *locale.Locale, f figure.Figure) string {
	if f.Value == nil {
		return ""
	}
	return l.Format(f.Value) + f.Mark()
}
