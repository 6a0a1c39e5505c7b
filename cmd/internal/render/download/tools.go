package download

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// record is one tool. An unlisted tool has one too, so that the records add up to the report's totals.
type record struct {
	list
	// day is the list's, as text.
	day string
	// tool has only an access and a basis, unless it is named.
	tool  *classify.Tool
	named bool
}

// enums are the values of the columns that have few.
var enums = map[string][]string{
	"method":         {"annotations", "groups", "verbs"},
	"access":         {"read", "write"},
	"access_by_name": {"read", "write"},
	"basis":          {"editor", "hint", "default", "group", "name", "description", "unsure", "unlisted"},
	"deletes":        {"permanent", "trash", "unspecified"},
}

const (
	hintMeaning = "As the server declares it. " +
		"Empty for a named tool: not declared if the method is annotations, and otherwise not recorded. " + unlistedHints
	effectiveMeaning = "by its hint or, where none is declared, by the specification's default. Empty: unknown. " +
		unlistedHints
	allowedMeaning = "Whether the tool is on the server's allow-list, which goes by its newest list. " +
		"False for an unlisted tool, and for one that the newest list lacks."
	unlistedHints = "Always empty for an unlisted tool, whatever the server declares: " +
		"unlisted-tools.csv has the known counts."
)

// columns are those of tools.csv, and the keys of tools.json.
var columns = table[*record]{
	{"server", "string", "The server's id.", func(r *record) string { return r.server.ID }},
	{"server_name", "string", "The server's name.", func(r *record) string { return r.server.Name }},
	{"counted", "boolean", "Whether the server is part of the headline totals.",
		func(r *record) string { return strconv.FormatBool(r.Counted) }},
	{"inferred", "boolean", "Whether the server's list is inferred, and its date approximate.",
		func(r *record) string { return strconv.FormatBool(r.Inferred) }},
	{"checked", "date", "The day that the list describes.", func(r *record) string { return r.day }},
	{"method", "string", "How the server's tools are classified.", func(r *record) string { return string(r.Method) }},
	{"unlisted", "boolean", "Whether the row stands for a tool that is counted, but whose name is not known.",
		func(r *record) string { return strconv.FormatBool(!r.named) }},
	{"name", "string", "The tool's name.", func(r *record) string { return r.tool.Name }},
	{"access", "string", "The tool's access: whether it only reads, or writes.",
		func(r *record) string { return string(r.tool.Access) }},
	{"basis", "string", "What decided the access.", func(r *record) string { return string(r.tool.Basis) }},
	{"evidence", "string", "The deciding word or group, or the editor's reason.", evidence},
	{"disputed", "boolean", "Whether a second method disagrees.",
		func(r *record) string { return ifKnown(r.named, r.tool.Disputed()) }},
	{"group", "string", "The vendor's group.", func(r *record) string { return r.tool.Group }},
	{"deletes", "string", "How the tool deletes, if it is known to. " +
		"Unspecified: no way back is stated or, where deletes_checked is false, nobody has looked.",
		func(r *record) string { return string(r.tool.Deletes) }},
	{"readOnlyHint", "boolean", hintMeaning, func(r *record) string { return declared(r.tool.Hints.ReadOnly) }},
	{"destructiveHint", "boolean", hintMeaning, func(r *record) string { return declared(r.tool.Hints.Destructive) }},
	{"idempotentHint", "boolean", hintMeaning, func(r *record) string { return declared(r.tool.Hints.Idempotent) }},
	{"openWorldHint", "boolean", hintMeaning, func(r *record) string { return declared(r.tool.Hints.OpenWorld) }},
	{"description", "string", "What the tool does.", func(r *record) string { return r.tool.Description }},
	{"description_by", "string", "Whose words the description is: vendor, editor or model.", descriptionBy},
	{"destructive", "boolean", "Whether the tool is a write that is destructive, " + effectiveMeaning,
		func(r *record) string { return ifKnown(r.named && r.tool.DestructiveKnown(), r.tool.Destructive()) }},
	{"idempotent", "boolean", "Whether the tool is a write that is idempotent, " + effectiveMeaning,
		func(r *record) string { return ifKnown(r.named && r.tool.IdempotentKnown(), r.tool.Idempotent()) }},
	{"open_world", "boolean", "Whether the tool is open-world, " + effectiveMeaning,
		func(r *record) string { return ifKnown(r.named && r.tool.OpenWorldKnown(), r.tool.OpenWorld()) }},
	{"access_by_name", "string", "The access that the name rule alone would give.", accessByName},
	{"disputed_by", "string", "The methods that disagree, with spaces between them: name, hint or group.", dissenters},
	{"allowed", "boolean", allowedMeaning, func(r *record) string { return strconv.FormatBool(r.tool.Allowed) }},
	{"deletes_checked", "boolean",
		"For a tool that deletes: whether an editor has checked how. If false, only its name says that it deletes.",
		func(r *record) string { return ifKnown(r.tool.Deletes != "", !r.tool.DeletesUnchecked) }},
	{"withheld", "boolean", "Whether an editor keeps the tool off the allow-list, with allow = false.",
		func(r *record) string { return strconv.FormatBool(r.tool.Withheld) }},
	{"categories", "string", "The categories that the editors give the server, with spaces between them.",
		func(r *record) string { return strings.Join(r.server.Categories, " ") }},
	{"incomplete", "boolean", "Whether the list is known to lack tools.",
		func(r *record) string { return strconv.FormatBool(r.Incomplete) }},
	{"tags", "string", "The tags that the editors give the tool, with spaces between them.",
		func(r *record) string { return strings.Join(r.tool.Tags.Names(), " ") }},
}

