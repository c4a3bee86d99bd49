package compact

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// A List is the ziplist or listpack under a small value, seen as elements. An
// element is one entry, its key, or a pair of entries, its key and its value.
// Keys are distinct. The zero List holds nothing, and needs a Clear before use.
type List struct {
	Entries packed.List        // to read; edits go through the methods
	Digits  [2]encoding.Digits // for reading a key and a value
	Version encoding.Version

	width uint8 // the entries of an element
	use   uint8 // since it was loaded, up to indexAfter
	count int32
	index *index
}

// Clear makes l an empty list of that version, whose elements are width entries
// each. It may keep a small buffer.
func (l *List) Clear(version encoding.Version, width int) {
	if l.Entries == nil || l.Version != version {
		l.Entries, l.Version = packed.New(version), version
	}
	l.Entries.Reset()
	l.width, l.count = uint8(width), 0
	l.dropIndex()
}

// Load makes l a copy of a valid block of its version.
func (l *List) Load(block []byte) {
	l.Entries.Load(block)
	l.count = int32(l.Entries.Len() / int(l.width))
	l.dropIndex()
}

// Len returns the number of elements.
func (l *List) Len() int { return int(l.count) }

// Find returns the index and the offset of the element with a key.
func (l *List) Find(key []byte) (i, at int, ok bool) {
	if l.useIndex(searchUse) {
		return l.index.find(l.Entries, key)
	}
	at, i, ok = l.Entries.Find(key, l.Entries.First(), l.Len(), int(l.width))
	return i, at, ok
}

// Offset returns where the element at index i starts. i may be Len.
func (l *List) Offset(i int) int {
	if l.useIndex(seekUse) {
		return int(l.index.offsets[i])
	}
	return l.Entries.Seek(i * int(l.width))
}

// Search returns the index and the offset of the first element that is not
// before some place, in a list that is in order. before gets an offset.
func (l *List) Search(before func(at int) bool) (i, at int) {
	indexed, end := l.useIndex(searchUse), l.Len()
	at = l.Entries.First()
	skip := func(from, at, count int) int {
		if indexed {
			return int(l.index.offsets[from+count])
		}
		return l.Entries.Skip(at, count*int(l.width))
	}
	for i < end {
		half := (end - i) / 2
		if middle := skip(i, at, half); before(middle) {
			i, at = i+half+1, skip(i+half, middle, 1)
		} else {
			end = i + half
		}
	}
	return i, at
}

// Insert puts an element at index i, which is at offset at. value is used only for a pair.
func (l *List) Insert(i, at int, key, value []byte) {
	l.Entries.Insert(at, key)
	if l.width == 2 {
		l.Entries.Insert(l.Entries.Next(at), value)
	}
	l.count++
	if l.index != nil {
		l.index.insert(i, key)
		l.moved(i+1, l.Entries.Skip(at, int(l.width)))
	}
}

// Reserve gives an empty list room for entries with that much text, so that it need not grow by steps.
func (l *List) Reserve(entries, text int) {
	const usualHeader = 2
	if l.count == 0 {
		l.Entries.Reserve(l.Entries.Size()+entries*usualHeader+text, encoding.Forward)
	}
}

// Push puts an element after the last.
func (l *List) Push(key, value []byte) { l.Insert(l.Len(), l.Entries.End(), key, value) }

// SetValue replaces the second entry of the pair at index i and offset at.
func (l *List) SetValue(i, at int, value []byte) {
	at = l.Entries.Next(at)
	l.Entries.Replace(at, value)
	if l.index != nil {
		l.moved(i+1, l.Entries.Next(at))
	}
}

// Delete removes count elements, from index i and offset at on.
func (l *List) Delete(i, at, count int) {
	l.Entries.Delete(at, count*int(l.width))
	l.count -= int32(count)
	if l.index != nil {
		l.index.delete(i, count)
		l.moved(i, at)
	}
}

// Encoding returns layout.Ziplist or layout.Listpack.
func (l *List) Encoding() layout.Encoding { return packed.Kind(l.Entries) }

// Block returns the live bytes.
func (l *List) Block() []byte { return l.Entries.Bytes() }

// HeapSize returns the bytes that l points to.
func (l *List) HeapSize() int {
	const structSize = 64
	return structSize + l.Entries.Held() + l.index.heapSize()
}

// Clone returns a copy that shares no memory with l.
func (l *List) Clone() List {
	return List{Entries: packed.Load(l.Version, l.Block()), Version: l.Version, width: l.width, count: l.count}
}

// AppendPacked appends the version and the bytes.
func (l *List) AppendPacked(dst []byte) []byte {
	return append(append(dst, byte(l.Version)), l.Block()...)
}

// Unpack is the reverse of AppendPacked.
func (l *List) Unpack(b []byte) {
	if version := encoding.Version(b[0]); l.Version != version {
		l.Clear(version, int(l.width))
	}
	l.Load(b[1:])
}

// Layout copies the elements that r keeps.
func (l *List) Layout(r layout.Range) *layout.Block {
	return packed.Layout(l.Entries, 0, func(entry int) bool { return r.Keeps(entry / int(l.width)) })
}

// Longest returns the length of the longest of every step-th entry.
func (l *List) Longest(step int) (longest int) {
	for at, end := l.Entries.First(), l.Entries.End(); at < end; at = l.Entries.Skip(at, step) {
		value, _ := l.Entries.Value(at, &l.Digits[0])
		longest = max(longest, len(value))
	}
	return longest
}

// Memory returns what Redis takes for a value that is this list.
func (l *List) Memory() layout.Memory {
	return BlockMemory(packed.Memory(l.Entries).Values, l.Entries.Size())
}
