package compact

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// A List is the ziplist or listpack under a small value.
type List struct {
	packed.List
	Version encoding.Version
	Digits  [2]encoding.Digits // for the two entries of a pair
}

// Clear makes l an empty list of that version. It may keep a small buffer.
func (l *List) Clear(version encoding.Version) {
	if l.List == nil || l.Version != version {
		l.List, l.Version = packed.New(version), version
		return
	}
	l.Reset()
}

// Encoding returns layout.Ziplist or layout.Listpack.
func (l *List) Encoding() layout.Encoding { return packed.Kind(l.List) }

// Block returns the live bytes.
func (l *List) Block() []byte { return l.Bytes() }

// HeapSize returns the bytes that l points to.
func (l *List) HeapSize() int {
	const structSize = 64
	return structSize + l.Held()
}

// Push adds an entry after the last.
func (l *List) Push(value []byte) { l.Insert(l.End(), value) }

// Clone returns a copy that shares no memory with l.
func (l *List) Clone() List {
	return List{List: packed.Load(l.Version, l.Bytes()), Version: l.Version}
}

// Offsets returns where each element starts, if it takes step entries.
func (l *List) Offsets(step int) []int {
	offsets := make([]int, 0, l.Len()/step)
	for at, end := l.First(), l.End(); at < end; at = l.Skip(at, step) {
		offsets = append(offsets, at)
	}
	return offsets
}

// AppendPacked appends the version and the bytes.
func (l *List) AppendPacked(dst []byte) []byte {
	return append(append(dst, byte(l.Version)), l.Bytes()...)
}

// Unpack is the reverse of AppendPacked.
func (l *List) Unpack(b []byte) {
	if version := encoding.Version(b[0]); l.List == nil || l.Version != version {
		l.Clear(version)
	}
	l.Load(b[1:])
}

// Layout copies the elements that r keeps, each of which takes step entries.
func (l *List) Layout(r layout.Range, step int) *layout.Block {
	return packed.Layout(l.List, 0, func(index int) bool { return r.Keeps(index / step) })
}

// Longest returns the length of the longest of every step-th entry.
func (l *List) Longest(step int) (longest int) {
	for at, end := l.First(), l.End(); at < end; at = l.Skip(at, step) {
		value, _ := l.Value(at, &l.Digits[0])
		longest = max(longest, len(value))
	}
	return longest
}

// Memory returns what Redis takes for a value that is this list.
func (l *List) Memory() layout.Memory { return BlockMemory(packed.Memory(l.List).Values, l.Size()) }
