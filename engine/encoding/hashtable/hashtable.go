// Package hashtable is the map under large hashes, sets and sorted sets.
//
// Redis asks two things of a map that Go's cannot do: to resume a scan from a
// number, however the map has changed meanwhile, and to draw a random member.
// Both are easy when the entries stand in a row with no gaps, so this map is a
// row, and an index that finds a key's position in it:
//
//	index  | . | 2 | . | 0 | . | . | 1 | . |    by the key's hash
//	row    | apple | pear | fig |               by position
//
// A new entry goes at the end of the row, and the last entry fills the gap
// that a deleted one leaves. So entries only ever move towards the front, and
// a scan that walks from the back may see an entry twice but never misses one.
// That is the guarantee of Redis's SCAN, which gets it from chained buckets and
// a cursor that counts with its bits reversed.
package hashtable

import (
	"bytes"
	"slices"
	"unsafe"

	"prevlen/engine/encoding/inline"
)

// A Map holds a value of type V for each of its keys. The zero Map is empty.
type Map[V any] struct {
	index    Index
	row      []Entry[V]
	keyBytes int
}

// An Entry is a key, which must not be changed, and its value.
type Entry[V any] struct {
	Value V
	Key   inline.String
}

// Len returns the number of entries.
func (m *Map[V]) Len() int { return len(m.row) }

// Entries returns the row. Like every pointer into it, it is valid until the
// next Add or Delete.
func (m *Map[V]) Entries() []Entry[V] { return m.row }

// Position returns where key is in the row, or -1, in constant time.
func (m *Map[V]) Position(key []byte) int { return m.position(Hash(key), key) }

// Find returns the entry of key, or nil, in constant time.
func (m *Map[V]) Find(key []byte) *Entry[V] {
	if pos := m.Position(key); pos >= 0 {
		return &m.row[pos]
	}
	return nil
}

// Add returns the entry of key. If there was none, it adds one with a copy of
// key and the zero value.
func (m *Map[V]) Add(key []byte) (e *Entry[V], added bool) {
	hash := Hash(key)
	if pos := m.position(hash, key); pos >= 0 {
		return &m.row[pos], false
	}
	last := len(m.row)
	if last == cap(m.row) {
		m.row = slices.Grow(m.row, last/2) // append would copy a long row twice as often
	}
	m.index.Insert(hash, last)
	m.row = append(m.row, Entry[V]{Key: inline.New(key)})
	m.keyBytes += m.row[last].Key.HeapSize()
	return &m.row[last], true
}

// Grow makes room for count more entries.
func (m *Map[V]) Grow(count int) {
	m.row = slices.Grow(m.row, count)
	m.index.Grow(count)
}

// Delete removes key and returns its value.
func (m *Map[V]) Delete(key []byte) (value V, found bool) {
	hash := Hash(key)
	pos := m.position(hash, key)
	if pos < 0 {
		return value, false
	}
	value = m.row[pos].Value
	m.keyBytes -= m.row[pos].Key.HeapSize()
	m.index.Delete(hash, pos)

	last := len(m.row) - 1
	if pos != last {
		m.row[pos] = m.row[last]
		m.index.Move(Hash(m.row[pos].Key.Bytes()), last, pos)
	}
	m.row[last] = Entry[V]{}
	m.row = m.row[:last]
	m.Clip()
	return value, true
}

// Clip gives back the spare room, if that is most of the map.
func (m *Map[V]) Clip() {
	if cap(m.row) > 4*max(len(m.row), minSlots) {
		m.row = slices.Clone(m.row)
		m.index.resize(slotsFor(len(m.row)))
	}
}

func (m *Map[V]) position(hash uint32, key []byte) int {
	return m.index.Find(hash, func(pos int) bool { return bytes.Equal(m.row[pos].Key.Bytes(), key) })
}

// ScanSpan returns the positions, from low up to but not including high, that
// one step of a scan visits in a row of the given length. A scan starts with
// cursor 0. low is the next cursor, so it also ends with 0.
func ScanSpan(cursor uint64, count, length int) (low, high int) {
	high = length
	if cursor != 0 && cursor < uint64(length) {
		high = int(cursor)
	}
	return max(high-count, 0), high
}

// Clear empties the map. It keeps the room of a small one.
func (m *Map[V]) Clear() {
	const smallLen = 32
	if cap(m.row) > smallLen {
		*m = Map[V]{}
		return
	}
	clear(m.row)
	clear(m.index.slots)
	m.row, m.index.used, m.keyBytes = m.row[:0], 0, 0
}

// Clone returns a copy. Keys are shared, since they never change, and values
// are copied as by assignment.
func (m *Map[V]) Clone() Map[V] {
	return Map[V]{m.index.Clone(), slices.Clone(m.row), m.keyBytes}
}

// Memory returns the bytes that the map holds, apart from what values point to.
func (m *Map[V]) Memory() int {
	return m.index.Memory() + cap(m.row)*int(unsafe.Sizeof(Entry[V]{})) + m.keyBytes
}
