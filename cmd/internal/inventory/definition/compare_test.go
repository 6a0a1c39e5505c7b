package definition

import (
	"fmt"
	"strings"
	"testing"
)

func TestEveryDifferenceOfASchemaIsReported(t *testing.T) {
	a := func(schema string) string { return `{"properties": {"a": ` + schema + `}}` }
	for _, c := range [][3]string{
		{`{"required": ["a", "b"], "maximum": 1.0}`, `{"maximum": 1, "required": ["b", "a"]}`, ""},
		{`{}`, a(`{"type": "string"}`), "a added  > type: \"string\"\nrequired: false;"},
		{a(`{}`), `{}`, "a removed required: false > ;"},
		{a(`{"enum": [1], "type": "integer"}`), a(`{"enum": [1, 2], "type": "integer"}`), "a retyped enum: [1] > enum: [1,2];"},
		{a(`{}`), a(`{"default": null}`), "a retyped  > default: null;"},
		{a(`{}`), `{"properties": {"a": {}}, "required": ["a"]}`, "a retyped required: false > required: true;"},
		{a(`{"items": ` + a(`{"description": "x"}`) + `}`), a(`{"items": ` + a(`{"description": "y"}`) + `}`), "a[].a reworded x > y;"},
		{`{"$defs": {"T": {"anyOf": [true]}}}`, `{"$defs": {"T": {"anyOf": [false]}}}`, "$defs.T.anyOf[0] retyped true > false;"},
		{`{"properties": 1}`, `{"x-note": "y"}`, ` retyped properties: 1 > x-note: "y";`},
	} {
		var got strings.Builder
		for _, d := range Compare(Tool{Definition: Definition{Schema: c[0]}}, Tool{Definition: Definition{Schema: c[1]}}, false) {
			fmt.Fprintf(&got, "%s %s %s > %s;", d.Parameter, d.Edit, d.Old, d.New)
		}
		if got.String() != c[2] {
			t.Errorf("%s to %s: got %q", c[0], c[1], &got)
		}
	}
}

func TestASchemaPastTheLimitsStillCompares(t *testing.T) {
	deep := func(leaf string) string {
		return Canonical(strings.Repeat(`{"a":`, 100) + leaf + strings.Repeat("}", 100))
	}
	if one := deep("1"); len(one) > 200 || one == deep("2") {
		t.Error(one)
	}
}
