package inventory

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

// MaxTools is the limit of one server, listed and unlisted tools together.
const MaxTools = tomlfile.MaxEntries

// figurePart is what can stand between two dots of a figure's name.
var figurePart = regexp.MustCompile(`^[a-z0-9_-]+$`)

// Parse reads the text of one inventory. It returns nil if there is an error in it.
func Parse(id, path, text string, diags *diag.List) *List {
	var own diag.List
	defer func() { diags.Add(own.Sorted()...) }()
	root, ok := tomlfile.Parse(path, text, &own)
	if !ok {
		return nil
	}
	root.Expect("name", "config_name", "method", "checked", "turn", "verified", "counted", "inferred", "incomplete",
		"deletes", "descriptions", "categories", "definitions", "checksum",
		"groups", "facts", "unlisted", "sources", "tools")
	list := parseKeys(root)
	list.checkedPos, list.categoriesPos = root.Pos("checked"), root.Pos("categories")
	list.ID, list.Path = id, path
	list.DefinitionsID, list.definitionsPos = root.String("definitions"), root.Pos("definitions")
	if list.DefinitionsID != "" && !figurePart.MatchString(list.DefinitionsID) {
		root.Errorf("definitions",
			`"definitions" must be the id that import wrote in %s; copy it from there, or remove this line`,
			DefinitionsPath(path))
	}
	list.Tools = parseTools(root, list)
	if err := list.verify(root.String("checksum")); err != nil {
		root.Errorf("checksum", "%v", err)
	}

	switch total := list.Size(); {
	case total > MaxTools:
		own.Limitf(root.Pos("unlisted"), "%d tools are past the limit of 20,000 a server; check the counts", total)
	case total == 0 && !own.Failed():
		root.Errorf("tools", "this server has no tools; add a [[tools]] table, or counts under [unlisted]")
	}
	if own.Failed() {
		return nil
	}
	return list
}

// parseKeys reads all that a file says besides its tools.
func parseKeys(root *tomlfile.Table) *List {
	root.Require("name", `"Acme"`)
	root.Require("method", `"annotations"`)
	root.Require("checked", "2026-10-28")
	counted, countedGiven := root.Bool("counted")
	inferred, _ := root.Bool("inferred")
	list := &List{
		Name:         root.String("name"),
		ConfigName:   root.String("config_name"),
		Method:       tomlfile.Choice(root, "method", ByAnnotations, ByGroups, ByVerbs),
		Checked:      root.PastDate("checked"),
		turn:         parseTurn(root),
		Verified:     root.PastDate("verified"),
		Counted:      counted || !countedGiven,
		Inferred:     inferred,
		Deletion:     parseDeletes(root),
		Descriptions: tomlfile.Choice(root, "descriptions", Vendor, Editor, Model),
		Groups:       parseGroups(root.Table("groups")),
		Facts:        ParseFacts(root.Table("facts")),
		Unlisted:     parseUnlisted(root.Table("unlisted")),
		Sources:      parseSources(root.Tables("sources")),
	}
	list.Categories, list.CategoryTexts = parseCategories(root)
	incomplete, given := root.Bool("incomplete")
	list.Incomplete = incomplete || !given && oldNoteSaysIncomplete(list.Sources)
	if !list.Verified.IsZero() && list.Verified.Compare(list.Checked) < 0 {
		root.Errorf("verified", `"verified" is %s, which is before "checked", %s; `+
			`remove it, or give the last day on which this list was seen unchanged`,
			list.Verified, list.Checked)
	}
	if list.Method == ByGroups && len(list.Groups) == 0 {
		root.Errorf("method",
			`the method "groups" needs the vendor's groups; add [groups] with lines such as read_acme = "read"`)
	}
	return list
}

func parseDeletes(table *tomlfile.Table) Deletes {
	return tomlfile.Choice(table, "deletes", Permanent, Trash, Unspecified, NoDeletion)
}

func parseGroups(table *tomlfile.Table) []Group {
	var groups []Group
	for _, name := range table.Names() {
		table.Require(name, `"read"`)
		groups = append(groups, Group{
			Name:   strings.TrimSpace(table.Spelling(name)),
			Access: tomlfile.Choice(table, name, Read, Write),
		})
	}
	return groups
}

// ParseFacts reads a table of numbers that are quoted from a source.
func ParseFacts(table *tomlfile.Table) map[string]int {
	facts := map[string]int{}
	for _, name := range table.Names() {
		if !figurePart.MatchString(name) {
			table.Errorf(name, "the prose could not quote the fact %q; use letters, digits and underscores", diag.Excerpt(name))
		}
		facts[name], _ = table.Int(name)
	}
	return facts
}

