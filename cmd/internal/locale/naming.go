package locale

import "strings"

// These begin the keys of the optional labels that put a project's own names into words. None is built in.
const (
	CategoryPrefix = "category."
	FormulaPrefix  = "formula."
	FactPrefix     = "fact."
)

// IsNamingKey reports whether the key is that of a category's, a formula's or a fact's label.
func IsNamingKey(key string) bool {
	return strings.HasPrefix(key, CategoryPrefix) || strings.HasPrefix(key, FormulaPrefix) || strings.HasPrefix(key, FactPrefix)
}

// IsNaming reports whether the label puts a category, a formula or a fact into words.
func (l *Label) IsNaming() bool { return IsNamingKey(l.Key) }
