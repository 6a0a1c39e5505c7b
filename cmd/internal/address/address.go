// Package address knows where things are in the site. It takes ids and names
// and returns addresses relative to a language's folder.
package address

import (
	"fmt"
	"hash/fnv"
	"net/url"
	"strings"

	"toolcount/cmd/internal/inventory"
)

// The pages that each language has once.
const (
	Article  = "index.html"
	Method   = "method.html"
	Explorer = "tools.html"
	Servers  = "servers.html"
	Allow    = "allow.html"
	Changes  = "changes.html"
	Feed     = "changes.xml"
	Figures  = "figures.html"
	Card     = "card.png"
)

// Server is a server's page.
func Server(id string) string { return "servers/" + id + ".html" }

// Settings is the page of the apps, with a server chosen.
func Settings(id string) string { return Allow + "?server=" + url.QueryEscape(id) }

// Category is the page of servers, filtered to one category.
func Category(name string) string { return Servers + "?category=" + url.QueryEscape(name) }

// ByAccess is the part of a server's page that lists its reads or its writes.
func ByAccess(id string, access inventory.Access) string { return Server(id) + "#" + string(access) }

// Unlisted is the row that stands for a server's unlisted reads or writes.
func Unlisted(id string, access inventory.Access) string {
	return Server(id) + "#unlisted-" + string(access)
}

// Tool is a tool's row on its server's page.
func Tool(id, name string) string { return Server(id) + "#" + Anchor(name) }

// Figure is the entry that explains a figure, given by its name.
func Figure(name string) string { return Figures + "#" + FigureAnchor(name) }

// FigureAnchor is the id of that entry.
func FigureAnchor(name string) string { return "figure-" + Slug(name) }

// Slug makes the dotted name of a figure or a group fit for an anchor or a file's name.
func Slug(name string) string {
	return strings.TrimPrefix(Anchor(strings.ReplaceAll(name, ".", "--")), "tool-")
}

// History is a server's own page of changes.
func History(id string) string { return "history/" + id + ".html" }

// Chart is a chart's own file, "svg" or "csv".
func Chart(id, extension string) string { return "charts/" + id + "." + extension }

// Anchor is the id of a tool's row. A name that is not safe as it stands gets
// a hash, so that "a.b" and "a/b" stay apart.
func Anchor(name string) string {
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, name)
	if safe == name {
		return "tool-" + name
	}
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return fmt.Sprintf("tool-%.64s-%08x", safe, hash.Sum32())
}

// Filter is a state of the explorer. What is empty is not filtered.
type Filter struct {
	// Server is a server's id, or the filter of a group of servers.
	Server  string
	Access  inventory.Access
	Hint    string
	Basis   string
	Deletes string
	Tag     string
}

// Href opens the explorer with the filter set.
func (f Filter) Href() string {
	query := url.Values{}
	for key, value := range map[string]string{
		"server": f.Server, "class": string(f.Access), "hint": f.Hint, "basis": f.Basis, "deletes": f.Deletes,
		"tag": f.Tag,
	} {
		if value != "" {
			query.Set(key, value)
		}
	}
	return strings.TrimSuffix(Explorer+"?"+query.Encode(), "?")
}

// Depth is the number of folders between the language's folder and a page.
func Depth(page string) int { return strings.Count(page, "/") }
