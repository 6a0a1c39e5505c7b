package mcpclient

import (
	"encoding/base64"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
)

const hidden = "[hidden]"

// A short value also occurs in ordinary text, so each kind is hidden only from a certain length.
const (
	// shortestValue is for any value of the environment or the arguments.
	shortestValue = 12
	// shortestPrivate is for what we are told is secret.
	shortestPrivate = 4
	// shortestToken is for a token that is a plain word, and for the start of a private value.
	shortestToken = 8
)

var (
	// ordinaryText matches a plain word, the name of a flag or a small number.
	ordinaryText = regexp.MustCompile(`^(\pL\p{Ll}{0,14}|\p{Lu}{1,15}|--?[a-z][a-z-]*|\d{1,5})$`)
	// words matches what a setting may share with a tool's name, as in TOOLSETS=pull_requests.
	words = regexp.MustCompile(`^\pL{1,15}\d?([_.-]\pL{1,15}\d?)+$|^\p{Ll}{2,15}(\p{Lu}\p{Ll}{2,15})+$`)
	// valuePart matches the parts of --key=value, of a list, of JSON or of a line for a shell.
	valuePart  = regexp.MustCompile(`[^\s"'=,;&]+`)
	labelled   = regexp.MustCompile(`^[\w.-]+[=:](.+)`)
	webAddress = regexp.MustCompile(`\w+://[^\s"']+`)
)

// secrets are what a server may repeat, and must not be shown.
type secrets struct {
	values, private, tokens []string
	// hosts are those of all addresses among the values.
	hosts []string
}

// newSecrets returns the secrets among the values and in the environment.
func newSecrets(values ...string) *secrets {
	s := &secrets{}
	for _, value := range slices.Concat(values, settingValues(os.Environ())) {
		parts := append(partsOf(value), value)
		for _, text := range webAddress.FindAllString(value, -1) {
			if address, err := url.Parse(text); err == nil {
				parts = append(parts, text)
				parts = append(parts, s.addAddress(address)...)
			}
		}
		s.values = append(s.values, spellings(shortestValue, slices.DeleteFunc(parts, ordinaryText.MatchString))...)
	}
	return s
}

// addAddress records an address's host and password, and returns its other parts.
func (s *secrets) addAddress(address *url.URL) []string {
	if host := address.Hostname(); host != "" {
		s.hosts = append(s.hosts, strings.ToLower(host))
	}
	password, _ := address.User.Password()
	s.addPrivate(password)
	parts := append(strings.Split(address.Path, "/"), address.Hostname(), address.User.Username())
	for values := range maps.Values(address.Query()) {
		parts = append(parts, values...)
	}
	return parts
}

// addPrivate records values that we are told are secret. In a list they stay only if they are ordinary text.
func (s *secrets) addPrivate(values ...string) {
	s.private = append(s.private, spellings(shortestPrivate, values)...)
}

// addTokens records credentials, which are hidden even if they look like a word.
func (s *secrets) addTokens(tokens ...string) {
	s.addPrivate(tokens...)
	s.tokens = append(s.tokens, spellings(shortestToken, tokens)...)
}

// spellings returns each value that is long enough as a server may repeat it: plain, URL-encoded and quoted.
func spellings(shortest int, values []string) (all []string) {
	for _, value := range values {
		if utf8.RuneCountInString(value) >= shortest {
			quoted := strconv.Quote(value)
			all = append(all, value, url.QueryEscape(value), quoted[1:len(quoted)-1])
		}
	}
	return all
}

func partsOf(value string) []string {
	parts := valuePart.FindAllString(value, -1)
	for _, part := range slices.Concat(parts, []string{value}) {
		if match := labelled.FindStringSubmatch(part); match != nil && !strings.HasPrefix(match[1], "//") {
			parts = append(parts, match[1])
		}
	}
	return parts
}

func settingValues(settings []string) (values []string) {
	for _, setting := range settings {
		_, value, _ := strings.Cut(setting, "=")
		values = append(values, value)
	}
	return values
}

