package layout

// Block is a ziplist, a listpack or an intset: one run of bytes.
//
// A hash or a sorted set takes two entries for each of its elements, so element
// i is the entries with indexes 2i and 2i+1.
type Block struct {
	Encoding Encoding
	Size     int     // in bytes, with the header and the end mark
	Len      int     // in entries
	Header   []byte  // 10 bytes in a ziplist, 6 in a listpack, 8 in an intset
	Entries  []Entry // those that the value's range keeps
}

// Entry is an element of a block, cut into its fields.
type Entry struct {
	Element
	Offset int // from the start of the block
	Size   int // of all its fields

	Prevlen  []byte  // ziplist only
	Encoding []byte  // none in an intset; it may hold a small integer itself
	Payload  Excerpt // the bytes after the encoding
	Backlen  []byte  // listpack only
}

// Chain is the nodes of a quicklist.
type Chain struct {
	Len   int    // in nodes
	Nodes []Node // of those that the value's range touches, the ones that Range.Kept gives

	Fill     int // the list-max-ziplist-size or list-max-listpack-size that it keeps
	MaxSize  int // the bytes that Fill allows a node
	MaxCount int // the entries that Fill allows a node; 0 if it counts only bytes
	Depth    int // the list-compress-depth that it keeps

	// Totals over all the nodes.
	Size            int64 // bytes before compression
	Stored          int64 // bytes as they are held
	CompressedNodes int
	PlainNodes      int
}

// Node is a node of a quicklist.
type Node struct {
	Index      int // among the nodes
	First      int // the index in the list of its first element
	Count      int // of elements
	Size       int // of its block or plain value, before compression
	Compressed int // its size as LZF, or 0 if it is not held so
	Change     Change

	// One of these is set.
	Block *Block   // with no Entries if the value's range keeps none of them
	Plain *Element // a large value, held alone as raw bytes
}

// Levels is a skiplist.
type Levels struct {
	Counts []int      // how many nodes reach each level, from the lowest, which all do
	Nodes  []SkipNode // those that the value's range keeps

	// Tallest is all the nodes of the lowest level that has at most
	// KeptAtEachEnd, whatever the range.
	Tallest []SkipNode
}

// SkipNode is a node of a skiplist. Its Index is its rank, and its Value its member.
type SkipNode struct {
	Element
	Score  string // as a reply gives it
	Height int    // in levels, from 1
}

// Table is a hashtable.
type Table struct {
	Buckets int    // that Redis has for so many; 0 if unknown
	Pairs   []Pair // those that the value's range keeps, in any fixed order
}

// Pair is a hash's field with its value, or a set's member with none.
type Pair struct {
	Element         // the field or member
	Mapped  Excerpt // the field's value
}
