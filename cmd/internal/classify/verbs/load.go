package verbs

import (
	_ "embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/textfile"
	"toolcount/cmd/internal/tomlfile"
)

//go:embed verbs.toml
var builtinText string

// lists are the keys of verbs.toml.
var lists = map[string]role{
	"read":         plainRead,
	"write":        plainWrite,
	"delete":       plainDelete,
	"read_or_noun": readOrNoun,
	"maybe_read":   maybeRead,
	"maybe_write":  maybeWrite,
	"maybe_delete": maybeDelete,
	"either":       either,
	"light":        light,
	"answers":      answer,
	"databases":    database,
	"conjunctions": conjunction,
	"articles":     article,
	"stops":        stop,
	"purposes":     purpose,
	"lead_ins":     leadIn,
	"ignore":       ignored,
	"computes":     computes,
	"targets":      target,
	"makes":        makes,
	"texts":        madeText,
	"acts":         acts,
	"results":      result,
	"selectors":    selector,
	"transfers":    transfer,
	"saving":       saving,
	"effects":      effect,
	"negations":    negation,
	"conditions":   condition,
	"screens":      screen,
	"trusted":      trusted,
}

// Load extends the built-in words with the file at path in project, whose words win.
// The empty path means that the project has none. Whatever the diagnostics, the Rule is usable.
func Load(project fs.FS, path string, diags *diag.List) *Rule {
	roles := parse("verbs.toml", builtinText, diags)
	if path != "" {
		text, _ := textfile.Read(project, path, diags)
		for base, own := range parse(path, text, diags) {
			// A word that the project moves loses the review's signs, so that no review undoes the move.
			if builtin := roles[base]; own&^sign == 0 || own&^sign == builtin&^sign {
				own |= builtin
			}
			roles[base] = own | roles[base]&trusted
		}
	}
	return &Rule{forms: inflect(roles)}
}

// parse returns the role of each word of one file.
func parse(path, text string, diags *diag.List) map[string]role {
	roles := map[string]role{}
	table, ok := tomlfile.Parse(path, text, diags)
	if !ok {
		return roles
	}
	keys := slices.Sorted(maps.Keys(lists))
	table.Expect(keys...)
	slices.SortStableFunc(keys, func(a, b string) int { return table.Pos(a).Line - table.Pos(b).Line })

	lines := strings.Split(text, "\n")
	firstKey := map[string]string{}
	for _, key := range keys {
		pos := table.Pos(key)
		for _, spelled := range table.Strings(key) {
			base := strings.ToLower(spelled)
			switch earlier := roles[base] &^ sign; {
			case !isSingleWord(base):
				pos = findQuoted(lines, pos, spelled)
				diags.Errorf(pos, `%q is not a single word; write letters only, as in "archive" or "lookup"`, diag.Excerpt(spelled))
			case lists[key]&sign != 0:
				roles[base] |= lists[key]
			case earlier == 0:
				roles[base], firstKey[base] = roles[base]|lists[key], key
			case earlier|lists[key] == plainChange: // a delete is a write, so these two agree
				roles[base] = roles[base]&sign | plainDelete
			case earlier != lists[key]:
				pos = findQuoted(lines, pos, spelled)
				diags.Errorf(pos, "%q is in both %q and %q; remove it from one", diag.Excerpt(spelled), firstKey[base], key)
			}
		}
	}
	return roles
}

func isSingleWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) })
}

// findQuoted moves down to the line of a word, since a list may run over many.
func findQuoted(lines []string, from diag.Pos, spelled string) diag.Pos {
	const longestList = 200 // lines; keeps a file full of errors from taking quadratic time
	for i := from.Line - 1; i < min(len(lines), from.Line+longestList); i++ {
		if strings.Contains(lines[i], `"`+spelled+`"`) || strings.Contains(lines[i], "'"+spelled+"'") {
			return diag.Pos{Path: from.Path, Line: i + 1}
		}
	}
	return from
}
