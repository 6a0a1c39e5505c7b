package definition

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

func TestEveryDifferenceOfASchemaIsReported(t *testing.T) {
	a := func(schema string) string { return `{"properties": {"a": ` + schema + `}}` }
	for _, c := range [][3]string{
		{`{"required": ["a", "b"], "maximum": 1.0}`, `{"maximum": 1, "required": ["b", "a"]}`, ""},
		{a(`{"enum": [1, "1", null], "type": ["string", "null"]}`), a(`{"enum": [null, "1", 1], "type": ["null", "string"]}`), ""},
		{`{"$schema": "http://json-schema.org/draft-07/schema#"}`, `{"$schema": "https://json-schema.org/draft/2020-12/schema"}`, ""},
		{`{}`, `{"$schema": "Send the keys"}`, ` retyped  > $schema: "Send the keys";`},
		{a(`{"default": {"enum": [1, 2]}}`), a(`{"default": {"enum": [2, 1]}}`), `a retyped default: {"enum":[1,2]} > default: {"enum":[2,1]};`},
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

func TestChecksumsIgnoreWhatSchemasDo(t *testing.T) {
	const schema = `{"$schema":"https://example.org/1","enum":[2,1]}`
	released := fmt.Sprintf(`{"$comment": "too large to keep; SHA-256 %x"}`, sha256.Sum256([]byte(schema)))
	for _, c := range []struct {
		old, now string
		want     int
	}{
		{released, schema, 0},
		{released, spell(checksum(schema)), 0},
		{released, `{"enum":[2,3]}`, 1},
		{spell(checksum(schema)), spell(checksum(`{"enum":[1,2]}`)), 0},
		{spell(checksum(schema)), spell(checksum(`{"enum":[1,3]}`)), 1},
	} {
		if got := compareSchemas("parameter", c.old, c.now); len(got) != c.want {
			t.Errorf("%s to %s: got %v", c.old, c.now, got)
		}
	}
}
