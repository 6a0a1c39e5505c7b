package claim

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// A vocabulary returns a quoted value as the data spells it, or an error if no server can have it.
type vocabulary func(quoted string) (string, error)

// text and list have the vocabulary of the figure that they come from, if that has one.
type (
	text struct {
		value      string
		vocabulary vocabulary
	}
	list struct {
		items      []any
		vocabulary vocabulary
	}
)

func kindOf(value any) string {
	switch value.(type) {
	case *big.Rat:
		return "a number"
	case text:
		return "a text"
	case list:
		return "a list"
	}
	return "true or false"
}

// among returns the text as it is compared with a figure that has the vocabulary.
func (t text) among(other vocabulary) string {
	if t.vocabulary != nil || other == nil {
		return t.value
	}
	return must(other(t.value))
}

// among returns the list's texts in the same way, sorted and each once.
func (l list) among(other vocabulary) []string {
	words := make([]string, len(l.items))
	for i, item := range l.items {
		words[i] = asText(item).among(other)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func asText(value any) text {
	word, isText := value.(text)
	if !isText {
		panic(failuref("this compares %s with a list of texts; put it in quotes", kindOf(value)))
	}
	return word
}

// at returns an item. A negative index counts from the end.
func (l list) at(i int) any {
	n := len(l.items)
	if i < -n || i >= n {
		panic(noResult("a list of %d has no item %d", n, i))
	}
	return l.items[(i+n)%n]
}

// numbers returns the items for a user that takes nothing else, such as "min".
func (l list) numbers(user string) []*big.Rat {
	numbers := make([]*big.Rat, len(l.items))
	for i, item := range l.items {
		x, isNumber := item.(*big.Rat)
		if !isNumber {
			panic(failuref("%s needs numbers, and has %s", user, kindOf(item)))
		}
		numbers[i] = x
	}
	return numbers
}

// keywords has the vocabularies that the program fixes, by the last part of a figure's name.
var keywords = map[string]vocabulary{
	"method":   oneOf("method", inventory.ByAnnotations, inventory.ByGroups, inventory.ByVerbs),
	"access":   oneOf("access", inventory.Read, inventory.Write),
	"deletes":  deletions,
	"deletion": deletions,
	"basis": oneOf("basis", classify.Editor, classify.DeclaredHint, classify.DefaultHint, classify.Group,
		classify.Name, classify.Description, classify.Unsure),
	"source_kinds": oneOf("kind of source", inventory.VendorSource, inventory.Transcription, inventory.Capture,
		inventory.ThirdParty, inventory.OriginalCount, inventory.OwnImport),
}

var deletions = oneOf("kind of delete", inventory.Permanent, inventory.Trash, inventory.Unspecified,
	inventory.NoDeletion)

func oneOf[S ~string](what string, choices ...S) vocabulary {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	return func(quoted string) (string, error) {
		word := strings.ToLower(strings.TrimSpace(quoted))
		if !slices.Contains(words, word) {
			return "", fmt.Errorf("unknown %s %q; %s", what, diag.Excerpt(quoted), diag.SuggestAmong(word, words))
		}
		return word, nil
	}
}

func dates(quoted string) (string, error) {
	if _, err := time.Parse(time.DateOnly, quoted); err != nil {
		return "", fmt.Errorf(`%q is not a date; write it like "2026-10-28"`, diag.Excerpt(quoted))
	}
	return quoted, nil
}

var errForProse = errors.New("is for the prose; test a count or .ids")

// reader returns the values of figures, and records them to explain a result.
type reader struct {
	figures *figure.Set
	// server is the id of the one whose figures need no prefix, if any.
	server string
	known  map[string]any
	// names are the figures that were read, and notes say what was found.
	names, notes []string
	// servers are texts that may be ids: those quoted, and those that the figures hold.
	servers []string
	// usesInferred and usesQuoted are set once a figure has that mark.
	usesInferred, usesQuoted bool
	// unknown is the last figure whose value the data does not tell.
	unknown string
	// gone are the quoted ids that no server has.
	gone []string
}

func (r *reader) lookup(name string) (figure.Figure, error) {
	if r.server != "" {
		return r.figures.LookupOn(r.server, name)
	}
	return r.figures.Lookup(name)
}

func (r *reader) read(name string) (any, error) {
	if value := r.known[name]; value != nil {
		return value, nil
	}
	found, err := r.lookup(name)
	if err != nil {
		r.unknown = name
		return nil, err
	}
	value := r.valueOf(name, found)
	if value == nil {
		return nil, fmt.Errorf("%q %w", name, errForProse)
	}
	r.known[name] = value
	r.names = append(r.names, name)
	r.note(name + " is " + diag.Excerpt(found.String()))
	r.usesInferred = r.usesInferred || found.Inferred
	r.usesQuoted = r.usesQuoted || found.Quoted
	return value, nil
}

// valueOf returns nil for a figure that only the prose can use.
func (r *reader) valueOf(name string, found figure.Figure) any {
	kind := strings.ToLower(name[strings.LastIndex(name, ".")+1:])
	switch v := found.Value.(type) {
	case bool:
		return v
	case int:
		return number(v)
	case tally.Percent:
		return percent(v)
	case figure.Numbers:
		return listOf(v, nil, func(n int) any { return number(n) })
	case string:
		return text{value: v}
	case civil.Date:
		return text{v.String(), dates}
	case figure.Category:
		return text{string(v), r.figures.Category}
	case figure.Word:
		return text{string(v), keywords[kind]}
	case figure.IDs:
		words := keywords[kind]
		switch kind {
		case "ids":
			words = r.id
			r.servers = append(r.servers, v...)
		case "categories":
			words = r.figures.Category
		}
		return listOf(v, words, func(word string) any { return text{word, words} })
	case figure.Names:
		if kind == "names" && (len(v) == 0 || v[0].IsTool) {
			return listOf(v, nil, func(tool figure.Name) any { return text{value: tool.Text} })
		}
	}
	return nil
}

func listOf[T any](items []T, words vocabulary, convert func(T) any) list {
	converted := list{vocabulary: words}
	for _, item := range items {
		converted.items = append(converted.items, convert(item))
	}
	return converted
}

// id is the vocabulary of servers. It lets through an id that is like no other, since that server may have gone.
func (r *reader) id(quoted string) (string, error) {
	id := strings.ToLower(strings.TrimSpace(quoted))
	if r.figures.HasServer(id) || slices.Contains(r.gone, id) {
		return id, nil
	}
	if !r.figures.Complete() {
		return "", figure.ErrBrokenData
	}
	if suggestion := diag.Suggest(id, r.figures.ServerIDs(), ""); suggestion != "" {
		return "", unknownID(id, suggestion)
	}
	r.gone = append(r.gone, id)
	return id, nil
}

// checkGone returns an error if the expression has quoted the id of no server. Only a claim that fails may do so.
func (r *reader) checkGone() error {
	if len(r.gone) == 0 {
		return nil
	}
	return unknownID(r.gone[0], "use the name of a file in data/servers.")
}

func unknownID(id, fix string) error {
	return fmt.Errorf("no server has the id %q; %s If it may be gone, test has(%[1]s.tools) first", diag.Excerpt(id), fix)
}

// has reports whether the data has a value for a figure. A name that no data could have is an error.
func (r *reader) has(name string) (bool, error) {
	_, err := r.lookup(name)
	if err == nil || errors.Is(err, figure.ErrBrokenData) {
		return err == nil, err
	}
	fullName := strings.TrimPrefix(r.server+"."+name, ".")
	if errors.Is(err, figure.ErrUnknownValue) || r.figures.NamesData(fullName) {
		return false, nil
	}
	return false, err
}

func (r *reader) note(note string) {
	if !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
}

// maxNamed is how many servers or figures a message names.
const maxNamed = 8

// summary returns the notes, and the shares of the first servers that they name.
func (r *reader) summary() string {
	var shares []string
	for _, id := range r.servers {
		if !r.figures.HasServer(id) || len(shares) == maxNamed {
			continue
		}
		name, _ := r.figures.Lookup(id + ".name")
		readShare, _ := r.figures.Lookup(id + ".read_share")
		if text := fmt.Sprintf("%s has %s", name, readShare); !slices.Contains(shares, text) {
			shares = append(shares, text)
		}
	}
	summary := strings.Join(r.notes, ", ")
	if len(shares) > 0 {
		summary += " (" + strings.Join(shares, ", ") + ")"
	}
	return summary
}
