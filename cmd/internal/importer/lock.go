package importer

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

// Lock waits until no other import or promotion is at work in a project. Take it before
// reading the project. The system frees it if the holder dies.
func Lock(ctx context.Context, root string) (unlock func(), err error) {
	if root, err = filepath.Abs(root); err != nil {
		return nil, err
	}
	// Locking the folder itself leaves no file behind. Windows can lock only files.
	lock := flock.New(root, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" {
		lock = flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("toolcount-%x.lock", sha256.Sum256([]byte(strings.ToLower(root))))))
	}
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("%s: cannot lock the project against other imports: %w; nothing was written", root, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
