package classify

import (
	"strings"
	"unicode"

	"toolcount/cmd/internal/inventory"
)

// Verdict is all that was decided about a tool. It is comparable, so that
// output can be cached for the many tools with equal verdicts.
type Verdict struct {
	Access inventory.Access
	Basis  Basis
	Word   string // the deciding word or group
	Hints  inventory.Hints[Hint]
	// Deletes is empty for a tool that does not delete.
	Deletes inventory.Deletes
	// DeletesUnchecked is set if only the name or description says that the tool deletes. Deletes is then Unspecified.
	DeletesUnchecked bool
	Dissent          Dissent
	// Withheld is set if an editor keeps the tool off the allow-lists.
	Withheld bool
	// Unconfirmed is set for a read with no hint, group, editor's decision or plain name behind it.
	Unconfirmed bool
	// Allowed is set if the server's allow-list, which goes by its newest list, has a tool of this name.
	Allowed bool
	// Tags are the editor's, which may stand in another of the server's lists.
	Tags inventory.Tags
}

// Unchecked is the DeletionKind of a delete tool that no editor has looked at. No file can state it.
const Unchecked inventory.Deletes = "unchecked"

// DeletionKind is Deletes as readers are told it: Unspecified only where an editor found no way back stated.
func (v Verdict) DeletionKind() inventory.Deletes {
	if v.DeletesUnchecked {
		return Unchecked
	}
	return v.Deletes
}

// Basis is what decided a tool's access.
type Basis string

// The bases. An Unsure tool counts as a write.
const (
	Editor       Basis = "editor"
	DeclaredHint Basis = "hint"
	DefaultHint  Basis = "default"
	Group        Basis = "group"
	Name         Basis = "name"
	Description  Basis = "description"
	Unsure       Basis = "unsure"
	Unlisted     Basis = "unlisted"
)

// Hint is the value of a hint, with where it comes from.
type Hint struct {
	Value  bool
	Origin Origin
}

// Origin tells a declared hint from a default and from one that nobody recorded.
type Origin uint8

// The origins of a Hint.
const (
	NotRecorded Origin = iota
	Declared
	Default
)

func (o Origin) String() string { return [...]string{"unrecorded", "declared", "default"}[o] }

// Known reports whether the hint has a value.
func (h Hint) Known() bool { return h.Origin != NotRecorded }

func (h Hint) declaredTrue() bool { return h.Value && h.Origin == Declared }

// Dissent names the methods that would give the tool the opposite access.
type Dissent struct{ Name, Hint, Group bool }

// Reads reports whether the tool only reads.
func (v Verdict) Reads() bool { return v.Access == inventory.Read }

// Sure reports whether there is any evidence for the access.
func (v Verdict) Sure() bool { return v.Basis != Unsure }

// Disputed reports whether a second method disagrees.
func (v Verdict) Disputed() bool { return v.Dissent != Dissent{} }

// DeclaresAccess reports whether the list records a readOnlyHint for the tool, true or false.
func (v Verdict) DeclaresAccess() bool { return v.Hints.ReadOnly.Origin == Declared }

// DeclaredReadNamedWrite reports whether a read is declared read-only, though its name says that it writes.
func (v Verdict) DeclaredReadNamedWrite() bool {
	return v.Reads() && v.Hints.ReadOnly.declaredTrue() && v.Dissent.Name
}

// ReadsByNameAlone reports whether the tool counts as a write, though its name says that it reads.
func (v Verdict) ReadsByNameAlone() bool { return v.Dissent.Name && !v.Reads() }

// Contradictory reports whether a read is also declared destructive.
func (v Verdict) Contradictory() bool { return v.Reads() && v.Hints.Destructive.declaredTrue() }

// Allowable reports whether the tool reads beyond doubt, and so may be on an allow-list.
func (v Verdict) Allowable() bool { return !v.doubted() && !v.Unconfirmed }

// doubted reports whether something speaks against allowing the tool.
// A mere lack of evidence does not, since a later list may bring it.
func (v Verdict) doubted() bool { return !v.Reads() || v.Disputed() || v.Contradictory() || v.Withheld }

// Destructive counts among writes only, as the specification says.
func (v Verdict) Destructive() bool { return !v.Reads() && v.Hints.Destructive.Value }

// DeclaredDestructive is Destructive without the specification's default.
func (v Verdict) DeclaredDestructive() bool { return !v.Reads() && v.Hints.Destructive.declaredTrue() }

// Idempotent counts among writes only, as the specification says.
func (v Verdict) Idempotent() bool { return !v.Reads() && v.Hints.Idempotent.Value }

// DestructiveKnown reports whether Destructive is more than a guess.
func (v Verdict) DestructiveKnown() bool { return v.Reads() || v.Hints.Destructive.Known() }

// IdempotentKnown reports whether Idempotent is more than a guess.
func (v Verdict) IdempotentKnown() bool { return v.Reads() || v.Hints.Idempotent.Known() }

// OpenWorld counts among reads and writes alike.
func (v Verdict) OpenWorld() bool { return v.Hints.OpenWorld.Value }

// OpenWorldKnown reports whether OpenWorld is more than a guess.
func (v Verdict) OpenWorldKnown() bool { return v.Hints.OpenWorld.Known() }

// HasHints reports whether any hint has a value.
func (v Verdict) HasHints() bool { return v.Hints != inventory.Hints[Hint]{} }

// AllowList returns the names of the tools that read beyond doubt. It leaves out
// those that the earlier tools, which are the counted list's, put in doubt.
func AllowList(tools, earlier []Tool) map[string]bool {
	allowed := map[string]bool{}
	for i := range tools {
		if tool := &tools[i]; tool.Allowable() && IsSafeName(tool.Name) {
			allowed[tool.Name] = true
		}
	}
	for i := range earlier {
		if earlier[i].doubted() {
			delete(allowed, earlier[i].Name)
		}
	}
	return allowed
}

// IsSafeName reports whether no app, shell or list would read more into a name than the name.
func IsSafeName(name string) bool {
	for i, r := range name {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_'
		joins := i > 0 && (unicode.IsMark(r) || strings.ContainsRune("-./:", r))
		if !inWord && !joins {
			return false
		}
	}
	return name != ""
}

// NamedHint is one of a tool's hints.
type NamedHint struct {
	Key  string
	Hint Hint
	// Applies is false for a hint about writes on a read, unless the server declares it all the same.
	Applies bool
}

// HintAt returns the hint at an index of inventory.HintKeys.
func (v Verdict) HintAt(i int) NamedHint {
	key, hint := inventory.HintKeys[i], v.Hints.All()[i]
	isAboutWrites := key == "destructiveHint" || key == "idempotentHint"
	return NamedHint{key, hint, !v.Reads() || !isAboutWrites || hint.Origin == Declared}
}
