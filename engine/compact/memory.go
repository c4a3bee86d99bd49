package compact

import (
	"math/bits"

	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

// ElementSize is about the most that this engine takes for an element in a
// general encoding, apart from its text.
const ElementSize = 192

// Fitting returns how many of count elements fit in room bytes.
func Fitting(count int, room int64) int { return int(min(int64(count), max(room, 0)/ElementSize)) }

// The rest of this file is Redis's memory, not this engine's.

const objectSize = 16

// allocated is the bytes that a request takes. Since Redis 4, jemalloc is
// built with finer steps for small sizes.
func allocated(version encoding.Version, size int) int64 {
	if version != encoding.Redis30 && size <= 64 {
		return int64(size+7) &^ 7
	}
	return layout.Allocated(int64(size))
}

// BlockMemory is a value in one block of that size, of which so many bytes are
// its elements. Like MEMORY USAGE, it leaves out the allocator's rounding.
func BlockMemory(values int64, size int) layout.Memory {
	return layout.Memory{Values: values, Overhead: objectSize + int64(size) - values}
}

// Buckets returns the size of a hashtable that has grown to count entries.
func Buckets(count int) int { return 1 << bits.Len(uint(max(count, 4)-1)) }

// TableMemory is a value that is a hashtable of count entries. It estimates
// their strings from an even sample, as MEMORY USAGE does. at gives the key and
// the value of an entry; value is nil if the type has none.
func TableMemory(version encoding.Version, count int, at func(index int) (key, value []byte)) layout.Memory {
	const maxSamples = 1024
	samples := min(count, maxSamples)
	var text, total int64
	for i := range samples {
		key, value := at(i * count / samples)
		for _, s := range [...][]byte{key, value} {
			if s != nil {
				size := stringSize(version, s)
				text, total = text+min(int64(len(s)), size), total+size
			}
		}
	}
	scale := func(bytes int64) int64 { return bytes * int64(count) / int64(max(samples, 1)) }

	header := [...]int64{encoding.Redis30: 96, encoding.Redis62: 96, encoding.Redis8: 56}[version]
	const bucketSize, entrySize = 8, 24
	return layout.Memory{
		Values:   scale(text),
		Overhead: objectSize + header + scale(total-text),
		Nodes:    bucketSize*int64(Buckets(count)) + allocated(version, entrySize)*int64(count),
	}
}

// stringSize is a string in a hashtable, with its header and its zero byte.
func stringSize(version encoding.Version, s []byte) int64 {
	switch n := len(s); {
	case version == encoding.Redis30:
		return objectStringSize(s)
	case n < 32 && version == encoding.Redis8:
		return int64(1 + n + 1)
	case n < 32:
		return allocated(version, 1+n+1)
	case n < 1<<8:
		return allocated(version, 3+n+1)
	case n < 1<<16:
		return allocated(version, 5+n+1)
	default:
		return allocated(version, 9+n+1)
	}
}

// objectStringSize is a string in Redis 3.0, which gives each an object of its own.
func objectStringSize(s []byte) int64 {
	const sharedIntegers, maxEmbedded, header = 10_000, 39, 8
	size := int64(header + len(s) + 1)
	switch n, isInt := decimal.Parse(s); {
	case isInt && 0 <= n && n < sharedIntegers:
		return 0
	case isInt:
		return objectSize
	case len(s) <= maxEmbedded:
		return layout.Allocated(objectSize + size)
	}
	return objectSize + layout.Allocated(size)
}

// SkiplistMemory is the nodes of a skiplist, at their mean height, with its
// head node of full height.
func SkiplistMemory(version encoding.Version, count int) int64 {
	const head = 688
	node := [...]int64{encoding.Redis30: 53, encoding.Redis62: 46, encoding.Redis8: 42}[version]
	return head + node*int64(count)
}
