package rdb

import (
	"bytes"
	"cmp"
	"iter"

	"prevlen/engine/compact"
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/intset"
	"prevlen/engine/encoding/listpack"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/encoding/ziplist"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/zset/score"
)

// A Value is what a payload holds, checked and decompressed. It borrows the payload's bytes.
type Value struct {
	Kind       keyspace.Kind
	Encoding   layout.Encoding // raw for every string; quicklist for every list of Redis 7 and 8
	RDBVersion uint16
	Len        int // elements, members or fields; the bytes of a string

	// The encoding decides which of these are filled.
	Bytes  []byte    // raw, ziplist, listpack, intset
	Nodes  []Node    // quicklist
	Items  [][]byte  // linkedlist, hashtable, skiplist; a field is followed by its value
	Scores []float64 // skiplist

	blocks encoding.Version // one that uses the payload's kind of block
	room   int64            // what decoding has left of its limit
}

// A Node is a node of a quicklist.
type Node struct {
	Bytes []byte
	Plain bool
	LZF   []byte // its bytes in the payload, if they are compressed
}

// What a restored value and its decoding take beside the bytes, for each of its parts.
const (
	linkedNodeSize  = 16
	elementOverhead = 40 + linkedNodeSize
	memberOverhead  = 64 + compact.ElementSize
	nodeOverhead    = 256
)

// Decode checks every byte of a payload. It returns ErrTooLarge if the value
// would take more than limit bytes to restore, before it has taken them. Its
// time is linear in the size of the decompressed value.
func Decode(payload []byte, limit int64) (*Value, error) {
	body, rdbVersion, err := cutFooter(payload)
	if err != nil || rdbVersion > rdb8 && rdbVersion != rdbValkey {
		return nil, ErrFooter
	}
	return decodeBody(body, rdbVersion, limit)
}

func decodeBody(body []byte, rdbVersion uint16, limit int64) (*Value, error) {
	r, v := &reader{rest: body, room: limit}, &Value{RDBVersion: rdbVersion, blocks: encoding.Redis62}
	typeByte := r.byte()
	if typeByte >= typeHashListpack {
		v.blocks = encoding.Redis8
	}
	if int(typeByte) >= len(formats) || formats[typeByte].encoding == "" {
		return nil, unknownType(typeByte)
	}
	v.Kind, v.Encoding = formats[typeByte].kind, formats[typeByte].encoding

	switch v.Encoding {
	case layout.Raw:
		v.Bytes, _ = r.string()
		v.Len = len(v.Bytes)
	case layout.Ziplist, layout.Listpack:
		v.readBlock(r)
	case layout.Intset:
		v.readIntset(r)
	case layout.Quicklist:
		v.readNodes(r)
	default:
		v.readItems(r, typeByte)
	}
	if !r.check(len(r.rest) == 0 && (v.Len > 0 || v.Kind == keyspace.String)) {
		return nil, r.err
	}
	v.room = r.room
	return v, nil
}

// width is how many entries of a block each element takes.
func (v *Value) width() int {
	if v.Kind == keyspace.Hash || v.Kind == keyspace.ZSet {
		return 2
	}
	return 1
}

func (v *Value) readBlock(r *reader) {
	v.Bytes, _ = r.string()
	entries := v.countEntries(r, v.Bytes)
	v.Len = entries / v.width()
	if v.Kind == keyspace.List || !r.check(entries%v.width() == 0) || !r.spend(int64(len(v.Bytes)+v.Len*memberOverhead)) {
		return
	}
	var items [][]byte
	for item := range v.entries() {
		items = append(items, bytes.Clone(item))
	}
	r.check(distinct(items, v.width()) && (v.Kind != keyspace.ZSet || sorted(items)))
}

// countEntries validates a block.
func (v *Value) countEntries(r *reader, block []byte) int {
	validate := ziplist.Validate
	if v.blocks == encoding.Redis8 {
		validate = listpack.Validate
	}
	count, err := validate(block)
	r.check(err == nil)
	return count
}

// entries yields the values in a block. Each is valid until the next.
func (v *Value) entries() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var digits encoding.Digits
		var value []byte
		block := packed.Load(v.blocks, v.Bytes)
		for at := block.First(); at < block.End(); {
			value, at = block.Value(at, &digits)
			if !yield(value) {
				return
			}
		}
	}
}

func (v *Value) readIntset(r *reader) {
	v.Bytes, _ = r.string()
	set, err := intset.Load(v.Bytes)
	if r.check(err == nil) {
		v.Len = set.Len()
		r.spend(int64(v.Len) * memberOverhead)
	}
}

func (v *Value) readNodes(r *reader) {
	v.Nodes = make([]Node, r.count(nodeOverhead))
	for i := 0; i < len(v.Nodes) && r.err == nil; i++ {
		node := &v.Nodes[i]
		if v.blocks == encoding.Redis8 {
			kind := r.length()
			r.check(kind == nodePlain || kind == nodePacked)
			node.Plain = kind == nodePlain
		}
		node.Bytes, node.LZF = r.string()
		if node.Plain {
			r.check(len(node.Bytes) > 0)
			v.Len++
		} else {
			v.Len += v.countEntries(r, node.Bytes)
		}
	}
}

func (v *Value) readItems(r *reader, typeByte byte) {
	overhead, width := int64(memberOverhead), 1
	switch typeByte {
	case typeList:
		overhead = elementOverhead
	case typeHash:
		width = 2
	}
	v.Len = r.count(overhead)
	v.Items = make([][]byte, v.Len*width)
	for i := 0; i < len(v.Items) && r.err == nil; i++ {
		v.Items[i], _ = r.string()
		switch typeByte {
		case typeZSet:
			v.Scores = append(v.Scores, r.score())
		case typeZSetText:
			v.Scores = append(v.Scores, r.scoreText())
		}
	}
	r.check(r.err != nil || typeByte == typeList || distinct(v.Items, width))
}

// distinct reports whether the first items of all the groups of width differ.
func distinct(items [][]byte, width int) bool {
	seen := make(map[string]struct{}, len(items)/width)
	for i := 0; i < len(items); i += width {
		seen[string(items[i])] = struct{}{}
	}
	return len(seen) == len(items)/width
}

// sorted reports whether members and their scores are in a sorted set's order.
func sorted(items [][]byte) bool {
	var previous float64
	for i := 0; i < len(items); i += 2 {
		f, ok := score.Parse(items[i+1])
		if !ok || i > 0 && cmp.Or(cmp.Compare(previous, f), bytes.Compare(items[i-2], items[i])) > 0 {
			return false
		}
		previous = f
	}
	return true
}
