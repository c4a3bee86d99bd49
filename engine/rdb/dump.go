package rdb

import (
	"prevlen/engine/encoding"
	"prevlen/engine/hash"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/list"
	"prevlen/engine/set"
	"prevlen/engine/str"
	"prevlen/engine/zset"
)

// Dump returns the payload that a version gives for a value that it stores.
// compress is Redis's rdbcompression.
func Dump(value keyspace.Value, version encoding.Version, compress bool) []byte {
	w := &writer{buf: make([]byte, 0, BufferSize(value)), compress: compress}
	switch v := value.(type) {
	case *str.String:
		w.byte(typeString)
		w.string(v.Bytes())
	case *list.List:
		w.list(v, version)
	case *hash.Hash:
		w.hash(v)
	case *set.Set:
		w.set(v)
	case *zset.ZSet:
		w.zset(v, version)
	}
	return appendFooter(w.buf, rdbVersion(version))
}

// BufferSize is the memory that Dump takes. A payload is smaller than the value
// on the heap, but LZF can add one byte in 32 before it is given up.
func BufferSize(value keyspace.Value) int64 { return value.Size() + value.Size()/32 }

func (w *writer) block(typeByte byte, block []byte) {
	w.byte(typeByte)
	w.string(block)
}

func (w *writer) header(typeByte byte, count int) {
	w.byte(typeByte)
	w.length(count)
}

func (w *writer) list(l *list.List, version encoding.Version) {
	switch layout.Encoding(l.Encoding()) {
	case layout.Ziplist:
		w.block(typeListZiplist, l.Block())
	case layout.Listpack: // is written as a quicklist of one node
		w.header(typeListListpacks, 1)
		w.node(list.Node{Bytes: l.Block()}, version)
	case layout.Quicklist:
		typeByte := byte(typeListZiplists)
		if version == encoding.Redis8 {
			typeByte = typeListListpacks
		}
		w.header(typeByte, l.NodeCount())
		for node := range l.Nodes() {
			w.node(node, version)
		}
	default:
		w.header(typeList, l.Len())
		for value := range l.All() {
			w.string(value)
		}
	}
}

// node writes a node that is held as LZF as it is, whatever rdbcompression says.
func (w *writer) node(node list.Node, version encoding.Version) {
	if node.Plain {
		w.length(nodePlain)
	} else if version == encoding.Redis8 {
		w.length(nodePacked)
	}
	if node.Compressed {
		w.compressed(node.Bytes, node.Size)
	} else {
		w.string(node.Bytes)
	}
}

func (w *writer) hash(h *hash.Hash) {
	switch layout.Encoding(h.Encoding()) {
	case layout.Ziplist:
		w.block(typeHashZiplist, h.Block())
	case layout.Listpack:
		w.block(typeHashListpack, h.Block())
	default:
		w.header(typeHash, h.Len())
		for field, value := range h.All() {
			w.string(field)
			w.string(value)
		}
	}
}

func (w *writer) set(s *set.Set) {
	switch layout.Encoding(s.Encoding()) {
	case layout.Intset:
		w.block(typeSetIntset, s.Block())
	case layout.Listpack:
		w.block(typeSetListpack, s.Block())
	default:
		w.header(typeSet, s.Len())
		for member := range s.All() {
			w.string(member)
		}
	}
}

func (w *writer) zset(z *zset.ZSet, version encoding.Version) {
	switch layout.Encoding(z.Encoding()) {
	case layout.Ziplist:
		w.block(typeZSetZiplist, z.Block())
	case layout.Listpack:
		w.block(typeZSetListpack, z.Block())
	default:
		typeByte, writeScore := byte(typeZSet), w.score
		if version == encoding.Redis30 {
			typeByte, writeScore = typeZSetText, w.scoreText
		}
		w.header(typeByte, z.Len())
		for member, score := range z.Range(0, z.Len(), encoding.Backward) {
			w.string(member)
			writeScore(score)
		}
	}
}
