//go:build !linux

package snapshot

import "os"

func open(fence, p string) (*os.File, error) { return openInRoot(fence, p) }
