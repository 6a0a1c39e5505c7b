// Package links takes the site's files as they are written, and gives the
// internal links and anchors that lead nowhere. It keeps no page.
package links

import (
	"cmp"
	"hash/maphash"
	"html"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
)

var seed = maphash.MakeSeed()

// Checker is safe for concurrent use.
type Checker struct {
	mu sync.Mutex
	// ids has an entry for every file; a page's holds the sorted hashes of its ids.
	// Hashes save memory, since each tool has an id in each language.
	ids map[string][]uint64
	// links has each address once for each folder, with the first page that has it.
	links map[link]string
}

// link is an address as it stands in a page. Base is the page itself for "#id", and else its folder.
type link struct{ base, href string }

// Dead is a link that leads nowhere.
type Dead struct {
	Page, Href string
	Cause      string
}

// NewChecker gives an empty checker.
func NewChecker() *Checker { return &Checker{ids: map[string][]uint64{}, links: map[link]string{}} }

// AddFile records a file other than a page, and reports whether its name was free.
func (c *Checker) AddFile(name string) bool { return c.add(name, nil, nil) }

// AddPage records a page with its ids and links.
func (c *Checker) AddPage(name string, page []byte) {
	ids := []uint64{}
	var found []link
	folder := path.Dir(name) + "/"
	scan(page, func(attribute string, value []byte) {
		switch {
		case attribute == "id":
			ids = append(ids, maphash.Bytes(seed, value))
		case len(value) == 0 || value[0] == '#' || value[0] == '?':
			found = append(found, link{name, string(value)})
		default:
			found = append(found, link{folder, string(value)})
		}
	})
	slices.Sort(ids)
	c.add(name, ids, found)
}

func (c *Checker) add(name string, ids []uint64, found []link) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, taken := c.ids[name]; taken {
		return false
	}
	c.ids[name] = ids
	for _, l := range found {
		if first, seen := c.links[l]; !seen || name < first {
			c.links[l] = name
		}
	}
	return true
}

// Dead gives the dead links, in a stable order, once every file has been added.
func (c *Checker) Dead() []Dead {
	var dead []Dead
	for l, page := range c.links {
		href := html.UnescapeString(l.href)
		if cause := c.whyDead(page, href); cause != "" {
			dead = append(dead, Dead{page, href, cause})
		}
	}
	slices.SortFunc(dead, func(a, b Dead) int { return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Href, b.Href)) })
	return dead
}

// whyDead is empty for a link that works.
func (c *Checker) whyDead(page, href string) string {
	target, err := url.Parse(strings.TrimSpace(href))
	switch {
	case err != nil:
		return "it is not an address"
	case target.Scheme != "" || target.Host != "":
		return ""
	case strings.HasPrefix(target.Path, "/"):
		return "an address that begins with / breaks under a sub-path and on disk"
	}
	file := page
	if target.Path != "" {
		file = path.Join(path.Dir(page), target.Path)
	}
	ids, exists := c.ids[file]
	_, hasAnchor := slices.BinarySearch(ids, maphash.String(seed, html.EscapeString(target.Fragment)))
	switch {
	case !exists:
		return "the site has no file " + file
	case target.Fragment != "" && ids != nil && !hasAnchor:
		return file + " has no anchor #" + target.Fragment
	}
	return ""
}
