package definition

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
)

func TestTheLargestSchemaGivesWayAndStillCompares(t *testing.T) {
	sized := func(n int) Definition { return Definition{Schema: `{"description":"` + strings.Repeat("a", n) + `"}`} }
	tools := map[string]Definition{"large": sized(2000), "medium": sized(1000), "none": {Title: "None"}}
	_, whole := Encode(tools, 1<<20)
	id, data := Encode(tools, len(whole)-1)
	kept := Decode("acme.definitions.json", string(data), &diag.List{}).Tools
	if len(data) >= len(whole) || !isChecksum(parse(kept["large"].Schema)) || isChecksum(parse(kept["medium"].Schema)) || kept["none"].Schema != "" {
		t.Fatalf("got %s", data)
	}
	if again, _ := Encode(kept, len(whole)-1); again != id {
		t.Errorf("what was kept has the id %s, want %s", again, id)
	}
	for size, want := range map[int]int{2000: 0, 2001: 1} {
		if got := Compare(Tool{Definition: kept["large"]}, Tool{Definition: sized(size)}, false); len(got) != want {
			t.Errorf("against a description of %d letters: got %v, want %d differences", size, got, want)
		}
	}
}
