package inventory

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A checksum tells a list that was seen from one that was changed by hand afterwards. It has three parts: the day,
// a digest of the tools' names, hints and groups, and a digest of their descriptions. No decision is in it.

// Checksum returns the value of the key "checksum" for a list that has just been seen.
func (l *List) Checksum() string {
	// No import knows a new tool's group, so the editor who fills one in changes nothing that was seen.
	hasGroups := !slices.ContainsFunc(l.Tools, func(tool Tool) bool { return tool.Group == "" })
	return fmt.Sprintf("%s %s %s", l.Checked, l.toolsDigest(hasGroups), l.descriptionsDigest())
}

// verify sets Edited and Reworded. A checksum of another day says nothing, since a new date vouches for the list.
func (l *List) verify(checksum string) error {
	parts := strings.Fields(checksum)
	switch {
	case len(parts) == 0:
	case len(parts) != 3:
		return fmt.Errorf(`"checksum" is not as import wrote it; `+
			`restore it, or remove this line if the list is as it was on %s`, l.Checked)
	case parts[0] == l.Checked.String():
		l.Edited = parts[1] != l.toolsDigest(false) && parts[1] != l.toolsDigest(true)
		l.Reworded = l.Descriptions == Vendor && parts[2] != l.descriptionsDigest()
	}
	return nil
}

func (l *List) toolsDigest(withGroups bool) string {
	entries := map[string]string{"": fmt.Sprint(l.Unlisted.Read, l.Unlisted.Write)}
	for _, tool := range l.Tools {
		entries[tool.Name] = fmt.Sprint(tool.Declared.All())
		if withGroups {
			entries[tool.Name] += strings.ToLower(tool.Group)
		}
	}
	return digest(entries)
}

func (l *List) descriptionsDigest() string {
	entries := map[string]string{}
	for _, tool := range l.Tools {
		entries[tool.Name] = tool.Description
	}
	return digest(entries)
}

func digest(entries map[string]string) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		fmt.Fprint(hash, len(name), ":", name, len(entries[name]), ":", entries[name])
	}
	return fmt.Sprintf("%.4x", hash.Sum(nil))
}

// IsSeen reports whether the list is an observation. Only two such lists can show that a vendor changed something.
func (l *List) IsSeen() bool { return !l.Inferred && !l.Edited }
