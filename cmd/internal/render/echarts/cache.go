package echarts

import (
	"errors"
	"os"
	"path/filepath"
)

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
