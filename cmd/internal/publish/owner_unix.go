//go:build unix

package publish

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner matters where a web server reads the site through its group. Only
// root may set the user, so the group is set in a call of its own.
func copyOwner(from fs.FileInfo, to string) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(to, -1, int(stat.Gid))
		_ = os.Chown(to, int(stat.Uid), -1)
	}
}
