package importer

import (
	"slices"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tally"
)

// withNews makes a plan, and compares its list with the newest that the project had up to the same day.
// The plan's steps would not do: they may span earlier imports, or leave out a list that this one supersedes.
func (j job) withNews(prepare func() (*Plan, error)) (*Plan, error) {
	history := j.history()
	plan, err := prepare()
	if err != nil || plan.Unchanged {
		return plan, err
	}
	plan.Before = history
	for _, known := range slices.Backward(history.Lists) {
		if known.Checked.Compare(j.Date) <= 0 {
			plan.News = []tally.Step{history.Compare(known, plan.List)}
			break
		}
	}
	return plan, nil
}

// history is the server as the project holds it.
func (j job) history() *tally.Server {
	return tally.NewServer(j.current, j.rule, &diag.List{})
}
