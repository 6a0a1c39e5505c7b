package download

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// record is one tool. An unlisted tool has a record too, so that counting records yields the report's totals.
type record struct {
	Server          string   `json:"server"`
	ServerName      string   `json:"server_name"`
	Counted         bool     `json:"counted"`
	Inferred        bool     `json:"inferred"`
	Checked         string   `json:"checked"`
	Method          string   `json:"method"`
	Unlisted        bool     `json:"unlisted"`
	Name            string   `json:"name,omitempty"`
	Access          string   `json:"access"`
	Basis           string   `json:"basis"`
	Evidence        string   `json:"evidence,omitempty"`
	Disputed        *bool    `json:"disputed,omitempty"`
	Group           string   `json:"group,omitempty"`
	Deletes         string   `json:"deletes,omitempty"`
	ReadOnlyHint    *bool    `json:"readOnlyHint,omitempty"`
	DestructiveHint *bool    `json:"destructiveHint,omitempty"`
	IdempotentHint  *bool    `json:"idempotentHint,omitempty"`
	OpenWorldHint   *bool    `json:"openWorldHint,omitempty"`
	Description     string   `json:"description,omitempty"`
	DescriptionBy   string   `json:"description_by,omitempty"`
	Destructive     *bool    `json:"destructive,omitempty"`
	Idempotent      *bool    `json:"idempotent,omitempty"`
	OpenWorld       *bool    `json:"open_world,omitempty"`
	AccessByName    string   `json:"access_by_name,omitempty"`
	DisputedBy      string   `json:"disputed_by,omitempty"`
	Allowed         bool     `json:"allowed"`
	DeletesChecked  *bool    `json:"deletes_checked,omitempty"`
	Withheld        bool     `json:"withheld"`
	Categories      []string `json:"categories,omitempty"`
	Incomplete      bool     `json:"incomplete"`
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
	hintMeaning      = "As the server declares it. Empty for a named tool: not declared if the method is annotations, and otherwise not recorded. " + unlistedHints
	effectiveMeaning = "by its hint or, where none is declared, by the specification's default. Empty: unknown. " + unlistedHints
	allowedMeaning   = "Whether the tool is on the server's allow-list, which goes by its newest list. False for an unlisted tool, and for one that the newest list lacks."
	unlistedHints    = "Always empty for an unlisted tool, whatever the server declares: unlisted-tools.csv has the known counts."
)

var columns = table[*record]{
	{"server", "string", "The server's id.", func(r *record) string { return r.Server }},
	{"server_name", "string", "The server's name.", func(r *record) string { return r.ServerName }},
	{"counted", "boolean", "Whether the server is part of the headline totals.", func(r *record) string { return boolCell(&r.Counted) }},
	{"inferred", "boolean", "Whether the server's list is inferred, and its date approximate.", func(r *record) string { return boolCell(&r.Inferred) }},
	{"checked", "date", "The day that the list describes.", func(r *record) string { return r.Checked }},
	{"method", "string", "How the server's tools are classified.", func(r *record) string { return r.Method }},
	{"unlisted", "boolean", "Whether the row stands for a tool that is counted, but whose name is not known.", func(r *record) string { return boolCell(&r.Unlisted) }},
	{"name", "string", "The tool's name.", func(r *record) string { return r.Name }},
	{"access", "string", "The tool's access: whether it only reads, or writes.", func(r *record) string { return r.Access }},
	{"basis", "string", "What decided the access.", func(r *record) string { return r.Basis }},
	{"evidence", "string", "The deciding word or group, or the editor's reason.", func(r *record) string { return r.Evidence }},
	{"disputed", "boolean", "Whether a second method disagrees.", func(r *record) string { return boolCell(r.Disputed) }},
	{"group", "string", "The vendor's group.", func(r *record) string { return r.Group }},
	{"deletes", "string", "How the tool deletes, if it is known to. Unspecified: no way back is stated or, where deletes_checked is false, nobody has looked.", func(r *record) string { return r.Deletes }},
	{"readOnlyHint", "boolean", hintMeaning, func(r *record) string { return boolCell(r.ReadOnlyHint) }},
	{"destructiveHint", "boolean", hintMeaning, func(r *record) string { return boolCell(r.DestructiveHint) }},
	{"idempotentHint", "boolean", hintMeaning, func(r *record) string { return boolCell(r.IdempotentHint) }},
	{"openWorldHint", "boolean", hintMeaning, func(r *record) string { return boolCell(r.OpenWorldHint) }},
	{"description", "string", "What the tool does.", func(r *record) string { return r.Description }},
	{"description_by", "string", "Whose words the description is: vendor, editor or model.", func(r *record) string { return r.DescriptionBy }},
	{"destructive", "boolean", "Whether the tool is a write that is destructive, " + effectiveMeaning, func(r *record) string { return boolCell(r.Destructive) }},
	{"idempotent", "boolean", "Whether the tool is a write that is idempotent, " + effectiveMeaning, func(r *record) string { return boolCell(r.Idempotent) }},
	{"open_world", "boolean", "Whether the tool is open-world, " + effectiveMeaning, func(r *record) string { return boolCell(r.OpenWorld) }},
	{"access_by_name", "string", "The access that the name rule alone would give.", func(r *record) string { return r.AccessByName }},
	{"disputed_by", "string", "The methods that disagree, with spaces between them: name, hint or group.", func(r *record) string { return r.DisputedBy }},
	{"allowed", "boolean", allowedMeaning, func(r *record) string { return boolCell(&r.Allowed) }},
	{"deletes_checked", "boolean", "For a tool that deletes: whether an editor has checked how. If false, only its name says that it deletes.", func(r *record) string { return boolCell(r.DeletesChecked) }},
	{"withheld", "boolean", "Whether an editor keeps the tool off the allow-list, with allow = false.", func(r *record) string { return boolCell(&r.Withheld) }},
	{"categories", "string", "The categories that the editors give the server, with spaces between them.", func(r *record) string { return strings.Join(r.Categories, " ") }},
	{"incomplete", "boolean", "Whether the list is known to lack tools.", func(r *record) string { return boolCell(&r.Incomplete) }},
}

