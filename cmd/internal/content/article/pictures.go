package article

import (
	"strconv"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// Picture is where a picture is published. Its size is zero if it is unknown.
type Picture struct {
	Href          string
	Width, Height int
}

// LinkPictures asks find about the address of each image and link, hidden ones
// too, and links those that it knows to their picture. Call it before Typeset.
func (d *Document) LinkPictures(find func(href string) (Picture, bool)) {
	relink := func(destination *[]byte) Picture {
		picture, found := find(string(util.URLEscape(*destination, true)))
		if found {
			*destination = []byte(picture.Href)
		}
		return picture
	}
	for _, p := range d.passages() {
		walk(p.node, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.Link:
				relink(&n.Destination)
			case *ast.Image:
				if picture := relink(&n.Destination); picture.Width > 0 {
					n.SetAttributeString("width", strconv.Itoa(picture.Width))
					n.SetAttributeString("height", strconv.Itoa(picture.Height))
				}
			}
			return true
		})
	}
}
