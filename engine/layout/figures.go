package layout

import "math/bits"

// Memory is where Redis's bytes for a value go, on 64 bits with jemalloc. It
// leaves out the key.
type Memory struct {
	Values   int64 // the elements as they are stored: after integer encoding and compression
	Overhead int64 // headers of entries, blocks, strings and objects, and the allocator's rounding
	Nodes    int64 // list, quicklist and skiplist nodes; a hashtable's buckets and entries
}

// Total is the sum of the parts.
func (m Memory) Total() int64 { return m.Values + m.Overhead + m.Nodes }

// Allocated is the bytes that jemalloc takes for a request: 8, then multiples
// of 16 up to 128, then four sizes to each doubling.
func Allocated(size int64) int64 {
	if size <= 8 {
		return 8
	}
	step := max(int64(1)<<(bits.Len64(uint64(size-1))-3), 16)
	return (size + step - 1) / step * step
}

// Alternative is what a value would take in another encoding.
type Alternative struct {
	Encoding Encoding
	Memory   Memory
}

// Measure is what a limit counts.
type Measure uint8

// The measures.
const (
	EntryCount Measure = iota // elements, members or fields
	ValueLen                  // bytes of the longest one
	BlockSize                 // bytes of a whole block
)

// Limit is a setting, and how near a value or a node is to it.
type Limit struct {
	Setting string // as CONFIG names it in that version
	Fill    int    // the setting's own value, if it is a fill such as -2
	Measure Measure
	Used    int64 // for a cause, the figure that was tested
	Max     int64 // for Shrunk, the halved limit that was tested
}

// Cause is why a value changed its encoding, or a quicklist opened a node.
type Cause uint8

// The causes.
const (
	Exceeded   Cause = iota // Limit.Used passed Limit.Max
	Shrunk                  // Limit.Used fell to Limit.Max or below
	NotInteger              // an intset was given Value
	Rebuilt                 // it was built afresh, as by a switch of version
	NoNode                  // there was no packed node at that place to take the value
	Large                   // the value is over Limit, so it gets a plain node
)

// Conversion is a change of encoding.
type Conversion struct {
	Type     Type
	From, To Encoding
	Cause    Cause
	Limit    Limit
	Value    Excerpt // for NotInteger
	Len      int     // the elements that it held then
}

// Unknown is a set of things that a DUMP does not tell.
type Unknown uint8

// What a layout says of these is a guess.
const (
	UnknownEncoding    Unknown = 1 << iota // a listpack, or a quicklist of one node
	UnknownFill                            // the present setting stands in for it
	UnknownCompression                     // which nodes are LZF in memory
	UnknownLevels                          // a skiplist's; these were drawn at random afresh
	UnknownBuckets                         // a hashtable's size and order
	UnknownSettings                        // the server's limits; the defaults stand in for them
)

// Generation is a list as one version would store it. A comparison is three.
type Generation struct {
	Value   Value // with Version and Memory
	Current bool  // the list is really stored by this version

	Push   Cost // of LPUSH
	Index  Cost // of LINDEX, at the middle
	Insert Cost // of LINSERT at the middle, once the pivot is found
}

// Cost is the work that Redis does for a command.
type Cost struct {
	Nodes        int // passed on the way
	Entries      int // passed on the way, inside a block
	Moved        int // bytes moved or copied
	Decompressed int // bytes
}
