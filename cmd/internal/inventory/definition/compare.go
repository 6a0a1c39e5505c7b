package definition

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Difference is one way in which a tool's definition has changed.
type Difference struct {
	Part      string // "description", "title", "parameter" or "output"
	Parameter string // a dotted path; empty for the schema as a whole
	Edit      string // "added", "removed", "retyped" or "reworded"
	Old, New  string
}

// Tool is a definition with its tool's description.
type Tool struct {
	Definition
	Description string
}

// Compare finds the differences in what both record. Descriptions count only if both are the vendor's words.
func Compare(old, now Tool, quotesVendor bool) []Difference {
	var c comparison
	// Without a schema, a tool that has no description may be from a list of names.
	if quotesVendor && (old.Description != "" || old.Schema != "") {
		// Lists that keep no schemas may have been trimmed.
		if (old.Schema == "") != (now.Schema == "") && old.Description == now.Description {
			old.Margins = now.Margins
		}
		c.text("description", old.Margins.Around(old.Description), now.Margins.Around(now.Description))
	}
	if old.recordsTitle() && now.recordsTitle() {
		c.text("title", old.Title, now.Title)
	}
	if old.recordsSecondTitle() && now.recordsSecondTitle() {
		c.text("title", old.SecondTitle, now.SecondTitle)
	}
	return slices.Concat(c, compareSchemas("parameter", old.Schema, now.Schema),
		compareSchemas("output", old.Output, now.Output))
}

func compareSchemas(part, old, now string) comparison {
	if old == "" || now == "" || old == now {
		return nil
	}
	var c comparison
	switch before, after := meaning(old), meaning(now); {
	case old == NoOutput:
		c.parameter("", "added", "", cmp.Or(summary(after), "{}"))
	case now == NoOutput:
		c.parameter("", "removed", cmp.Or(summary(before), "{}"), "")
	case isChecksum(before) || isChecksum(after): // one list may have had room for the whole schema
		known := digests(old)
		if !slices.ContainsFunc(digests(now), func(digest string) bool { return slices.Contains(known, digest) }) {
			c.schema("", checksum(old), checksum(now))
		}
	default:
		c.schema("", before, after)
	}
	for i := range c {
		c[i].Part = part
	}
	return c
}

type comparison []Difference

func (c *comparison) text(part, old, now string) {
	edit := "reworded"
	switch {
	case old == now:
		return
	case old == "":
		edit = "added"
	case now == "":
		edit = "removed"
	}
	*c = append(*c, Difference{Part: part, Edit: edit, Old: old, New: now})
}

func (c *comparison) parameter(path, edit, old, now string) {
	if old != now {
		*c = append(*c, Difference{Parameter: path, Edit: edit, Old: old, New: now})
	}
}

// schema takes out of both sides each keyword that it reports, so that what is left can be reported whole.
func (c *comparison) schema(path string, before, after any) {
	old, wasObject := before.(object)
	now, isObject := after.(object)
	if !wasObject || !isObject {
		c.parameter(path, "retyped", summary(before), summary(after))
		return
	}
	if was, is, ok := take[string](old, now, "description"); ok {
		c.parameter(path, "reworded", was, is)
	}
	if was, is, ok := take[string](old, now, "title"); ok && was != is {
		c.parameter(path, "reworded", "title: "+spell(was), "title: "+spell(is))
	}
	c.children(path, old, now)
	for key, value := range old {
		if other, has := now[key]; has && reflect.DeepEqual(value, other) {
			delete(old, key)
			delete(now, key)
		}
	}
	c.parameter(path, "retyped", summary(old), summary(now))
}

// children compares the schemas within a schema.
func (c *comparison) children(path string, old, now object) {
	wasRequired, isRequired, _ := take[[]any](old, now, "required")
	was, is, _ := take[object](old, now, "properties")
	c.named(path, was, is, nameSet(wasRequired), nameSet(isRequired))
	for _, key := range []string{"$defs", "definitions"} {
		was, is, _ = take[object](old, now, key)
		c.named(join(path, key), was, is, nil, nil)
	}
	if old["items"] != nil && now["items"] != nil {
		if was, is, ok := take[object](old, now, "items"); ok {
			c.schema(path+"[]", was, is)
		}
	}
	for _, key := range []string{"allOf", "anyOf", "oneOf"} {
		was, _ := old[key].([]any)
		if is, _ := now[key].([]any); len(is) > 0 && len(is) == len(was) {
			take[[]any](old, now, key)
			for i := range is {
				c.schema(join(path, fmt.Sprintf("%s[%d]", key, i)), was[i], is[i])
			}
		}
	}
}

func (c *comparison) named(path string, old, now, wasRequired, isRequired object) {
	names := object{}
	for _, set := range []object{old, now, wasRequired, isRequired} {
		maps.Copy(names, set)
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		was, existed := old[name]
		is, exists := now[name]
		before := fmt.Sprint("required: ", wasRequired[name] != nil)
		after := fmt.Sprint("required: ", isRequired[name] != nil)
		switch at := join(path, name); {
		case exists && !existed:
			c.parameter(at, "added", "", strings.TrimPrefix(summary(is)+"\n"+after, "\n"))
		case existed && !exists:
			c.parameter(at, "removed", strings.TrimPrefix(summary(was)+"\n"+before, "\n"), "")
		default:
			c.schema(at, was, is)
			c.parameter(at, "retyped", before, after)
		}
	}
}

// take removes a keyword from both schemas, unless one has it with another type than T.
func take[T any](old, now object, key string) (was, is T, ok bool) {
	was, wasT := old[key].(T)
	is, isT := now[key].(T)
	_, had := old[key]
	_, has := now[key]
	if had != wasT || has != isT {
		var none T
		return none, none, false
	}
	delete(old, key)
	delete(now, key)
	return was, is, true
}

func nameSet(names []any) object {
	set := object{}
	for _, name := range names {
		set[fmt.Sprint(name)] = true
	}
	return set
}

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

// summary returns a schema with one keyword a line.
func summary(schema any) string {
	keywords, isObject := schema.(object)
	if !isObject {
		return spell(schema)
	}
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(keywords)) {
		lines = append(lines, key+": "+spell(keywords[key]))
	}
	return strings.Join(lines, "\n")
}