func (c Command) secrets() *secrets { return newSecrets(c...) }

func (p Program) values() []string { return slices.Concat(p.Command[1:], settingValues(p.Env)) }

func (p Program) secrets() *secrets {
	s := newSecrets(slices.Concat(p.values(), p.Secrets, []string{p.Command[0], p.Dir})...)
	s.addPrivate(p.Secrets...)
	return s
}

func (e Endpoint) secrets() *secrets {
	headers := slices.Concat(slices.Collect(maps.Values(e.Header))...)
	s := newSecrets(slices.Concat(headers, e.Secrets, []string{e.URL.String()})...)
	s.addPrivate(e.Secrets...)
	for _, value := range headers {
		s.addPrivate(withoutScheme(value))
	}
	s.addTokens(withoutScheme(e.Header.Get("Authorization")))
	s.addTokens(e.Login.tokens()...)
	if user := e.URL.User; user != nil {
		password, _ := user.Password()
		s.addPrivate(user.Username())
		s.addTokens(base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password)))
	}
	return s
}

// withoutScheme returns the token of a header such as "Bearer TOKEN".
func withoutScheme(header string) string { return header[strings.LastIndexByte(header, ' ')+1:] }

// hider returns a function that hides the texts, the longest first.
func hider(texts ...[]string) func(string) string {
	all := slices.Concat(texts...)
	slices.SortFunc(all, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, text := range all {
		pairs = append(pairs, text, hidden)
	}
	return strings.NewReplacer(pairs...).Replace
}

// redactMessage also hides the start of a secret, since a message may quote a text in part.
func (s *secrets) redactMessage(message string) string {
	starts := slices.Concat(startsIn(message, s.values, shortestValue), startsIn(message, s.private, shortestToken))
	return hider(s.values, s.private, starts)(message)
}

// startsIn returns the starts of the secrets that a message holds. Many addresses start alike, so they have none.
func startsIn(message string, secrets []string, shortest int) (starts []string) {
	for _, secret := range secrets {
		for n := shortest; n < len(secret) && strings.Contains(message, secret[:n]); n++ {
			if utf8.RuneStart(secret[n]) && !strings.Contains(secret, "://") {
				starts = append(starts, secret[:n])
			}
		}
	}
	return starts
}

func (s *secrets) redactListing(found *listing) {
	namesTool := func(value string) bool {
		isWords := words.MatchString(value)
		return slices.ContainsFunc(found.Tools, func(tool inventory.Tool) bool {
			return tool.Name == value || isWords && strings.Contains(tool.Name, value)
		})
	}
	s.values = slices.DeleteFunc(s.values, namesTool)
	s.private = slices.DeleteFunc(s.private, namesTool)
	for _, messages := range [][]string{found.Warnings, found.Notices} {
		for i, message := range messages {
			messages[i] = s.redactMessage(message)
		}
	}
	found.Gap.Cause = s.redactMessage(found.Gap.Cause)

	hide := hider(s.values, s.tokens, slices.DeleteFunc(s.private, ordinaryText.MatchString))
	hideInName := hider(s.values, s.tokens)
	for i := range found.Tools {
		tool := &found.Tools[i]
		tool.Name = hideInName(tool.Name)
		tool.Title = hide(tool.Title)
		tool.SecondTitle = hide(tool.SecondTitle)
		tool.Description = hide(tool.Description)
		tool.Schema = definition.Redact(tool.Schema, hide)
		tool.Output = definition.Redact(tool.Output, hide)
	}
	// These make the source's title, which reads better without a part than with a mark in it.
	for _, text := range []*string{&found.serverName, &found.ServerVersion} {
		if hide(*text) != *text || s.namesAddress(*text) {
			*text = ""
		}
	}
}

func (s *secrets) namesAddress(text string) bool {
	text = strings.ToLower(text)
	isNamed := func(host string) bool { return strings.Contains(text, host) }
	return webAddress.MatchString(text) || slices.ContainsFunc(s.hosts, isNamed)
}
