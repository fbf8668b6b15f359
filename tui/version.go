package tui

import (
	"runtime/debug"
	"strings"
)

// nextRelease is what a build calls itself when neither a tag nor the release task names it.
const nextRelease = "0.1.0-dev"

// stamped is set by the release task, through the linker.
var stamped string

func version() string {
	if stamped != "" {
		return stamped
	}
	build, ok := debug.ReadBuildInfo()
	if !ok || !strings.HasPrefix(build.Main.Version, "v") {
		return nextRelease
	}
	// Before any tag, Go makes up v0.0.0-DATE-COMMIT.
	if commit, untagged := strings.CutPrefix(build.Main.Version, "v0.0.0-"); untagged {
		return nextRelease + "." + commit
	}
	return strings.TrimPrefix(build.Main.Version, "v")
}
