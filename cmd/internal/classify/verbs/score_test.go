package verbs

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestReadmeHasTheScoreThatReportsPublish(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	fraction := func(part, whole int) string {
		return fmt.Sprintf("%.1f%% (%d of %d)", 100*float64(part)/float64(whole), part, whole)
	}
	s := HeldOut
	row := fmt.Sprintf("| %d held-out servers, scored once | %s | %s |",
		s.Servers, fraction(s.Tools-s.Wrong, s.Tools), fraction(s.CalledReads, s.Writes))
	if !strings.Contains(string(readme), row) {
		t.Errorf("README.md lacks the row %q", row)
	}
}
