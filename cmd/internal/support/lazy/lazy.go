// Package lazy keeps work that only some commands need out of the program's start.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first used.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
