//go:build !unix

package publish

import "io/fs"

func copyOwner(fs.FileInfo, string) {}
