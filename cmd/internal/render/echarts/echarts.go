// Package echarts gives the files of the pinned ECharts release. It takes them
// from the user's cache folder or, on first use, from the npm client, and checks
// their SHA-256 either way.
package echarts

import (
	"context"
	"crypto/sha256"
	"fmt"
)

const (
	version = "6.1.0"
	release = "echarts@" + version

	scriptFile  = "dist/echarts.common.min.js"
	licenseFile = "LICENSE"
	noticeFile  = "NOTICE"
)

// checksums pins each file that we take from the npm package.
var checksums = map[string]string{
	scriptFile:  "61f13280aba3161f77fc801bf5f9c786f55f10432153a0683fc5cc0700b013d5",
	licenseFile: "634293835b43a6dd2094fa39182a3d9a6b9ca43b7fdb9ac354e8037af2a3093a",
	noticeFile:  "d491d358344f842685c1b1585970999db65fe30ecf7ef3867af8814f4016c016",
}

// Library is the script, and the two texts that must be published with it.
type Library struct{ Script, License, Notice []byte }

// Load returns the library. Its error is a short cause that fits into a one-line notice.
func Load(ctx context.Context) (*Library, error) {
	found := readCache()
	if found.verify() != nil {
		var err error
		if found, err = fetch(ctx); err != nil {
			return nil, err
		}
		if err := found.verify(); err != nil {
			return nil, err
		}
		_ = writeCache(found) // Without a cache, the next build only has to fetch again.
	}
	return &Library{Script: found[scriptFile], License: found[licenseFile], Notice: found[noticeFile]}, nil
}

// files holds contents by their names in the npm package.
type files map[string][]byte

func (f files) verify() error {
	for _, name := range []string{scriptFile, licenseFile, noticeFile} {
		if fmt.Sprintf("%x", sha256.Sum256(f[name])) != checksums[name] {
			return fmt.Errorf("%s of %s has the wrong checksum", name, release)
		}
	}
	return nil
}
