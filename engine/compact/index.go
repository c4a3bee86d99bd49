package compact

import (
	"bytes"
	"slices"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/encoding/packed"
)

// Redis walks a small value for every command. Here one that is used again and
// again gets an index beside its bytes, which spares the walks. It can be
// dropped at any time.
type index struct {
	tags    []byte   // a byte of the hash of each key
	offsets []uint32 // of each element, and last of the end mark
}

const (
	indexFrom = 8 // elements

	// A list is indexed once its use adds up to indexAfter. Filling it takes a
	// search or two for each element, and should not be enough. Seeks tend to come in runs.
	indexAfter = 128
	searchUse  = 1
	seekUse    = 8
)

func tagOf(key []byte) byte { return byte(hashtable.Hash(key)) }

// useIndex counts a use, and reports whether there is an index for it.
func (l *List) useIndex(use uint8) bool {
	if l.index == nil && l.count >= indexFrom {
		l.countUse(use)
	}
	return l.index != nil
}

func (l *List) countUse(use uint8) {
	l.use += use
	if l.use < indexAfter {
		return
	}
	x := &index{make([]byte, l.count), make([]uint32, l.count+1)}
	at, digits := l.Entries.First(), new(encoding.Digits)
	for i := range x.tags {
		key, _ := l.Entries.Value(at, digits)
		x.tags[i], x.offsets[i] = tagOf(key), uint32(at)
		at = l.Entries.Skip(at, int(l.width))
	}
	x.offsets[l.count], l.index = uint32(at), x
}

func (l *List) dropIndex() { l.index, l.use = nil, 0 }

// moved ends an edit, after which the element at index i is at offset at. The
// later ones have moved as far, unless a cascade has changed their sizes.
func (l *List) moved(i, at int) {
	offsets := l.index.offsets[i:]
	distance := uint32(at) - offsets[0]
	switch {
	case offsets[len(offsets)-1]+distance != uint32(l.Entries.End()):
		l.dropIndex()
	case distance != 0:
		for j := range offsets {
			offsets[j] += distance
		}
	}
}

func (x *index) find(entries packed.List, key []byte) (i, at int, ok bool) {
	for tag := tagOf(key); ; i++ {
		skipped := bytes.IndexByte(x.tags[i:], tag)
		if skipped < 0 {
			return 0, 0, false
		}
		i += skipped
		at, _, ok = entries.Find(key, int(x.offsets[i]), 1, 1)
		if ok {
			return i, at, true
		}
	}
}

func (x *index) insert(i int, key []byte) {
	x.tags, x.offsets = slices.Insert(x.tags, i, tagOf(key)), slices.Insert(x.offsets, i, x.offsets[i])
}

func (x *index) delete(i, count int) {
	x.tags, x.offsets = slices.Delete(x.tags, i, i+count), slices.Delete(x.offsets, i, i+count)
}

func (x *index) heapSize() int {
	const structSize = 48
	if x == nil {
		return 0
	}
	return structSize + cap(x.tags) + 4*cap(x.offsets)
}
