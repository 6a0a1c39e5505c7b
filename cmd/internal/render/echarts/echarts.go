// Package echarts returns the files of the pinned ECharts release. It takes them
// from the user's cache folder or, on first use, from the npm client, and checks
// their SHA-256 either way.
package echarts

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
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

func cacheFolder() (string, error) {
	root := os.Getenv("TOOLCOUNT_CACHE")
	if root == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		root = filepath.Join(userCache, "toolcount")
	}
	return filepath.Join(root, "echarts-"+version), nil
}

// readCache returns what it can read; the checksums tell whether that is enough.
func readCache() files {
	dir, err := cacheFolder()
	if err != nil {
		return nil
	}
	cached := files{}
	for name := range checksums {
		cached[name], _ = os.ReadFile(filepath.Join(dir, filepath.Base(name)))
	}
	return cached
}

func writeCache(fetched files) error {
	dir, err := cacheFolder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, data := range fetched {
		if err := writeAtomically(filepath.Join(dir, filepath.Base(name)), data); err != nil {
			return err
		}
	}
	return nil
}

// writeAtomically keeps a build that runs at the same time from reading half a file.
func writeAtomically(path string, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_ = temp.Chmod(0o644) // A cache that was filled as root may be read by another user.
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

const (
	// maxSilence is how long npm waits for the next byte. A slow line may take far longer in all.
	maxSilence = 20 * time.Second
	// fetchTimeout ends an npm that hangs.
	fetchTimeout = 10 * time.Minute
	maxFileSize  = 16 << 20
)

// fetch goes through the npm client, which knows the user's registry, proxy and login.
func fetch(ctx context.Context) (files, error) {
	npm, err := exec.LookPath("npm")
	if err != nil {
		return nil, errors.New("npm is not installed")
	}
	dir, err := os.MkdirTemp("", "toolcount-echarts-")
	if err != nil {
		return nil, errors.New("there is no temporary folder for npm to write in")
	}
	defer os.RemoveAll(dir)

	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	// The output is not piped, so no child that outlives npm can prolong the wait.
	pack := exec.CommandContext(ctx, npm, "pack", release, "--pack-destination=.",
		"--ignore-scripts", "--no-update-notifier",
		"--fetch-retries=0", fmt.Sprint("--fetch-timeout=", maxSilence.Milliseconds()))
	pack.Dir = dir
	if err := pack.Run(); err != nil {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return nil, fmt.Errorf("npm took too long to fetch %s", release)
		}
		return nil, fmt.Errorf("npm could not fetch %s", release)
	}
	fetched, err := unpack(filepath.Join(dir, "echarts-"+version+".tgz"))
	if err != nil {
		return nil, fmt.Errorf("npm gave an incomplete copy of %s", release)
	}
	return fetched, nil
}

// unpack reads the pinned files into memory, so no name in the archive reaches the disk.
func unpack(tarball string) (files, error) {
	file, err := os.Open(tarball)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	archive, found := tar.NewReader(unzipped), files{}
	for len(found) < len(checksums) {
		header, err := archive.Next()
		if err != nil {
			return nil, err
		}
		if name := strings.TrimPrefix(header.Name, "package/"); checksums[name] != "" {
			if found[name], err = io.ReadAll(io.LimitReader(archive, maxFileSize)); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}
