// Package tilde resolves the paths that start from the home folder.
package tilde

import (
	"path"
	"strings"

	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// Join makes a path absolute, starting from base or, after ~/, from home. An unknown home is taken to be /.
func Join(home, base, written string) string {
	if rest, ok := strings.CutPrefix(written, "~/"); ok {
		return path.Join("/", home, rest)
	}
	return snapshot.Join(base, written)
}
