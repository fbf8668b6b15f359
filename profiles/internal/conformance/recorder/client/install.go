package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// cacheVariable names the environment variable that moves the cache.
const cacheVariable = "RULETRACE_CLIENTS"

// A Cache keeps each version of each client in a folder of its own, CLIENT/VERSION.
type Cache struct {
	dir, node string
	progress  io.Writer
}

// An Installation is one version of a client, ready to run.
type Installation struct {
	Client
	Version string
	// Modules is its node_modules folder.
	Modules string
	// Scratch outlives a run, so that a client which unpacks itself does so once.
	Scratch string
	// Node is the node program.
	Node string
}

// exactVersion keeps out the ranges, URLs and paths that npm would also take after an @.
var exactVersion = regexp.MustCompile(`^\d+\.\d+\.\d+[-+.0-9A-Za-z]*$`)

// OpenCache finds the cache folder and Node. Downloads are announced on progress.
func OpenCache(progress io.Writer) (*Cache, error) {
	dir := os.Getenv(cacheVariable)
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("%w; set %s to a folder for the clients", err, cacheVariable)
		}
		dir = filepath.Join(user, "ruletrace-clients")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	node, err := findNode(dir)
	if err != nil {
		return nil, err
	}
	return &Cache{dir, node, progress}, os.MkdirAll(dir, 0o755)
}

// Latest asks npm for the client's newest version.
func (c *Cache) Latest(ctx context.Context, client Client) (string, error) {
	out, err := c.npm(ctx, c.dir, "view", client.Package+"@latest", "version")
	return strings.TrimSpace(out), err
}

// Install returns that version of the client, from npm unless the cache has it.
func (c *Cache) Install(ctx context.Context, client Client, version string) (Installation, error) {
	if !exactVersion.MatchString(version) {
		return Installation{}, fmt.Errorf("%s: %q is not an exact version such as 1.2.3", client.Name, version)
	}
	dir := filepath.Join(c.dir, client.Name, version)
	if installedVersion(dir, client) != version {
		fmt.Fprintf(c.progress, "installing %s@%s in %s\n", client.Package, version, dir)
		if err := c.download(ctx, dir, client, version); err != nil {
			return Installation{}, err
		}
	}
	installation := Installation{client, version, filepath.Join(dir, "node_modules"), filepath.Join(dir, "scratch"), c.node}
	return installation, os.MkdirAll(installation.Scratch, 0o755)
}

// download installs beside dir and then renames, so that an interrupted install is never reused.
func (c *Cache) download(ctx context.Context, dir string, client Client, version string) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	partial, err := os.MkdirTemp(filepath.Dir(dir), "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(partial)
	// Install scripts would run a vendor's code outside the sandbox.
	if _, err := c.npm(ctx, partial, "install", "--prefix", partial, "--ignore-scripts", "--no-audit", "--no-fund", client.Package+"@"+version); err != nil {
		return err
	}
	if got := installedVersion(partial, client); got != version {
		return fmt.Errorf("npm was asked for %s@%s and installed %s", client.Package, version, cmp.Or(got, "nothing"))
	}
	// The rename fails harmlessly if another recorder finished the same install first.
	if err := os.Rename(partial, dir); err != nil && installedVersion(dir, client) != version {
		return fmt.Errorf("%w; remove %s and try again", err, dir)
	}
	return nil
}

func installedVersion(dir string, client Client) string {
	var manifest struct{ Version string }
	data, err := os.ReadFile(filepath.Join(dir, "node_modules", client.Package, "package.json"))
	if err != nil || json.Unmarshal(data, &manifest) != nil {
		return ""
	}
	return manifest.Version
}

func (c *Cache) npm(ctx context.Context, dir string, args ...string) (string, error) {
	nodeBin := filepath.Dir(c.node)
	npm, err := exec.LookPath(filepath.Join(nodeBin, "npm"))
	if err != nil {
		npm = "npm"
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, npm, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	cmd.Env = append(os.Environ(), "PATH="+nodeBin+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("npm %s: %w\n%s", strings.Join(args, " "), err, bytes.TrimSpace(complaints.Bytes()))
	}
	return string(out), nil
}
