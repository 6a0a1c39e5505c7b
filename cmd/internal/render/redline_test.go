package render

import (
	"strings"
	"testing"
)

func TestRedlineShowsEveryEditAndLittleElse(t *testing.T) {
	t.Parallel()
	for _, sentences := range []int{20, 1000, 5000} { // the last goes by sentences
		filler := strings.Repeat(" Lists the jars.", sentences) + " "
		r := redline("Reads."+filler+"Safe."+filler, "Writes."+filler+"Sends\u200b keys."+filler)
		var marked []string
		size := 0
		for _, run := range r.New {
			size += len(run.Text)
			if run.Differs {
				marked = append(marked, strings.Trim(run.Text, " ."))
			}
		}
		if got := strings.Join(marked, "|"); got != "Writes|Sends⟨U+200B⟩ keys" || size > 300 {
			t.Errorf("%d sentences: got %q in %d bytes", sentences, got, size)
		}
	}
}
