package templating

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"toolcount/cmd/internal/locale"
)

// MarkEnglish turns the marks around untranslated labels into lang="en", or drops them where a file has no markup.
func MarkEnglish(name string, data []byte) []byte {
	if !bytes.Contains(data, []byte(locale.EnglishStart)) {
		return data
	}
	switch path.Ext(name) {
	case ".html", ".svg":
		return markEnglishElements(data)
	case ".csv", ".json", ".xml":
		return []byte(locale.Unmarked(string(data)))
	}
	return data
}

// textOnlyElements take no markup, so they get the attribute themselves.
var textOnlyElements = []string{"title", "option", "textarea", "script", "style"}

func markEnglishElements(page []byte) []byte {
	var out bytes.Buffer
	var parent string // the element whose start tag was the last token
	var inSVGText, inEnglish bool
	for tokens := html.NewTokenizer(bytes.NewReader(page)); ; {
		kind, raw := tokens.Next(), string(tokens.Raw())
		switch {
		case kind == html.ErrorToken:
			return out.Bytes()
		case kind != html.TextToken:
			out.WriteString(locale.Unmarked(raw))
			name, _ := tokens.TagName()
			if parent = ""; kind == html.StartTagToken {
				parent = string(name)
			}
			if string(name) == "text" {
				inSVGText = kind == html.StartTagToken
			}
		case slices.Contains(textOnlyElements, parent):
			if strings.HasPrefix(raw, locale.EnglishStart) {
				out.Truncate(out.Len() - len(">"))
				out.WriteString(` lang="en"`)
				if parent == "option" {
					out.WriteString(` dir="ltr"`)
				}
				out.WriteString(">")
			}
			out.WriteString(locale.Unmarked(raw))
		case inSVGText:
			inEnglish = wrapEnglish(&out, raw, "tspan", `lang="en"`, inEnglish)
		default:
			inEnglish = wrapEnglish(&out, raw, "bdi", `lang="en" dir="ltr"`, inEnglish)
		}
	}
}

// wrapEnglish puts the English parts of a text in an element. A label that is
// wrapped over several lines of a chart goes on into the next text.
func wrapEnglish(out *bytes.Buffer, text, element, attributes string, inEnglish bool) (endsInEnglish bool) {
	// Sentences that follow each other stay one run, or a right-to-left line would swap them.
	text = strings.ReplaceAll(text, locale.EnglishEnd+" "+locale.EnglishStart, " ")
	for {
		mark := locale.EnglishStart
		if inEnglish {
			mark = locale.EnglishEnd
		}
		part, rest, found := strings.Cut(text, mark)
		if part = locale.Unmarked(part); inEnglish && strings.TrimSpace(part) != "" {
			part = "<" + element + " " + attributes + ">" + part + "</" + element + ">"
		}
		out.WriteString(part)
		if !found {
			return inEnglish
		}
		text, inEnglish = rest, !inEnglish
	}
}
