package snapshot

import (
	"io/fs"
	"os"
	"syscall"
)

const openFlags = os.O_RDONLY

const errBadName = syscall.Errno(123) // ERROR_INVALID_NAME

// addIdentity leaves hard links and access lists unexamined: both need the file to be opened.
func addIdentity(*facts, fs.FileInfo) {}