func parseUnlisted(table *tomlfile.Table) Unlisted {
	table.Expect("read", "write", "destructive", "idempotent", "open_world")
	count := func(key string) Amount {
		n, given := table.Int(key)
		if n < 0 {
			table.Errorf(key, "%q is %d, but a count cannot be negative; write 0 or more", key, n)
		}
		return Amount{N: max(n, 0), Known: given}
	}
	among := func(key string, most int, kind string) Amount {
		amount := count(key)
		if amount.N > most {
			table.Errorf(key, "%q is %d, but there are only %d unlisted %s; correct one of the counts",
				key, amount.N, most, kind)
		}
		// Where there are no such tools, none of them has the hint.
		amount.Known = amount.Known || most == 0
		return amount
	}
	unlisted := Unlisted{Read: count("read").N, Write: count("write").N}
	unlisted.Destructive = among("destructive", unlisted.Write, "writes")
	unlisted.Idempotent = among("idempotent", unlisted.Write, "writes")
	unlisted.OpenWorld = among("open_world", unlisted.Tools(), "tools")
	return unlisted
}

func parseSources(tables []*tomlfile.Table) []Source {
	var sources []Source
	firstLine := map[string]int{}
	for _, table := range tables {
		table.Expect("id", "title", "kind", "url", "date", "note", "live", "version")
		table.Require("title", `"Acme's tool reference"`)
		source := Source{
			ID:      strings.ToLower(table.String("id")),
			Title:   table.String("title"),
			Kind:    tomlfile.Choice(table, "kind", SourceKinds...),
			URL:     table.URL("url"),
			Date:    table.PastDate("date"),
			Note:    table.String("note"),
			Version: table.String("version"),
		}
		live, given := table.Bool("live")
		source.Live = live || !given && oldNoteSaysLive(source)
		switch first, taken := firstLine[source.ID]; {
		case source.ID == "":
		case taken:
			table.Errorf("id", "the source id %q is given twice; the first is on line %d", source.ID, first)
		case !figurePart.MatchString(source.ID):
			table.Errorf("id", "the prose could not quote the source %q; use letters, digits and underscores",
				diag.Excerpt(source.ID))
		default:
			firstLine[source.ID] = table.Pos("id").Line
		}
		sources = append(sources, source)
	}
	return sources
}

var toolKeys = append([]string{
	"name", "description", "group", "deletes", "tags", "access", "allow", "reason",
}, HintKeys[:]...)

func parseTools(root *tomlfile.Table, list *List) []Tool {
	groups := groupNames{}
	for _, group := range list.Groups {
		groups[strings.ToLower(group.Name)] = group.Name
	}
	tables := root.Tables("tools")
	tools := make([]Tool, len(tables))
	firstLine := make(map[string]int, len(tables))
	for i, table := range tables {
		tool := parseTool(table)
		// A missing [groups] table has its own message, which is better than one for each tool.
		if list.Method != ByGroups || len(groups) > 0 {
			tool.Group = groups.of(table, &tool, list.Method)
		}
		if first, taken := firstLine[tool.Name]; taken && tool.Name != "" {
			table.Errorf("name", "tool %q is listed twice; the first is on line %d", diag.Excerpt(tool.Name), first)
		} else {
			firstLine[tool.Name] = tool.Line
		}
		tools[i] = tool
	}
	return tools
}

func parseTool(table *tomlfile.Table) Tool {
	table.Expect(toolKeys...)
	table.Require("name", `"get_task"`)
	flag := func(key string) Flag {
		switch value, given := table.Bool(key); {
		case !given:
			return Absent
		case value:
			return True
		}
		return False
	}
	tool := Tool{
		Name:        table.String("name"),
		Description: table.String("description"),
		Declared:    Hints[Flag]{flag(HintKeys[0]), flag(HintKeys[1]), flag(HintKeys[2]), flag(HintKeys[3])},
		Line:        table.Pos("name").Line,
	}
	tool.Decision = parseDecision(table, tool.Name)
	return tool
}

// groupNames maps a group's name in lower case to its spelling under [groups].
type groupNames map[string]string

func (g groupNames) of(table *tomlfile.Table, tool *Tool, method Method) string {
	typed := table.String("group")
	name, known := g[strings.ToLower(typed)]
	switch {
	case typed == "" && method == ByGroups && tool.Override == "":
		table.Errorf("name", `tool %q has no group; add group = "..." with one of the names under [groups]`,
			diag.Excerpt(tool.Name))
	case typed != "" && !known:
		table.Errorf("group", "unknown group %q; %s", diag.Excerpt(typed), g.suggest(typed))
	}
	return name
}

func (g groupNames) suggest(typed string) string {
	const fallback = "add it under [groups]"
	// Comparing each bad tool with each of thousands of groups would take minutes.
	if len(g) > 100 {
		return fallback
	}
	return diag.Suggest(typed, slices.Collect(maps.Values(g)), fallback)
}

// Release 94cb994 had no keys "incomplete" and "live", and said both only in a source's note.
// Where a key is absent, these sentences stand for it. No other code looks into a note.

func oldNoteSaysIncomplete(sources []Source) bool {
	return slices.ContainsFunc(sources, func(source Source) bool {
		return strings.Contains(source.Note, "Incomplete: the server has further")
	})
}

func oldNoteSaysLive(source Source) bool {
	return source.Kind == OwnImport && strings.HasPrefix(source.Note, "Listed over ")
}
