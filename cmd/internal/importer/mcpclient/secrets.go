package mcpclient

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const hidden = "[hidden]"

// A short value, such as a header's "true" or "issues", also stands in honest
// text. The more harm it does to garble a text, the longer a value must be to be hidden in it.
const (
	shortestInMessage     = 4
	shortestInDescription = 8
	// shortestKey is longer than words are, so such a value is hidden anywhere, even in a name.
	shortestKey = 16
	// shortestGuess holds for what only might be a secret, or the start of one.
	shortestGuess = 8
)

var (
	secretName = regexp.MustCompile(`(?i)token|secret|key|passw|credential|header|auth($|[^o]|oriz)`)
	plainWord  = regexp.MustCompile(`^\pL{0,15}$`)
)

// secrets are the values that a server may echo, the longest first.
type secrets []string

// add takes each value in the spellings in which it may come back.
func (s *secrets) add(values ...string) {
	for _, value := range values {
		quoted := strconv.Quote(value)
		withoutScheme := value[strings.LastIndexByte(value, ' ')+1:]
		*s = append(*s, strings.TrimPrefix(value, "Bearer "), withoutScheme, url.QueryEscape(withoutScheme), quoted[1:len(quoted)-1])
	}
	slices.SortFunc(*s, func(a, b string) int { return len(b) - len(a) })
}

func (s secrets) hide(text string, shortest int) string {
	for _, secret := range s {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, hidden)
		}
	}
	return text
}

// hideInMessage also hides the start of a secret, since a message may quote a text in part.
func (s secrets) hideInMessage(message string) string {
	message = s.hide(message, shortestInMessage)
	for _, secret := range s {
		for n := len(secret); n >= shortestGuess; n-- {
			message = strings.ReplaceAll(message, secret[:n], hidden)
		}
	}
	return message
}

func (s secrets) hideInListing(found *listing) {
	s = slices.DeleteFunc(slices.Clone(s), plainWord.MatchString)
	found.source.Title = s.hide(found.source.Title, shortestInDescription)
	for i := range found.Tools {
		tool := &found.Tools[i]
		tool.Name, tool.Description = s.hide(tool.Name, shortestKey), s.hide(tool.Description, shortestInDescription)
	}
}
