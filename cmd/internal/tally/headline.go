package tally

import "slices"

// NewsCount is a part of a headline, such as "5 new writes".
type NewsCount struct {
	// Kind names a label, as in changes.count.write.
	Kind  string
	Tools int
}

// Headline counts each changed tool once, the worst first.
func (s Step) Headline() []NewsCount {
	var counts []NewsCount
	for _, tool := range s.ByTool() {
		kind := tool.NewsKind()
		i := slices.IndexFunc(counts, func(count NewsCount) bool { return count.Kind == kind })
		if i < 0 {
			i, counts = len(counts), append(counts, NewsCount{Kind: kind})
		}
		counts[i].Tools++
	}
	return counts
}

// NewsKind is the tool's severity, unless the words for that would say more than we know, or less.
func (t ToolChanges) NewsKind() string {
	switch worst := t.Changes[0]; {
	case worst.Kind == Named:
		return "named_" + string(t.Tool.Access)
	case worst.Kind == Unnamed:
		return "unnamed"
	case worst.isOurs():
		return "ours"
	case worst.Kind == HintChanged && worst.IsNewWrite():
		return "not_read_only"
	case worst.Kind == Redefined && !slices.ContainsFunc(t.Changes, func(c Change) bool { return c.Kind == Redefined && c.Edit != "reworded" }):
		return "reworded"
	case t.Severity() == Minor: // "other" is a plural form in a label file
		return "minor"
	}
	return string(t.Severity())
}
