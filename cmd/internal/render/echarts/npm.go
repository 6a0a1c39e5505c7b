package echarts

import (
	"archive/tar"
	"compress/gzip"
	"context"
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
	fetchTimeout = 20 * time.Second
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
		"--ignore-scripts", "--fetch-retries=0", "--no-update-notifier")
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
