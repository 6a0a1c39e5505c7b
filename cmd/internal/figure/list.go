package figure

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
)

// WithPrefix returns the figures whose names begin with the prefix, the headline's first. It works out only the scopes that can have any.
func (s *Set) WithPrefix(prefix string) iter.Seq2[string, Figure] {
	prefix = Canonical(prefix)
	return func(yield func(string, Figure) bool) {
		for _, scopeName := range s.order {
			start := scopeName + "."
			if !strings.HasPrefix(start, prefix) && !strings.HasPrefix(prefix, start) {
				continue
			}
			if strings.HasSuffix(scopeName, latestSuffix) && !strings.HasPrefix(prefix, scopeName) {
				continue // the same figures as those of one of the days
			}
			figures := s.scopes[scopeName]()
			for _, rest := range slices.Sorted(maps.Keys(figures)) {
				if name := start + rest; strings.HasPrefix(name, prefix) && !yield(name, figures[rest]) {
					return
				}
			}
		}
	}
}

// UnknownPrefix is the error for a prefix with which no figure begins.
func (s *Set) UnknownPrefix(prefix string) error {
	first, _, _ := strings.Cut(Canonical(prefix), ".")
	advice := fmt.Sprintf("try a shorter prefix, such as %q", first+".")
	if s.scopes[first] == nil {
		advice = diag.Suggest(first, s.order, `begin with a group or a server's id, such as "total."`)
	}
	return fmt.Errorf("no figure begins with %q; %s", diag.Excerpt(prefix), advice)
}
