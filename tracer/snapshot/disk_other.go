//go:build !linux

package snapshot

// Disk is the host's file system.
func Disk() Source { return disk{} }
