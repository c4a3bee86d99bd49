package hash

import (
	"unsafe"

	"prevlen/engine/compact"
	"prevlen/engine/layout"
)

// Encoding returns the name that OBJECT ENCODING gives.
func (h *Hash) Encoding() string { return string(h.storage.Encoding()) }

// Size returns the bytes that the hash takes on the heap.
func (h *Hash) Size() int64 { return int64(unsafe.Sizeof(*h)) + int64(h.storage.HeapSize()) }

// Reset empties the hash.
func (h *Hash) Reset() {
	h.small.Clear(h.config.Version, 2)
	h.storage, h.conversion = &h.small, nil
}

// Clone returns a copy in the same encoding.
func (h *Hash) Clone() *Hash {
	clone := &Hash{config: h.config, conversion: h.conversion}
	if t, ok := h.storage.(*table); ok {
		clone.storage = &table{t.fields.Clone(), t.valueBytes}
	} else {
		clone.storage, clone.small.List = &clone.small, h.small.Clone()
	}
	return clone
}

// Rebuild encodes the hash afresh, under the present settings.
func (h *Hash) Rebuild() {
	quiet := *h.config // keeps the conversion from being announced
	fresh := New(&quiet)
	for field, value := range h.All() {
		fresh.Set(field, value)
	}
	fresh.config = h.config
	*h = *fresh
	if h.isSmall() {
		h.storage = &h.small
	}
}

// Block returns the live bytes of a small hash, and otherwise nil.
func (h *Hash) Block() []byte { return h.storage.Block() }

// Load fills an empty hash with a copy of a valid block of the configured version.
func (h *Hash) Load(block []byte) {
	h.small.Load(block)
	h.require(compact.Needs{Entries: h.Len()})
}

// AppendPacked appends a small hash as flat bytes.
func (h *Hash) AppendPacked(dst []byte) (packed []byte, ok bool) {
	if !h.isSmall() {
		return dst, false
	}
	return h.small.AppendPacked(dst), true
}

// Unpack fills an empty hash with what AppendPacked gave.
func (h *Hash) Unpack(packed []byte) { h.small.Unpack(packed) }

// Memory returns what Redis takes for the hash.
func (h *Hash) Memory() layout.Memory {
	if h.isSmall() {
		return h.small.Memory()
	}
	return h.tableMemory()
}

func (h *Hash) tableMemory() layout.Memory {
	return compact.TableMemory(h.config.Version, h.Len(), h.At)
}

// Layout describes the fields from index start to stop, which must exist.
func (h *Hash) Layout(start, stop int) layout.Value {
	v := h.config.Layout(h, start, stop, h.conversion)
	if !h.isSmall() {
		v.Table = compact.TableLayout(v.Range, v.Len, h.At)
		return v
	}
	v.Block = h.small.Layout(v.Range)
	v.Limits = h.config.Limits(compact.Needs{Entries: v.Len, Longest: h.small.Longest(1)})
	v.Alternatives = []layout.Alternative{{Encoding: layout.Hashtable, Memory: h.tableMemory()}}
	return v
}
