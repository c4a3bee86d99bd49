package quicklist

import (
	"math"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/listpack"
	"prevlen/engine/encoding/ziplist"
	"prevlen/engine/layout"
)

// Fill is list-max-listpack-size, which was list-max-ziplist-size. From -1 to
// -5 it limits a node to 4, 8, 16, 32 or 64 KB. Otherwise it limits its entries.
type Fill int16

// DefaultFill gives nodes of 8 KB.
const DefaultFill Fill = -2

const (
	safetySize = 8192 // limits a node whose fill counts entries

	// maxBlockSize keeps offsets far inside their 32 bits, since Replace
	// ignores the fill.
	maxBlockSize = 1 << 30
)

// NewFill clamps a setting as Redis does.
func NewFill(setting int64) Fill { return Fill(min(max(setting, -5), math.MaxInt16)) }

// MaxSize returns the bytes that a node may have.
func (f Fill) MaxSize() int {
	if f < 0 {
		return 2048 << -f
	}
	return safetySize
}

// MaxCount returns the entries that a node may have, or 0 if only bytes count.
func (f Fill) MaxCount() int {
	if f < 0 {
		return 0
	}
	return max(int(f), 1)
}

// Allows reports whether a node may have that many entries and bytes.
func (f Fill) Allows(count, size int) bool {
	return size <= f.MaxSize() && (f < 0 || count <= f.MaxCount())
}

// Limits sets a node's entries and bytes beside the limits on them.
func (f Fill) Limits(version encoding.Version, count, size int) (entries, bytes layout.Limit) {
	setting := "list-max-listpack-size"
	if version == encoding.Redis62 {
		setting = "list-max-ziplist-size"
	}
	return layout.Limit{Setting: setting, Fill: int(f), Measure: layout.EntryCount, Used: int64(count), Max: int64(f.MaxCount())},
		layout.Limit{Setting: setting, Fill: int(f), Measure: layout.BlockSize, Used: int64(size), Max: int64(f.MaxSize())}
}

// Exceeded returns the limit that forbids so many entries and bytes.
func (f Fill) Exceeded(version encoding.Version, count, size int) layout.Limit {
	entries, bytes := f.Limits(version, count, size)
	if size > f.MaxSize() {
		return bytes
	}
	return entries
}

// takes reports whether there is a node n, with room for value.
func (q *Quicklist) takes(n *node, value []byte) bool {
	return n != nil && !n.plain && q.options.Fill.Allows(n.count+1, n.size+q.estimate(value))
}

// estimate is Redis's guess at the size of an entry. It takes no account of
// integers, nor of the entry before, so a node can end up short or a little over.
func (q *Quicklist) estimate(value []byte) int {
	switch n := len(value); {
	case q.options.Version == encoding.Redis8:
		return n + 8
	case n < 64:
		return n + 1 + 1
	case n < 254:
		return n + 1 + 2
	case n < 16384:
		return n + 5 + 2
	default:
		return n + 5 + 5
	}
}

// isLarge reports whether value needs a plain node.
func (q *Quicklist) isLarge(value []byte) bool {
	return q.options.Version == encoding.Redis8 && len(value) > q.options.Fill.MaxSize()
}

func (q *Quicklist) canMerge(a, b *node) bool {
	if a == nil || b == nil || a.plain || b.plain {
		return false
	}
	saved := listpack.EmptySize // one header and one end mark
	if q.options.Version == encoding.Redis62 {
		saved = ziplist.EmptySize
	}
	return q.options.Fill.Allows(a.count+b.count, a.size+b.size-saved)
}
