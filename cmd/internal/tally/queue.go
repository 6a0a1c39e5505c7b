package tally

import (
	"fmt"

	"toolcount/cmd/internal/classify"
)

// Concern is why a tool awaits a person's review. The concerns are ordered by risk, the highest first.
type Concern uint8

// The concerns. A wrong read is the costly mistake, so what counts as a read comes first.
const (
	DisputedRead Concern = iota
	ReadByDescription
	DoubtedRead
	UncheckedDelete
	Unsure
	DisputedWrite
	WriteByDescription
	NoConcern
)

func (c Concern) String() string {
	return [...]string{
		"counts as a read, but its name, hint or group says otherwise",
		"counts as a read by its description alone",
		"counts as a read by its name, which is too weak for the allow-list",
		"seems to delete, and nobody has checked whether that can be undone",
		"counts as a write, because the name rule is unsure",
		"counts as a write, but its name, hint or group says otherwise",
		"counts as a write by its description alone",
		"",
	}[c]
}

// concernOf returns the gravest concern about a tool. An editor's access settles all but how it deletes.
func concernOf(tool *classify.Tool) Concern {
	isOpen := tool.Basis != classify.Editor
	isOpenRead := isOpen && tool.Reads() && !tool.Withheld
	isOpenWrite := isOpen && !tool.Reads() && tool.Deletes == ""
	switch {
	case isOpenRead && (tool.Disputed() || tool.Contradictory()):
		return DisputedRead
	case isOpenRead && tool.Basis == classify.Description:
		return ReadByDescription
	case isOpenRead && tool.Unconfirmed:
		return DoubtedRead
	case tool.DeletesUnchecked:
		return UncheckedDelete
	case isOpenWrite && !tool.Sure():
		return Unsure
	case isOpenWrite && tool.Disputed():
		return DisputedWrite
	case isOpenWrite && tool.Basis == classify.Description:
		return WriteByDescription
	}
	return NoConcern
}

// Queued is a tool for a person to look at, in one of its lists.
type Queued struct {
	List    *List
	Tool    *classify.Tool
	Concern Concern
}

// Queue returns the list's tools that await review.
func (l *List) Queue() []Queued { return forReview(false, l) }

// Queue returns the tools of the newest and the counted list that await review.
func (s *Server) Queue() []Queued { return forReview(false, s.Newest(), s.List) }

// ForReview returns all the tools of the newest and the counted list.
func (s *Server) ForReview() []Queued { return forReview(true, s.Newest(), s.List) }

// forReview returns each name once: from the first list in which it is of concern, or else the first that has it.
// A name of no concern comes only withSettled.
func forReview(withSettled bool, lists ...*List) []Queued {
	var all []Queued
	places := map[string]int{}
	for _, list := range lists {
		for i := range list.Tools {
			tool := &list.Tools[i]
			q := Queued{list, tool, concernOf(tool)}
			if q.Concern == NoConcern && !withSettled {
				continue
			}
			if at, isKnown := places[tool.Name]; !isKnown {
				places[tool.Name] = len(all)
				all = append(all, q)
			} else if all[at].Concern == NoConcern && q.Concern != NoConcern {
				all[at] = q
			}
		}
	}
	return all
}

// ReviewAdvice returns the line that tells an editor of n tools in the queue.
func ReviewAdvice(n int) string {
	subject := fmt.Sprintf("%d tools await", n)
	if n == 1 {
		subject = "1 tool awaits"
	}
	return subject + " review; run: toolcount review -out review.xlsx"
}
