//go:build unix

package snapshot

import (
	"io/fs"
	"os"
	"syscall"
)

// openFlags keep a FIFO or a terminal from holding up the open itself.
const openFlags = os.O_RDONLY | syscall.O_NONBLOCK | syscall.O_NOCTTY

var errBadName = syscall.EILSEQ

func addIdentity(found *facts, info fs.FileInfo) {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		found.device, found.inode = uint64(stat.Dev), stat.Ino //nolint:unconvert // Dev is narrower on macOS.
		found.rootOnly = stat.Uid == 0 && info.Mode().Perm()&0o022 == 0
	}
}
