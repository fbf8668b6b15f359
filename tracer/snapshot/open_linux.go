package snapshot

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// open refuses every link in one system call where the kernel can. A file from os.Root costs a call for each
// folder on the way, and one more for each entry when it is listed.
func open(fence, p string) (*os.File, error) {
	fd, err := unix.Openat2(unix.AT_FDCWD, p, &unix.OpenHow{
		Flags:   uint64(openFlags | unix.O_CLOEXEC),
		Resolve: unix.RESOLVE_NO_SYMLINKS,
	})
	switch {
	case err == nil:
		return os.NewFile(uintptr(fd), p), nil
	case errors.Is(err, unix.ENOSYS), errors.Is(err, unix.EPERM), errors.Is(err, unix.EINTR):
		return openInRoot(fence, p) // an old kernel, or a sandbox that filters the call
	case errors.Is(err, unix.ELOOP):
		return nil, errors.New("it became a link while ruletrace was running")
	}
	return nil, err
}
