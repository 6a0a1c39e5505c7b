// Package folderlock keeps the commands that change a folder apart from each
// other, and from those that read it. The system frees a lock if its holder dies.
package folderlock

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const retryDelay = 20 * time.Millisecond

// Write waits until nobody else holds the folder's lock.
func Write(ctx context.Context, folder string) (unlock func(), err error) {
	lock, err := newLock(folder)
	if err != nil {
		return nil, err
	}
	if _, err := lock.TryLockContext(ctx, retryDelay); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// Read waits until no writer holds the folder's lock, and calls onWait first if one does.
// It does not fail for want of a lock: where a folder cannot be locked, no writer can be at work.
func Read(ctx context.Context, folder string, onWait func()) (unlock func(), err error) {
	lock, err := newLock(folder)
	if err != nil {
		return nil, err
	}
	if locked, err := lock.TryRLock(); err == nil && !locked {
		onWait()
		if _, err := lock.TryRLockContext(ctx, retryDelay); err != nil && ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
	return func() { _ = lock.Unlock() }, nil
}

// newLock locks the folder itself, which leaves no file behind and needs no right to write.
// Windows can lock only files.
func newLock(folder string) (*flock.Flock, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if runtime.GOOS == "windows" {
		name := fmt.Sprintf("toolcount-%x.lock", sha256.Sum256([]byte(strings.ToLower(folder))))
		return flock.New(filepath.Join(os.TempDir(), name)), nil
	}
	return flock.New(folder, flock.SetFlag(os.O_RDONLY)), nil
}
