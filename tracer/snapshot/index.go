package snapshot

import (
	"encoding/binary"
	"slices"
	"strings"
)

// maxIndexSize bounds Git's index, and the paths in it once they are spelled out. It allows a million files.
const maxIndexSize = 128 << 20

// tracks reports whether Git tracks this path from the root, or anything below it. No ignore file hides such a path.
func (s *Snapshot) tracks(rel string) bool {
	if s.source.committed(Child(s.root.path, rel)) {
		return true
	}
	s.indexOnce.Do(func() { s.index = parseIndex(s.indexText()) })
	if _, found := slices.BinarySearch(s.index, rel); found {
		return true
	}
	at, _ := slices.BinarySearch(s.index, rel+"/")
	return at < len(s.index) && strings.HasPrefix(s.index[at], rel+"/")
}

func (s *Snapshot) indexText() string {
	git := s.GitMarker(s.root.path)
	if !git.Valid {
		return ""
	}
	f := s.Stat(Child(git.Dir, "index"))
	if f.Kind != Regular || f.IsLink || f.node.size > maxIndexSize {
		return ""
	}
	text, _ := s.source.read(f.Real, f.Real, maxIndexSize) // without an index, the ignore files alone decide
	return text
}

// parseIndex lists the paths in an index of version 2, 3 or 4, in its own sorted order, or none if it is damaged.
// The index does not say whether its object ids are SHA-1 or SHA-256, but only the right size reads through.
// See https://git-scm.com/docs/index-format.
func parseIndex(text string) []string {
	const headerSize = 12
	if len(text) < headerSize || !strings.HasPrefix(text, "DIRC") {
		return nil
	}
	version, count := binary.BigEndian.Uint32([]byte(text[4:8])), binary.BigEndian.Uint32([]byte(text[8:12]))
	if version < 2 || version > 4 {
		return nil
	}
	for _, idSize := range []int{20, 32} {
		r := indexReader{rest: text[headerSize:], idSize: idSize, compressed: version == 4}
		if paths, ok := r.paths(int64(count)); ok {
			return paths
		}
	}
	return nil
}

type indexReader struct {
	rest       string
	idSize     int
	compressed bool // each path is stored as a change to the one before
	previous   string
}

const indexStatSize = 40

func (r *indexReader) paths(count int64) ([]string, bool) {
	if count > int64(len(r.rest)/(indexStatSize+r.idSize)) {
		return nil, false
	}
	paths, spelled := make([]string, count), 0
	for i := range paths {
		ok := r.next()
		if spelled += len(r.previous); !ok || spelled > maxIndexSize {
			return nil, false
		}
		paths[i] = r.previous
	}
	return paths, true
}

// next reads one entry, and leaves its path in previous.
func (r *indexReader) next() bool {
	const extendedFlag, lengthMask = 0x4000, 0x0fff
	at := indexStatSize + r.idSize + 2
	if len(r.rest) < at+2 {
		return false
	}
	flags := int(r.rest[at-2])<<8 | int(r.rest[at-1])
	if flags&extendedFlag != 0 {
		at += 2
	}
	kept := ""
	if r.compressed {
		dropped, size := offsetNumber(r.rest[at:])
		if size == 0 || dropped > len(r.previous) {
			return false
		}
		kept, at = r.previous[:len(r.previous)-dropped], at+size
	}
	name, _, ended := strings.Cut(r.rest[at:], "\x00")
	end := at + len(name) + 1
	if !r.compressed {
		end = (end + 7) &^ 7
	}
	if !ended || end > len(r.rest) {
		return false
	}
	r.previous, r.rest = kept+name, r.rest[end:]
	return min(len(r.previous), lengthMask) == flags&lengthMask
}

// offsetNumber decodes Git's variable-length number. Its size is 0 if it is cut short or absurdly large.
func offsetNumber(text string) (value, size int) {
	const longest = 4
	for i := range min(len(text), longest) {
		value |= int(text[i] & 0x7f)
		if text[i]&0x80 == 0 {
			return value, i + 1
		}
		value = (value + 1) << 7
	}
	return 0, 0
}