// boolPointers spares an allocation for each optional field of each tool.
var boolPointers = map[bool]*bool{false: new(false), true: new(true)}

// ifKnown returns nil for a value that is not known.
func ifKnown(known, value bool) *bool {
	if !known {
		return nil
	}
	return boolPointers[value]
}

func declared(hint classify.Hint) *bool { return ifKnown(hint.Origin == classify.Declared, hint.Value) }

func dissenters(dissent classify.Dissent) string {
	var methods []string
	if dissent.Name {
		methods = append(methods, "name")
	}
	if dissent.Hint {
		methods = append(methods, "hint")
	}
	if dissent.Group {
		methods = append(methods, "group")
	}
	return strings.Join(methods, " ")
}

// records gives each tool in turn, in a record that is valid until the next.
func records(lists []list) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		var r record
		for _, s := range lists {
			shared := record{
				Server: s.server.ID, ServerName: s.server.Name, Categories: s.server.Categories,
				Counted: s.Counted, Inferred: s.Inferred, Incomplete: s.Incomplete, Checked: s.Checked.String(), Method: string(s.Method),
			}
			for i := range s.Count.Tools {
				r = shared
				switch unlistedIndex := i - len(s.Tools); {
				case unlistedIndex < 0:
					r.describe(&s.Tools[i], s.Descriptions)
				case unlistedIndex < s.Unlisted.Read:
					r.Unlisted, r.Basis, r.Access = true, string(classify.Unlisted), string(inventory.Read)
				default:
					r.Unlisted, r.Basis, r.Access = true, string(classify.Unlisted), string(inventory.Write)
				}
				if !yield(&r) {
					return
				}
			}
		}
	}
}

func (r *record) describe(tool *classify.Tool, author inventory.Author) {
	r.Name, r.Access, r.Basis, r.Evidence = tool.Name, string(tool.Access), string(tool.Basis), tool.Word
	if tool.Basis == classify.Editor {
		r.Evidence = tool.Reason
	}
	r.Disputed, r.Group, r.Deletes = boolPointers[tool.Disputed()], tool.Group, string(tool.Deletes)
	r.Allowed, r.Withheld = tool.Allowed, tool.Withheld
	r.DeletesChecked = ifKnown(tool.Deletes != "", !tool.DeletesUnchecked)
	r.ReadOnlyHint, r.DestructiveHint = declared(tool.Hints.ReadOnly), declared(tool.Hints.Destructive)
	r.IdempotentHint, r.OpenWorldHint = declared(tool.Hints.Idempotent), declared(tool.Hints.OpenWorld)
	r.Destructive = ifKnown(tool.DestructiveKnown(), tool.Destructive())
	r.Idempotent = ifKnown(tool.IdempotentKnown(), tool.Idempotent())
	r.OpenWorld = ifKnown(tool.OpenWorldKnown(), tool.OpenWorld())
	r.AccessByName, r.DisputedBy = string(inventory.Write), dissenters(tool.Dissent)
	if tool.ReadsByName {
		r.AccessByName = string(inventory.Read)
	}
	r.Description = tool.Description
	if r.Description != "" {
		r.DescriptionBy = string(author)
	}
}

// ToolsJSON is the text of tools.json: an array with one tool a line.
func ToolsJSON(report *tally.Report) ([]byte, error) {
	const typicalRecord = 420
	out := bytes.NewBuffer(make([]byte, 0, typicalRecord*report.All.Count.Tools))
	encoder := json.NewEncoder(out)
	out.WriteString("[\n")
	for r := range records(currentLists(report)) {
		if out.Len() > len("[\n") {
			out.Truncate(out.Len() - 1)
			out.WriteString(",\n")
		}
		if err := encoder.Encode(r); err != nil {
			return nil, err
		}
	}
	out.WriteString("]\n")
	return out.Bytes(), nil
}

// ToolsCSV is the text of tools.csv.
func ToolsCSV(report *tally.Report) ([]byte, error) {
	return columns.csv(records(currentLists(report)))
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
var historyColumns = slices.DeleteFunc(slices.Clone(columns), func(c column[*record]) bool { return c.name == "counted" })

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
