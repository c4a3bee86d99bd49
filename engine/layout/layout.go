// Package layout describes how Redis stores a value, and what a command did to
// it, as plain data. The types fill it in, and pictures are drawn from it alone.
//
// A layout is a copy, and its size does not depend on the value's: it keeps
// the ends of a long range (see [Range.Kept]) and of a long string (see
// [Excerpt]). Every figure is that of the Redis version named, whatever this
// engine does instead.
package layout

import (
	"iter"
	"slices"
)

// Type is a type of value, as TYPE names it.
type Type string

// The types.
const (
	String    Type = "string"
	List      Type = "list"
	Hash      Type = "hash"
	Set       Type = "set"
	SortedSet Type = "zset"
)

// Encoding is a way to store a value, as OBJECT ENCODING names it.
type Encoding string

// The encodings.
const (
	Int        Encoding = "int"
	Embstr     Encoding = "embstr"
	Raw        Encoding = "raw"
	Ziplist    Encoding = "ziplist"
	Listpack   Encoding = "listpack"
	Intset     Encoding = "intset"
	Linkedlist Encoding = "linkedlist"
	Quicklist  Encoding = "quicklist"
	Skiplist   Encoding = "skiplist"
	Hashtable  Encoding = "hashtable"
)

// Value is the layout of one key's value.
type Value struct {
	Type     Type
	Encoding Encoding
	Version  string // of the Redis that stores it so, such as "6.2"
	Len      int    // elements, members or fields; the bytes of a string
	Range    Range  // of those, the ones asked for

	// Set by MarkChanges.
	Change Change // of a string, which has no elements to carry one
	Gone   []Pair

	// The encoding decides which one of these is filled.
	Bytes  Excerpt   // int, embstr, raw
	Block  *Block    // ziplist, listpack, intset
	Links  []Element // linkedlist: a node each
	Chain  *Chain    // quicklist
	Levels *Levels   // skiplist
	Table  *Table    // hashtable

	// The figures. The outcome of a trace may leave them out.
	Memory       Memory
	Alternatives []Alternative // the same elements in the version's other encoding, if it has one
	Limits       []Limit       // that would convert it from its present encoding
	Conversion   *Conversion   // that gave it this encoding, if one is known
	Unknown      Unknown       // for a value read from a DUMP
}

// Size is the bytes of the block, or of all a quicklist's blocks before
// compression, or of a string. For other encodings it is Redis's memory.
func (v Value) Size() int64 {
	switch {
	case v.Type == String:
		return int64(v.Bytes.Len)
	case v.Block != nil:
		return int64(v.Block.Size)
	case v.Chain != nil:
		return v.Chain.Size
	}
	return v.Memory.Total()
}

// NodeCount is the nodes of a linkedlist, quicklist or skiplist, and otherwise 0.
func (v Value) NodeCount() int {
	switch {
	case v.Chain != nil:
		return v.Chain.Len
	case v.Encoding == Linkedlist, v.Encoding == Skiplist:
		return v.Len
	}
	return 0
}

// Range is the indexes from Start to Stop, inclusive.
type Range struct{ Start, Stop int }

// KeptAtEachEnd bounds a layout, and is more than a screen can show.
const KeptAtEachEnd = 16

// Len is the number of indexes.
func (r Range) Len() int { return max(r.Stop-r.Start+1, 0) }

// Keeps reports whether a layout of the range holds that index.
func (r Range) Keeps(index int) bool {
	return r.Start <= index && index <= r.Stop && min(index-r.Start, r.Stop-index) < KeptAtEachEnd
}

// Kept yields the indexes that a layout of the range holds, in order.
func (r Range) Kept() iter.Seq[int] {
	return func(yield func(int) bool) {
		for index := r.Start; index <= r.Stop; index++ {
			if !r.Keeps(index) {
				index = r.Stop + 1 - KeptAtEachEnd
			}
			if !yield(index) {
				return
			}
		}
	}
}

// Element is one value in a container.
type Element struct {
	Index  int     // in the whole value, not in a node; see Block for pairs
	Value  Excerpt // an integer's is its decimal text
	IsInt  bool    // it is stored as an integer
	Change Change  // what a traced command did to it
}

// Excerpt is a string that may be too long to copy whole.
type Excerpt struct {
	Head []byte // its first bytes; all of them if it is short
	Tail []byte // its last bytes, if Head is not all of them
	Len  int    // of the whole string
}

const excerptSize = 128

// NewExcerpt copies both ends of a string.
func NewExcerpt(s []byte) Excerpt {
	if len(s) <= excerptSize {
		return Excerpt{Head: slices.Clone(s), Len: len(s)}
	}
	return Excerpt{slices.Clone(s[:excerptSize]), slices.Clone(s[len(s)-excerptSize:]), len(s)}
}
