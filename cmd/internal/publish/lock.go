package publish

import (
	"context"
	"os"

	"toolcount/cmd/internal/folderlock"
)

// lock makes a folder if need be, and waits until no other command works in it.
func lock(folder string) (unlock func(), err error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	return folderlock.Write(context.Background(), folder)
}