// ifKnown returns an empty cell for a value that is not known.
func ifKnown(known, value bool) string {
	if !known {
		return ""
	}
	return strconv.FormatBool(value)
}

func declared(hint classify.Hint) string {
	return ifKnown(hint.Origin == classify.Declared, hint.Value)
}

func evidence(r *record) string {
	if r.tool.Basis == classify.Editor {
		return r.tool.Reason
	}
	return r.tool.Word
}

func descriptionBy(r *record) string {
	if r.tool.Description == "" {
		return ""
	}
	return string(r.Descriptions)
}

func accessByName(r *record) string {
	switch {
	case !r.named:
		return ""
	case r.tool.ReadsByName:
		return string(inventory.Read)
	}
	return string(inventory.Write)
}

func dissenters(r *record) string {
	var methods []string
	if r.tool.Dissent.Name {
		methods = append(methods, "name")
	}
	if r.tool.Dissent.Hint {
		methods = append(methods, "hint")
	}
	if r.tool.Dissent.Group {
		methods = append(methods, "group")
	}
	return strings.Join(methods, " ")
}

func unlistedTool(access inventory.Access) *classify.Tool {
	return &classify.Tool{Tool: &inventory.Tool{}, Verdict: classify.Verdict{Access: access, Basis: classify.Unlisted}}
}

// records yields each tool in turn, in a record that is valid until the next.
func records(lists []list) iter.Seq[*record] {
	unlistedRead, unlistedWrite := unlistedTool(inventory.Read), unlistedTool(inventory.Write)
	return func(yield func(*record) bool) {
		for _, l := range lists {
			r := &record{list: l, day: l.Checked.String()}
			for i := range l.Count.Tools {
				r.named = i < len(l.Tools)
				switch {
				case r.named:
					r.tool = &l.Tools[i]
				case i < len(l.Tools)+l.Unlisted.Read:
					r.tool = unlistedRead
				default:
					r.tool = unlistedWrite
				}
				if !yield(r) {
					return
				}
			}
		}
	}
}

// rareFlags are always known and seldom true, so tools.json has them only where they are.
var rareFlags = []string{"inferred", "unlisted", "withheld", "incomplete"}

// ToolsJSON is the text of tools.json: an array with one tool a line, without its empty cells.
func ToolsJSON(report *tally.Report) ([]byte, error) {
	const typicalRecord = 380
	out := append(make([]byte, 0, typicalRecord*report.All.Count.Tools), '[')
	// Most cells are the same as the one above them, and so are not encoded again.
	cells, members := make([]string, len(columns)), make([][]byte, len(columns))
	opening := "\n{"
	for r := range records(currentLists(report)) {
		separator := opening
		for i, c := range columns {
			if cell := c.cell(r); cell != cells[i] {
				member, err := appendMember(members[i][:0], c, cell)
				if err != nil {
					return nil, err
				}
				cells[i], members[i] = cell, member
			}
			if len(members[i]) > 0 {
				out = append(out, separator...)
				out = append(out, members[i]...)
				separator = ","
			}
		}
		out = append(out, '}')
		opening = ",\n{"
	}
	return append(out, "\n]\n"...), nil
}

// appendMember adds a cell as "key":value, unless tools.json leaves it out.
func appendMember(out []byte, c column[*record], cell string) ([]byte, error) {
	if cell == "" || cell == "false" && slices.Contains(rareFlags, c.name) {
		return out, nil
	}
	out = append(out, `"`+c.name+`":`...)
	if c.kind == "boolean" {
		return append(out, cell...), nil
	}
	var value any = cell
	if c.name == "categories" || c.name == "tags" {
		value = strings.Fields(cell)
	}
	text, err := json.Marshal(value)
	return append(out, text...), err
}

// ToolsCSV is the text of tools.csv.
func ToolsCSV(report *tally.Report) ([]byte, error) {
	const typicalRow = 200
	return appendCSV(make([]byte, 0, typicalRow*report.All.Count.Tools), columns.lines(records(currentLists(report))))
}

// list is a server's list of one day.
type list struct {
	server *tally.Server
	*tally.List
}

func (l list) isCurrent() bool { return l.List == l.server.List }

// lists returns every list, by server and then by day.
func lists(report *tally.Report) []list {
	var all []list
	for _, server := range byID(report) {
		for _, l := range server.Lists {
			all = append(all, list{server, l})
		}
	}
	return all
}

func currentLists(report *tally.Report) []list {
	return slices.DeleteFunc(lists(report), func(l list) bool { return !l.isCurrent() })
}

// historyColumns lack "counted", since no snapshot is part of the headline.
var historyColumns = slices.DeleteFunc(slices.Clone(columns), func(c column[*record]) bool {
	return c.name == "counted"
})

// HistoryCSV is the text of tools-history.csv: the tools of every list that is not in tools.csv.
func HistoryCSV(report *tally.Report) ([]byte, error) {
	lines := historyColumns.lines(records(slices.DeleteFunc(lists(report), list.isCurrent)))
	// This is by far the largest file, and a buffer that grew by doubling would take three times its size.
	size := 0
	for cells := range lines {
		for _, cell := range cells {
			size += len(cell) + len(",")
		}
	}
	const quoting = 20 // a twentieth more
	return appendCSV(make([]byte, 0, size+size/quoting), lines)
}
