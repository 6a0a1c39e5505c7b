package mcpclient

import (
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
	"toolcount/cmd/internal/spelling"
)

const hidden = "[hidden]"

// A short value, such as a header's "true" or "issues", also occurs in ordinary text.
// So a value is redacted only from a minimum length, which is greater for text that is published.
const (
	shortestInMessage     = 4
	shortestInDescription = 8
	// shortestKey is longer than ordinary words, so such a value is redacted anywhere, even in a name.
	shortestKey = 16
	// shortestSuspected applies to a value that is only guessed to be a secret, and to the start of a secret.
	shortestSuspected = 8
)

var (
	secretName = regexp.MustCompile(`(?i)token|secret|key|passw|credential|header|auth($|[^o]|oriz)`)
	// snakeWords matches what a setting may share with a tool's name, as in TOOLS=list_pull_requests.
	snakeWords = regexp.MustCompile(`^\pL{1,15}([_.-]\pL{1,15})+$|^\p{Ll}{2,15}(\p{Lu}\p{Ll}{2,15})+$`)
	plainWord  = regexp.MustCompile(`^\pL{0,15}$`)
)

// secrets are the values that a server may echo, the longest first.
type secrets []string

// add records each value as a server might echo it: plain, without its scheme, URL-encoded and quoted.
func (s *secrets) add(values ...string) {
	for _, value := range values {
		quoted := strconv.Quote(value)
		withoutScheme := value[strings.LastIndexByte(value, ' ')+1:]
		*s = append(*s, strings.TrimPrefix(value, "Bearer "), withoutScheme, url.QueryEscape(withoutScheme), quoted[1:len(quoted)-1])
	}
	slices.SortFunc(*s, func(a, b string) int { return len(b) - len(a) })
}

func (s secrets) redact(text string, shortest int) string {
	for _, secret := range s {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, hidden)
		}
	}
	return text
}

// redactMessage also redacts the start of a secret, since a message may quote a text in part.
func (s secrets) redactMessage(message string) string {
	message = s.redact(message, shortestInMessage)
	for _, secret := range s {
		for n := len(secret); n >= shortestSuspected; n-- {
			message = strings.ReplaceAll(message, secret[:n], hidden)
		}
	}
	return message
}

func (s secrets) redactListing(found *listing) {
	for _, messages := range [][]string{found.Warnings, found.Notices} {
		for i, message := range messages {
			messages[i] = s.redactMessage(message)
		}
	}
	s = slices.DeleteFunc(slices.Clone(s), func(secret string) bool {
		return plainWord.MatchString(secret) || snakeWords.MatchString(secret) &&
			slices.ContainsFunc(found.Tools, func(tool inventory.Tool) bool { return strings.Contains(tool.Name, secret) })
	})
	found.ServerVersion = s.redact(found.ServerVersion, shortestInDescription)
	found.source.Title = s.redact(found.source.Title, shortestInDescription)
	for i := range found.Tools {
		tool := &found.Tools[i]
		tool.Name, tool.Description = s.redact(tool.Name, shortestKey), s.redact(tool.Description, shortestInDescription)
		tool.Title = s.redact(tool.Title, shortestInDescription)
		hide := func(text string) string { return s.redact(text, shortestInDescription) }
		tool.Schema, tool.Output = definition.Redact(tool.Schema, hide), definition.Redact(tool.Output, hide)
	}
}

var (
	passwordInAddress = regexp.MustCompile(`://[^/:@]*:([^/@]+)@`)
	// namedValue matches the start of name=value and "Name: value", wherever it stands in a text.
	namedValue = regexp.MustCompile(`([\w-]+)"?(=|: ?)`)
)

// secrets are guessed: from the names of variables, flags, headers and parameters, and in addresses.
func (c Command) secrets() secrets {
	var found secrets
	for _, setting := range slices.Concat(os.Environ(), c[1:]) {
		for _, match := range namedValue.FindAllStringSubmatchIndex(setting, -1) {
			name, rest := setting[match[2]:match[3]], strings.TrimLeft(setting[match[1]:], `"`)
			if value := rest[:strings.IndexAny(rest+"&", `&"`)]; secretName.MatchString(name) && len(value) >= shortestSuspected {
				found.add(rest, value)
			}
		}
		if match := passwordInAddress.FindStringSubmatch(setting); match != nil {
			found.add(match[1])
		}
	}
	for _, argument := range c[1:] {
		if address, err := url.Parse(argument); err == nil && spelling.IsWebAddress(argument) {
			found.add(Endpoint{URL: address}.secrets()...)
		}
	}
	for i, argument := range c[1:] {
		if flag := c[i]; strings.HasPrefix(flag, "-") && !strings.Contains(flag, "=") && secretName.MatchString(flag) {
			found.add(argument)
		}
	}
	return found
}
