// Package hash is Redis's hash type: fields with their values, in a ziplist or
// a listpack while it is small, and in a hashtable once it has outgrown a limit.
//
// The slices that a hash returns are borrowed until the next call on it.
package hash

import (
	"iter"

	"prevlen/engine/compact"
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/layout"
)

// Defaults returns that version's default limits.
func Defaults(version encoding.Version) compact.Config {
	return compact.Config{Type: layout.Hash, Version: version, MaxEntries: 512, MaxValue: 64}
}

// storage is an encoding. A position is whatever names a field in it: an
// offset or an index.
type storage interface {
	Encoding() layout.Encoding
	Block() []byte
	HeapSize() int
	Len() int

	get(field []byte) (value []byte, ok bool)
	put(field, value []byte) (added bool)
	remove(field []byte) bool
	seek(index int) (position int)
	read(position int) (field, value []byte, next int)
}

// A Hash maps fields to values. Make one with New. Like a nil map, a nil Hash
// is empty to Len, Get and All.
type Hash struct {
	config     *compact.Config
	storage    storage
	small      pairs // the storage until it converts, and zero after
	conversion *layout.Conversion
	digits     encoding.Digits
}

// New returns an empty hash.
func New(config *compact.Config) *Hash {
	h := &Hash{config: config}
	h.Reset()
	return h
}

// Len returns the number of fields.
func (h *Hash) Len() int {
	if h == nil {
		return 0
	}
	return h.storage.Len()
}

// Get returns the value of a field.
func (h *Hash) Get(field []byte) (value []byte, ok bool) {
	if h == nil {
		return nil, false
	}
	return h.storage.get(field)
}

// Delete reports whether the field was there.
func (h *Hash) Delete(field []byte) bool { return h.storage.remove(field) }

// Set takes fields and values in turn, and returns how many fields are new.
// Like Redis, it looks at all of them before it sets the first.
func (h *Hash) Set(items ...[]byte) (added int) {
	needs := compact.NeedsOf(items...)
	if h.config.Version == encoding.Redis8 {
		needs.Entries = len(items) / 2
	}
	h.require(needs)
	if h.isSmall() {
		h.small.Reserve(len(items), needs.Size)
	}
	for ; len(items) > 0; items = items[2:] {
		if h.put(items[0], items[1]) {
			added++
		}
	}
	return added
}

// SetIfAbsent reports whether it added the field. Before Redis 8, a long value
// converts the hash even if it is not set.
func (h *Hash) SetIfAbsent(field, value []byte) bool {
	if h.config.Version != encoding.Redis8 {
		h.require(compact.NeedsOf(field, value))
	}
	_, exists := h.Get(field)
	return !exists && h.Set(field, value) == 1
}

// SetNumber stores the result of an increment. Before Redis 8, its length and
// its field's are not tested.
func (h *Hash) SetNumber(field, number []byte) {
	needs := compact.NeedsOf(field, number)
	if h.config.Version != encoding.Redis8 {
		needs.Longest = 0
	}
	h.require(needs)
	h.put(field, number)
}

// SetInt is SetNumber for an integer.
func (h *Hash) SetInt(field []byte, n int64) { h.SetNumber(field, h.digits.Format(n)) }

func (h *Hash) put(field, value []byte) (added bool) {
	added = h.storage.put(field, value)
	h.require(compact.Needs{Entries: h.Len()})
	return added
}

func (h *Hash) isSmall() bool { return h.small.Entries != nil }

// require converts a small hash unless it may meet the needs. Their size is
// what is about to be added.
func (h *Hash) require(needs compact.Needs) {
	if !h.isSmall() {
		return
	}
	needs.Size += h.small.Entries.Size()
	if h.config.Allows(needs) {
		return
	}
	h.conversion = h.config.Record(layout.Conversion{
		From: h.small.Encoding(), To: layout.Hashtable, Cause: layout.Exceeded, Limit: h.config.Exceeded(needs), Len: h.Len(),
	})
	t := new(table)
	for field, value := range h.All() {
		t.put(field, value)
	}
	h.storage, h.small = t, pairs{}
}

// All yields every field with its value. A small hash keeps the order in which they were added.
func (h *Hash) All() iter.Seq2[[]byte, []byte] {
	return func(yield func(field, value []byte) bool) { h.Range(0, h.Len())(yield) }
}

// Range yields count of the pairs that All does, from index start on.
func (h *Hash) Range(start, count int) iter.Seq2[[]byte, []byte] {
	return func(yield func(field, value []byte) bool) {
		if count == 0 {
			return
		}
		position := h.storage.seek(start)
		for range count {
			field, value, next := h.storage.read(position)
			if !yield(field, value) {
				return
			}
			position = next
		}
	}
}

// At returns the pair at an index of All.
func (h *Hash) At(index int) (field, value []byte) {
	field, value, _ = h.storage.read(h.storage.seek(index))
	return field, value
}

// Scan returns the Range that one step of HSCAN visits. Its start is also the
// next cursor. A small hash takes one step.
func (h *Hash) Scan(cursor uint64, atMost int) (start, count int) {
	end := h.Len()
	if !h.isSmall() {
		start, end = hashtable.ScanSpan(cursor, atMost, end)
	}
	return start, end - start
}
