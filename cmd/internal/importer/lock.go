package importer

import (
	"cmp"
	"context"
	"fmt"

	"toolcount/cmd/internal/folderlock"
)

// Lock waits until no other command is reading or changing a project. Take it before reading the project.
func Lock(ctx context.Context, root string) (unlock func(), err error) {
	if unlock, err = folderlock.Write(ctx, root); err != nil {
		return nil, fmt.Errorf("%s: cannot lock the project against other imports: %w; nothing was written", cmp.Or(root, "."), err)
	}
	return unlock, nil
}
