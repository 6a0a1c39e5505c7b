package content

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/locale"
)

// setUses sorts a unit's tags, and reads its numbers as the language writes them. The locale may be nil.
func (u *Unit) setUses(uses []article.Use, ownText string, l *locale.Locale) {
	numbers := func(text string, pos diag.Pos) []article.Use {
		if l == nil {
			return nil
		}
		var found []article.Use
		for _, n := range l.Numerals(text) {
			found = append(found, article.Use{Name: "number " + n.Value, Typed: n.Text, Pos: pos})
		}
		return found
	}
	for _, use := range uses {
		if use.Typed == "" {
			u.Uses = append(u.Uses, use)
			u.sequence = append(u.sequence, use)
			continue
		}
		typed := numbers(use.Typed, use.Pos)
		u.typed = append(u.typed, typed...)
		u.sequence = append(u.sequence, typed...)
	}
	u.unmarked = numbers(ownText, u.Pos)
}

// order spells out the figures in turn, with the typed numbers if the other unit marks the same.
func (u Unit) order(other Unit) string {
	uses := u.Uses
	if len(u.typed) == len(other.typed) && len(unmatchedUses(u.typed, other.typed)) == 0 {
		uses = u.sequence
	}
	var order strings.Builder
	for _, use := range uses {
		order.WriteString(use.Name)
	}
	return order.String()
}

// sameNumbers compares the typed numbers by value. One language may mark a number that the other need not, such as a day.
func (c comparison) sameNumbers(original, section Unit) bool {
	added := unmatchedUses(section.typed, slices.Concat(original.typed, original.unmarked))
	lacking := unmatchedUses(original.typed, slices.Concat(section.typed, section.unmarked))
	tag := func(use article.Use) string { return "{{typed " + use.Typed + "}}" }
	placed := func(use article.Use) string { return fmt.Sprintf("the %s of %s", tag(use), use.Pos) }
	valued := func(use article.Use) string { return fmt.Sprintf("%s, the %s", tag(use), use.Name) }
	switch {
	case len(added)+len(lacking) == 0:
		return true
	case len(lacking) == 0:
		c.diags.Warnf(added[0].Pos, "section %q has %s, which its source, %s, lacks; remove it, or write it in words",
			section.Name, listUses(added, tag), original.Pos)
	case len(added) == 0:
		c.diags.Warnf(section.Pos, "section %q lacks %s; add it", section.Name, listUses(lacking, placed))
	default:
		c.diags.Warnf(added[0].Pos, "section %q lacks %s, and has %s in this language; correct whichever is wrong",
			section.Name, listUses(lacking, placed), listUses(added, valued))
	}
	return false
}

// sameUses counts each use, so that a figure swapped for another of the same section is caught too.
func (c comparison) sameUses(original, section Unit) bool {
	added, lacking := unmatchedUses(section.Uses, original.Uses), unmatchedUses(original.Uses, section.Uses)
	if len(added)+len(lacking) == 0 {
		return true
	}
	// A name that means nothing explains the difference, and must not be copied.
	isExplained := false
	for _, use := range slices.Concat(added, lacking) {
		if err := c.scope.unknown(use); err != nil {
			c.diags.Fail(use.Pos, err)
			isExplained = true
		}
	}
	switch {
	case isExplained:
	case len(lacking) == 0:
		c.diags.Fail(added[0].Pos, fmt.Errorf("section %q has %s more than its source, %s; remove or correct it",
			section.Name, listUses(added, func(use article.Use) string { return "one " + use.Name }), original.Pos))
	case len(added) == 0:
		c.diags.Fail(section.Pos, fmt.Errorf("section %q lacks %s; add it", section.Name, listUses(lacking, withPlace)))
	default:
		c.diags.Fail(added[0].Pos, fmt.Errorf("section %q lacks %s, and has %s instead; correct whichever is wrong",
			section.Name, listUses(lacking, withPlace), listUses(added, func(use article.Use) string { return use.Name })))
	}
	return false
}

func withPlace(use article.Use) string { return fmt.Sprintf("the %s of %s", use.Name, use.Pos) }

func listUses(uses []article.Use, word func(article.Use) string) string {
	words := make([]string, len(uses))
	for i, use := range uses {
		words[i] = word(use)
	}
	return strings.Join(words, " and ")
}

// unmatchedUses returns the uses that have no partner among the others.
func unmatchedUses(uses, others []article.Use) []article.Use {
	partners := map[string]int{}
	for _, use := range others {
		partners[use.Name]++
	}
	var alone []article.Use
	for _, use := range uses {
		if partners[use.Name]--; partners[use.Name] < 0 {
			alone = append(alone, use)
		}
	}
	return alone
}

// unknown is the error for a use of a figure, claim, chart, list or group that does not exist.
func (s Scope) unknown(use article.Use) error {
	if use.Group != "" {
		if _, err := s.Figures.Group(use.Group); err != nil && !errors.Is(err, figure.ErrBrokenData) {
			return err
		}
	}
	switch {
	case use.Chart != "":
		return chart.CheckID(use.Chart)
	case use.List != "":
		return checkList(use.List)
	case use.Claim != "":
		_, err := s.Claims.Lookup(use.Claim)
		return err
	case use.Figure != "":
		if _, err := s.Figures.Lookup(use.Figure); errors.As(err, &diag.UnknownError{}) {
			return err
		}
	}
	return nil
}
