// Package textfile takes a project's folders and files as people save them, in
// any letter case, Unicode encoding and line end, and returns clean text.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/diag"
)

// The limits of one input file, in any format: its bytes, and its levels of nesting.
const (
	MaxSize  = 16 << 20
	MaxDepth = 32
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// buffers are reused, since a long history is thousands of large files.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Read returns the text of a file, with "\n" for each line end and with accents composed.
func Read(fsys fs.FS, path string, diags *diag.List) (string, bool) {
	file, ok := Open(fsys, path, diags)
	if !ok {
		return "", false
	}
	defer file.Close()
	return Decode(file, path, diags)
}

// Open opens a plain file, or says why it cannot.
func Open(fsys fs.FS, path string, diags *diag.List) (fs.File, bool) {
	// Opening a named pipe would wait for ever.
	if info, err := fs.Stat(fsys, path); err == nil && !info.Mode().IsRegular() {
		diags.Errorf(diag.File(path), "this is not a plain file; replace it with one")
		return nil, false
	}
	file, err := fsys.Open(path)
	if err != nil {
		Unreadable(path, err, diags)
	}
	return file, err == nil
}

// Decode is Read for a stream; path names it in messages.
func Decode(r io.Reader, path string, diags *diag.List) (string, bool) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	_, err := buffer.ReadFrom(io.LimitReader(r, MaxSize+1))
	if err != nil {
		Unreadable(path, err, diags)
		return "", false
	}
	if buffer.Len() > MaxSize {
		diags.Limitf(diag.File(path), "the file is larger than the limit of %d MiB; shorten it", MaxSize>>20)
		return "", false
	}
	decoder := transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
	decoded, _, err := transform.Bytes(decoder, buffer.Bytes())
	text, _, hasNUL := strings.Cut(string(decoded), "\x00")
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if err != nil || hasNUL {
		fix := "save the file with the encoding UTF-8"
		if name := strings.ToLower(path); strings.HasSuffix(name, ".csv") || strings.HasSuffix(name, ".tsv") {
			fix += ", or as .xlsx"
		}
		diags.Errorf(diag.Pos{Path: path, Line: strings.Count(text, "\n") + 1}, "this line is not UTF-8 text; %s", fix)
		return "", false
	}
	return norm.NFC.String(text), true
}

// Unreadable records why a file or folder could not be read.
func Unreadable(path string, err error, diags *diag.List) {
	if errors.Is(err, fs.ErrNotExist) {
		diags.Errorf(diag.File(path), "the file is missing; create it")
		return
	}
	if errors.Is(err, ErrLinkLeaves) {
		diags.Errorf(diag.File(path), "%v; replace the link with a copy of what it leads to", ErrLinkLeaves)
		return
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	diags.Errorf(diag.File(path), "cannot read this: %v; check its permissions", err)
}
