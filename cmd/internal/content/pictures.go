package content

import (
	"errors"
	"image"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/imagefile"
	"toolcount/cmd/internal/textfile"
)

var (
	// measuredFormats are those whose size Go can read.
	measuredFormats = []string{".png", ".jpg", ".jpeg", ".gif", ".webp"}
	pictureFormats  = append([]string{".svg", ".avif"}, measuredFormats...)
)

// maxPictureDepth ends the search in a folder that links to itself.
const maxPictureDepth = 8

// IsPicture reports whether a file's name is that of a picture.
func IsPicture(name string) bool { return hasFormat(name, pictureFormats) }

func hasFormat(name string, formats []string) bool {
	return slices.Contains(formats, strings.ToLower(path.Ext(name)))
}

// Picture is a picture in a language's folder.
type Picture struct {
	// Path is its place in the project, and Name that in the site.
	Path, Name string

	fsys          fs.FS
	width, height int
	// isUsed is set if any text names it, even text that {{when}} hides.
	isUsed bool
}

// Read returns the picture's bytes.
func (p *Picture) Read() ([]byte, error) { return fs.ReadFile(p.fsys, p.Path) }

// pictureUse is an address of a picture, as it is typed in a text.
type pictureUse struct{ text, href string }

// pictureKey ignores what differs between the systems that save a file: letter case, and how accents are composed.
func pictureKey(name string) string { return norm.NFC.String(strings.ToLower(name)) }

// takePictures takes the pictures of a folder and of those in it.
func (l *Language) takePictures(fsys fs.FS, folder *textfile.Folder, diags *diag.List) {
	if strings.Count(folder.Path, "/") <= maxPictureDepth {
		for _, entry := range folder.TakeAll("") {
			if !textfile.IsReadme(entry.Stem) {
				inner := textfile.List(fsys, entry.Path, diags)
				l.takePictures(fsys, inner, diags)
				fix := "this folder can hold only pictures; " +
					"a page belongs in " + l.folder + "/, and any other file in static/"
				reportRest(fsys, inner, nil, fix, diags)
			}
		}
	}
	for _, format := range pictureFormats {
		for _, file := range folder.TakeAll(format) {
			name := l.Code + norm.NFC.String(strings.TrimPrefix(file.Path, l.folder))
			l.pictures = append(l.pictures, &Picture{Path: file.Path, Name: name, fsys: fsys})
		}
	}
}

// linkPictures links each text to its pictures, and names those that none uses.
func linkPictures(languages []*Language, diags *diag.List) {
	byKey := map[string]*Picture{}
	for _, l := range languages {
		for _, picture := range l.pictures {
			byKey[pictureKey(picture.Name)] = picture
		}
	}
	if len(byKey) == 0 {
		return
	}
	for _, l := range languages {
		for name, document := range l.documents {
			if document != nil {
				document.LinkPictures(func(href string) (article.Picture, bool) {
					return l.usePicture(name, href, byKey, diags)
				})
			}
		}
	}
	// After an error, a picture may only seem unused, since its page was not read.
	if diags.Failed() {
		return
	}
	for _, picture := range byKey {
		if !picture.isUsed && !textfile.IsReadme(path.Base(picture.Path)) {
			diags.Noticef(diag.File(picture.Path), "no page uses this picture, so it is not published; "+
				"show it with ![what it shows](its address), or remove it")
		}
	}
}

// usePicture finds the picture that an address in a text means: the language's own, or else the source language's.
func (l *Language) usePicture(text, href string, byKey map[string]*Picture, diags *diag.List) (article.Picture, bool) {
	target, err := url.Parse(href)
	if err != nil || target.Scheme != "" || target.Host != "" || path.IsAbs(target.Path) {
		return article.Picture{}, false
	}
	in := func(language *Language) *Picture {
		name := path.Join(language.Code, path.Dir(text), strings.ReplaceAll(target.Path, `\`, "/"))
		return byKey[pictureKey(name)]
	}
	picture := in(l)
	if picture == nil && l.source != nil {
		picture = in(l.source)
	}
	if picture == nil {
		return article.Picture{}, false
	}
	if !picture.isUsed {
		picture.isUsed = true
		picture.measure(diags)
	}
	relative, isBeside := strings.CutPrefix(picture.Name, path.Join(l.Code, path.Dir(text))+"/")
	if !isBeside {
		relative = strings.Repeat("../", address.Depth(text)+1) + picture.Name
	}
	// With & escaped, Markdown cannot take a part of the name for an entity.
	href = strings.ReplaceAll((&url.URL{Path: relative, Fragment: target.Fragment}).String(), "&", "%26")
	l.pictureUses[pictureUse{text, href}] = picture
	return article.Picture{Href: href, Width: picture.width, Height: picture.height}, true
}

// measure reads the size as it is shown, so that the page keeps room for the picture while it loads.
func (p *Picture) measure(diags *diag.List) {
	file, ok := textfile.Open(p.fsys, p.Path, diags)
	if !ok {
		return
	}
	defer file.Close()
	if !hasFormat(p.Path, measuredFormats) {
		return
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return // reported when the file is published
	}
	// Any other error is a variant of the format that browsers may know.
	p.width, p.height, err = imagefile.Size(data)
	if errors.Is(err, image.ErrFormat) {
		diags.Warnf(diag.File(p.Path),
			"this is not a PNG, JPEG, GIF or WebP picture, whatever its name says; save it again as one")
	}
}

// Pictures returns those that the typeset texts show or link to, in the order of their names.
func Pictures(languages []*Language) []*Picture {
	shown := map[*Picture]bool{}
	for _, l := range languages {
		for use, picture := range l.pictureUses {
			if _, isShown := l.Texts[use.text].Links[use.href]; isShown {
				shown[picture] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(shown), func(a, b *Picture) int { return strings.Compare(a.Name, b.Name) })
}
