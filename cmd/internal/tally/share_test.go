package tally_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestAShareIsNeverRoundedToNoneOrAll(t *testing.T) {
	for counts, want := range map[[2]int]string{
		{300, 1}: ">99% <1% [100,0]",
		{1, 300}: "<1% >99% [0,100]",
		{199, 1}: ">99% <1% [100,0]",
		{1, 199}: "1% 99% [1,99]",
		{300, 0}: "100% 0% [100,0]",
		{0, 300}: "0% 100% [0,100]",
	} {
		c := tally.Counts{Tools: counts[0] + counts[1], Read: counts[0]}
		plain, err := json.Marshal([]tally.Percent{c.ReadShare(), c.WriteShare()})
		if got := fmt.Sprintf("%s %s %s", c.ReadShare(), c.WriteShare(), plain); got != want || err != nil {
			t.Errorf("%v: got %s, want %s; %v", counts, got, want, err)
		}
	}
}

func TestAMedianIsNeverRoundedToAll(t *testing.T) {
	report := tallytest.Report(t, tallytest.Files{"a": tallytest.Unlisted("A", 99, 1), "b": tallytest.Unlisted("B", 5, 0)})
	if got := report.Counted.MedianWriteShare(); got != tally.AlmostNone {
		t.Errorf("got %s", got)
	}
}
