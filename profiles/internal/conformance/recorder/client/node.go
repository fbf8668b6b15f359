package client

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const oldestNode = 22

// findNode returns the real path of a recent enough Node: the cache's own, else the first on PATH.
func findNode(cacheDir string) (string, error) {
	own := filepath.Join(cacheDir, "node")
	var tooOld string
	for _, dir := range append([]string{filepath.Join(own, "bin")}, filepath.SplitList(os.Getenv("PATH"))...) {
		// A version manager's shim would not work in the sandbox, so ask Node where it really is.
		out, err := exec.Command(filepath.Join(dir, "node"), "-p", `process.versions.node + " " + process.execPath`).Output()
		if err != nil {
			continue
		}
		version, path, _ := strings.Cut(strings.TrimSpace(string(out)), " ")
		var major int
		if _, err := fmt.Sscanf(version, "%d.", &major); err == nil && major >= oldestNode {
			return path, nil
		}
		tooOld = fmt.Sprintf(" (%s is %s)", path, version)
	}
	return "", fmt.Errorf("the clients need Node %d or newer%s. Put one on PATH, or unpack one from nodejs.org as %s, or run:\n"+
		"  micromamba create -y -p %[3]s -c conda-forge nodejs=%[1]d", oldestNode, tooOld, own)
}
