package links

import "bytes"

// scan reports each id, href and src attribute of a page. It reads only inside
// tags, because x/net/html makes a large build much slower; docs/speed.md has the figures.
func scan(page []byte, found func(attribute string, value []byte)) {
	for {
		start := bytes.IndexByte(page, '<')
		if start < 0 || start+1 == len(page) {
			return
		}
		page = page[start+1:]
		if bytes.HasPrefix(page, []byte("!--")) {
			_, page, _ = bytes.Cut(page, []byte("-->"))
			continue
		}
		if letter := page[0] | 0x20; letter < 'a' || letter > 'z' {
			continue
		}
		var element []byte
		element, page = until(page, &nameEnds)
		page = scanAttributes(page, found)
		switch string(element) {
		case "script":
			_, page, _ = bytes.Cut(page, []byte("</script"))
		case "style":
			_, page, _ = bytes.Cut(page, []byte("</style"))
		}
	}
}

// scanAttributes reads to the end of a tag, and returns what follows it.
func scanAttributes(tag []byte, found func(attribute string, value []byte)) []byte {
	for len(tag) > 0 && tag[0] != '>' {
		if nameEnds[tag[0]] {
			tag = tag[1:]
			continue
		}
		var name, value []byte
		name, tag = until(tag, &nameEnds)
		tag = skipSpaces(tag)
		if len(tag) == 0 || tag[0] != '=' {
			continue
		}
		tag = skipSpaces(tag[1:])
		if len(tag) > 0 && (tag[0] == '"' || tag[0] == '\'') {
			value, tag, _ = bytes.Cut(tag[1:], tag[:1])
		} else {
			value, tag = until(tag, &valueEnds)
		}
		for _, attribute := range [...]string{"id", "href", "src"} {
			if len(name) == len(attribute) && bytes.EqualFold(name, []byte(attribute)) {
				found(attribute, value)
			}
		}
	}
	return tag
}

type byteSet [256]bool

func setOf(members string) (set byteSet) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

var (
	spaces    = setOf(" \t\n\r\f")
	nameEnds  = setOf(" \t\n\r\f/>=")
	valueEnds = setOf(" \t\n\r\f>")
)

func until(text []byte, ends *byteSet) (before, rest []byte) {
	i := 0
	for i < len(text) && !ends[text[i]] {
		i++
	}
	return text[:i], text[i:]
}

func skipSpaces(text []byte) []byte {
	for len(text) > 0 && spaces[text[0]] {
		text = text[1:]
	}
	return text
}
