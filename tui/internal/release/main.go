// Command release builds the archives of a release, with their checksums. Run it from the repository's root:
//
//	go run ./tui/internal/release VERSION FOLDER
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: release VERSION FOLDER")
	}
	if err := release(strings.TrimPrefix(os.Args[1], "v"), os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func release(version, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			name, archive, err := build(version, system, arch)
			if err == nil {
				err = os.WriteFile(filepath.Join(folder, name), archive, 0o644)
			}
			if err != nil {
				return fmt.Errorf("%s/%s: %w", system, arch, err)
			}
			fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
			log.Print(filepath.Join(folder, name))
		}
	}
	return os.WriteFile(filepath.Join(folder, "checksums.txt"), checksums.Bytes(), 0o644)
}

func build(version, system, arch string) (name string, archive []byte, err error) {
	staging, err := os.MkdirTemp("", "ruletrace-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(staging)
	binary, ending, pack := "ruletrace", ".tar.gz", packTar
	if system == "windows" {
		binary, ending, pack = "ruletrace.exe", ".zip", packZip
	}
	cmd := exec.Command("go", "build", "-trimpath", "-o", filepath.Join(staging, binary),
		"-ldflags", "-s -w -X github.com/ruletrace/ruletrace/tui.stamped="+version, ".")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	if err := cmp.Or(cmd.Run(), copyInto(staging, "README.md"), copyInto(staging, "LICENSE")); err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	err = pack(&packed, os.DirFS(staging))
	return fmt.Sprintf("ruletrace_%s_%s_%s%s", version, system, arch, ending), packed.Bytes(), err
}

func copyInto(folder, name string) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, name), text, 0o644)
}

func packTar(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return cmp.Or(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return cmp.Or(archive.AddFS(files), archive.Close())
}
