// Package inventory takes the files in data/servers and data/snapshots and
// returns what they record, checked and typed. It decides nothing about a tool.
package inventory

import (
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory/definition"
)

// List is one inventory or snapshot: a server's tools on one day.
type List struct {
	ID   string
	Path string
	Name string
	// ConfigName is the name by which AI apps know the server. It is empty where that is the id.
	ConfigName string
	Method     Method
	Checked    civil.Date
	// turn is the list's place among those of its day; see Order.
	turn int
	// Verified is the last day on which the list was seen unchanged. It is zero where the file is silent.
	Verified civil.Date
	Counted  bool
	Inferred bool
	// Edited is set if the tools were changed by hand while the date stayed,
	// and Reworded if the vendor's descriptions were.
	Edited, Reworded bool
	Incomplete       bool    // the list is known to lack tools
	Deletion         Deletes // how the server deletes, where its tools have no names
	Descriptions     Author
	Categories       []string // the editor's; only those of an inventory count
	CategoryTexts    []string // the same, as they are typed
	Groups           []Group
	Facts            map[string]int
	Unlisted         Unlisted
	Sources          []Source
	Tools            []Tool

	// DefinitionsID names the definitions that go with the list, and DefinitionsAt is the path at which they were found.
	DefinitionsID, DefinitionsAt string

	checkedPos, categoriesPos, definitionsPos diag.Pos
}

// Tool is one [[tools]] table, with its definition from the file beside it.
type Tool struct {
	definition.Definition
	Name        string
	Description string
	Group       string
	Declared    Hints[Flag]
	Decision
	Line int
}

// Size is the number of tools, named or not.
func (l *List) Size() int { return len(l.Tools) + l.Unlisted.Tools() }

// Pos is the position of one of the file's tools.
func (l *List) Pos(tool *Tool) diag.Pos { return diag.Pos{Path: l.Path, Line: tool.Line} }

// Hints holds one value for each of the specification's four hints.
type Hints[T any] struct{ ReadOnly, Destructive, Idempotent, OpenWorld T }

// HintKeys are the hints' names, in the order of Hints.All.
var HintKeys = [4]string{"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"}

// HintDefaults are the specification's. They promise nothing.
var HintDefaults = Hints[bool]{Destructive: true, OpenWorld: true}

// All returns the values in the order of HintKeys.
func (h Hints[T]) All() [4]T { return [4]T{h.ReadOnly, h.Destructive, h.Idempotent, h.OpenWorld} }

// Flag is a hint as the file has it. Absent and false never merge.
type Flag uint8

// The values of a Flag.
const (
	Absent Flag = iota
	False
	True
)

// Access says whether a tool only reads or also writes.
type Access string

// The values of Access.
const (
	Read  Access = "read"
	Write Access = "write"
)

// Method is the way in which a server's tools are classified.
type Method string

// The three methods.
const (
	ByAnnotations Method = "annotations"
	ByGroups      Method = "groups"
	ByVerbs       Method = "verbs"
)

// Deletes says whether a deletion can be undone. It is empty if the key is absent.
type Deletes string

// The values of the key "deletes".
const (
	Permanent   Deletes = "permanent"
	Trash       Deletes = "trash"
	Unspecified Deletes = "unspecified"
	NoDeletion  Deletes = "no"
)

// Author says whose words a file's descriptions are. It is empty if the key is absent.
type Author string

// The values of the key "descriptions".
const (
	Vendor Author = "vendor"
	Editor Author = "editor"
	Model  Author = "model"
)

// Group is one of the vendor's groups of tools.
type Group struct {
	Name   string
	Access Access
}

// Unlisted counts the tools whose names are not known.
type Unlisted struct {
	Read, Write                        int
	Destructive, Idempotent, OpenWorld Amount
}

// Tools is the number of unlisted tools.
func (u Unlisted) Tools() int { return u.Read + u.Write }

// Amount is a count that may be unknown, which is not the same as zero.
type Amount struct {
	N     int
	Known bool
}

// Source is where a file's facts come from.
type Source struct {
	ID    string // lets the prose quote the date
	Title string
	Kind  SourceKind
	URL   string
	Date  civil.Date
	Note  string
	Live  bool // import asked a running server
	// Language is that of the title, where it is known: the original count has its own.
	Language string
	// Version is the one that the server stated for itself, if any.
	Version string
}

// Version is the server's version in the last of the list's sources that has one.
func (l *List) Version() (version string) {
	for _, source := range l.Sources {
		if source.Version != "" {
			version = source.Version
		}
	}
	return version
}

// IsLive reports whether the source is what a running server answered.
func (s Source) IsLive() bool { return s.Live || s.Kind == Capture }

// SourceKind says how close a source is to the vendor. It is empty if the key is absent.
type SourceKind string

// The values of the key "kind".
const (
	VendorSource  SourceKind = "vendor"
	Transcription SourceKind = "transcription"
	Capture       SourceKind = "capture"
	ThirdParty    SourceKind = "third-party"
	OriginalCount SourceKind = "original"
	OwnImport     SourceKind = "import"
)

// SourceKinds are all of those.
var SourceKinds = []SourceKind{VendorSource, Transcription, Capture, ThirdParty, OriginalCount, OwnImport}
