package snapshot

import (
	"bufio"
	"encoding/binary"
	"io"
	"sort"
	"strings"
)

// maxIndexSize bounds Git's index, and the paths in it once they are spelled out. It allows a million files.
const maxIndexSize = 128 << 20

// index is the paths in Git's index, in its sorted order, end to end in one string.
type index struct {
	text string
	ends []int32
}

func (x index) path(i int) string {
	if i == 0 {
		return x.text[:x.ends[0]]
	}
	return x.text[x.ends[i-1]:x.ends[i]]
}

// from gives the first path that does not sort before p, or "".
func (x index) from(p string) string {
	if i := sort.Search(len(x.ends), func(i int) bool { return x.path(i) >= p }); i < len(x.ends) {
		return x.path(i)
	}
	return ""
}

// tracks reports whether Git tracks this path from the root, or anything below it. No ignore file hides such a path.
func (s *Snapshot) tracks(rel string) bool {
	if s.source.committed(Child(s.root.path, rel)) {
		return true
	}
	s.indexOnce.Do(func() { s.index = s.readIndex() })
	return s.index.from(rel) == rel || strings.HasPrefix(s.index.from(rel+"/"), rel+"/")
}

// readIndex gives no paths if the index is absent or damaged. The ignore files alone then decide.
func (s *Snapshot) readIndex() index {
	git := s.GitMarker(s.root.path)
	if !git.Valid {
		return index{}
	}
	f := s.Stat(Child(git.Dir, "index"))
	if f.Kind != Regular || f.IsLink || f.node.size > maxIndexSize {
		return index{}
	}
	// The index does not say whether its object ids are SHA-1 or SHA-256, but only the right size reads through.
	for _, idSize := range []int{20, 32} {
		file, err := s.source.open(f.Real)
		if err != nil {
			break
		}
		paths, ok := parseIndex(file, int(f.node.size), idSize)
		if file.Close(); ok {
			return paths
		}
	}
	return index{}
}

// parseIndex reads an index of version 2, 3 or 4: see https://git-scm.com/docs/index-format. It streams, because
// two thirds of the file are of no use here, and the explorer's first frame can wait for it.
func parseIndex(file io.Reader, size, idSize int) (_ index, ok bool) {
	const statSize, flagsSize = 40, 2
	r := entryReader{in: bufio.NewReaderSize(file, 64<<10), fixedSize: statSize + idSize + flagsSize}
	var header struct {
		Signature      [4]byte
		Version, Count uint32
	}
	if binary.Read(r.in, binary.BigEndian, &header) != nil || string(header.Signature[:]) != "DIRC" ||
		header.Version < 2 || header.Version > 4 || int64(header.Count) > int64(size/r.fixedSize) {
		return index{}, false
	}
	r.compressed = header.Version == 4
	ends := make([]int32, header.Count)
	var text strings.Builder
	text.Grow(size - len(ends)*r.fixedSize)
	for i := range ends {
		if !r.next() || text.Len()+len(r.path) > maxIndexSize {
			return index{}, false
		}
		text.Write(r.path)
		ends[i] = int32(text.Len())
	}
	return index{text.String(), ends}, true
}

type entryReader struct {
	in         *bufio.Reader
	fixedSize  int
	compressed bool // each path is stored as a change to the one before
	path       []byte
}

// next reads one entry, and leaves its path in path.
func (r *entryReader) next() bool {
	const extendedFlag, lengthMask, alignment = 0x4000, 0x0fff, 8
	fixed, err := r.in.Peek(r.fixedSize)
	if err != nil {
		return false
	}
	flags, size := int(binary.BigEndian.Uint16(fixed[len(fixed)-2:])), len(fixed)
	if flags&extendedFlag != 0 {
		size += 2
	}
	dropped := len(r.path)
	if _, err = r.in.Discard(size); err == nil && r.compressed {
		dropped, err = r.offsetNumber()
	}
	if err != nil || dropped > len(r.path) {
		return false
	}
	name, err := r.in.ReadSlice(0)
	if err != nil {
		return false
	}
	r.path = append(r.path[:len(r.path)-dropped], name[:len(name)-1]...)
	if !r.compressed {
		_, err = r.in.Discard(-(size + len(name)) & (alignment - 1))
	}
	return err == nil && min(len(r.path), lengthMask) == flags&lengthMask
}

// offsetNumber decodes Git's variable-length number. It stops early at one that is longer than any path.
func (r *entryReader) offsetNumber() (value int, err error) {
	for {
		next, err := r.in.ReadByte()
		if value |= int(next & 0x7f); err != nil || next&0x80 == 0 || value > maxIndexSize {
			return value, err
		}
		value = (value + 1) << 7
	}
}
