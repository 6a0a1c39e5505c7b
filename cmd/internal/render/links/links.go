// Package links takes the site's files as they are written, and returns the
// internal links and anchors that lead nowhere. It keeps no page.
package links

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"html"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"toolcount/cmd/internal/parallel"
)

var seed = maphash.MakeSeed()

// Checker is safe for concurrent use.
type Checker struct {
	mu sync.Mutex
	// ids has an entry for every file; a page's holds the sorted hashes of its ids.
	// Hashes save memory, since each tool has an id in each language.
	ids map[string][]uint64
	// links has each address once for each base, with the first page that has it.
	// The base is the page itself for "#id", and else its folder.
	links map[string]map[string]string
}

// Dead is a link that leads nowhere.
type Dead struct {
	Page, Href string
	Cause      string
}

// NewChecker returns an empty checker.
func NewChecker() *Checker {
	return &Checker{ids: map[string][]uint64{}, links: map[string]map[string]string{}}
}

// AddFile records a file other than a page, and reports whether its name was free.
func (c *Checker) AddFile(name string) bool { return c.add(name, nil, nil) }

// AddPage records a page with its ids and links.
func (c *Checker) AddPage(name string, page []byte) {
	const usual = 128 // few enough to stay off the heap
	ids, hrefs := make([]uint64, 0, usual), make([][]byte, 0, usual)
	scan(page, func(attribute string, value []byte) {
		if attribute == "id" {
			ids = append(ids, maphash.Bytes(seed, value))
		} else {
			hrefs = append(hrefs, value)
		}
	})
	slices.Sort(ids)
	// Most links within a page spell their anchor as its id does, and need not be kept.
	hrefs = slices.DeleteFunc(hrefs, func(href []byte) bool {
		anchor, isWithin := bytes.CutPrefix(href, []byte("#"))
		return isWithin && hasID(ids, maphash.Bytes(seed, anchor))
	})
	c.add(name, slices.Clone(ids), hrefs)
}

func hasID(ids []uint64, hash uint64) bool {
	_, found := slices.BinarySearch(ids, hash)
	return found
}

func (c *Checker) add(name string, ids []uint64, hrefs [][]byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, taken := c.ids[name]; taken {
		return false
	}
	c.ids[name] = ids
	fromFolder := c.linksFrom(path.Dir(name) + "/")
	for _, href := range hrefs {
		pages := fromFolder
		if len(href) == 0 || href[0] == '#' || href[0] == '?' {
			pages = c.linksFrom(name)
		}
		if first, seen := pages[string(href)]; !seen || name < first {
			pages[string(href)] = name
		}
	}
	return true
}

func (c *Checker) linksFrom(base string) map[string]string {
	if c.links[base] == nil {
		c.links[base] = map[string]string{}
	}
	return c.links[base]
}

// Dead returns the dead links, in a stable order, once every file has been added.
func (c *Checker) Dead() []Dead {
	dead := slices.Concat(parallel.Map(slices.Collect(maps.Values(c.links)), c.deadAmong)...)
	slices.SortFunc(dead, func(a, b Dead) int { return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Href, b.Href)) })
	return dead
}

// deadAmong takes the links from one base.
func (c *Checker) deadAmong(pages map[string]string) []Dead {
	var dead []Dead
	for escaped, page := range pages {
		href := html.UnescapeString(escaped)
		if cause := c.whyDead(page, href); cause != "" {
			dead = append(dead, Dead{page, href, cause})
		}
	}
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
	switch {
	case !exists:
		return "the site has no file " + file
	case target.Fragment != "" && ids != nil && !hasID(ids, maphash.String(seed, html.EscapeString(target.Fragment))):
		return file + " has no anchor #" + target.Fragment
	}
	return ""
}
