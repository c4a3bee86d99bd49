package rdb

import (
	"slices"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/intset"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/hash"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/list"
	"prevlen/engine/set"
	"prevlen/engine/str"
	"prevlen/engine/zset"
)

// Restore fills an empty value of v's kind, which that version stores. As in
// Redis, a block stays a block unless it has too many entries, and the encoding
// of anything else is chosen afresh. The only error is ErrTooLarge.
func (v *Value) Restore(key []byte, empty keyspace.Value, version encoding.Version) error {
	switch into := empty.(type) {
	case *str.String:
		into.Set(key, v.Bytes)
	case *list.List:
		return v.restoreList(into, version)
	case *hash.Hash:
		v.restoreHash(into, version)
	case *set.Set:
		v.restoreSet(into, version)
	case *zset.ZSet:
		v.restoreZSet(into, version)
	}
	return nil
}

func (v *Value) restoreList(l *list.List, version encoding.Version) error {
	unpacks := version == encoding.Redis30 && v.Encoding != layout.Linkedlist
	if v.Len > list.MaxLen || unpacks && int64(v.Len)*linkedNodeSize > v.room {
		return ErrTooLarge
	}
	switch v.Encoding {
	case layout.Linkedlist:
		l.RestoreValues(slices.Values(v.Items))
	case layout.Ziplist:
		l.RestoreZiplist(v.Bytes)
	default:
		nodes := make([]list.Node, len(v.Nodes))
		for i, node := range v.Nodes {
			nodes[i] = list.Node{Bytes: node.Bytes, Plain: node.Plain}
		}
		l.RestoreNodes(v.blocks, nodes)
	}
	return nil
}

func (v *Value) restoreHash(h *hash.Hash, version encoding.Version) {
	if v.Encoding == layout.Hashtable {
		h.Set(v.Items...)
	} else {
		h.Load(v.blockFor(version))
	}
}

func (v *Value) restoreSet(s *set.Set, version encoding.Version) {
	members := slices.Values(v.Items)
	switch {
	case v.Encoding == layout.Intset:
		integers, _ := intset.Load(v.Bytes) // Decode has checked it
		s.LoadIntset(integers)
		return
	case v.Encoding == layout.Listpack && version == encoding.Redis8:
		s.Load(v.Bytes)
		return
	case v.Encoding == layout.Listpack: // the older versions have no such set
		members = v.entries()
	}
	for member := range members {
		s.Add(member)
	}
}

func (v *Value) restoreZSet(z *zset.ZSet, version encoding.Version) {
	if v.Encoding != layout.Skiplist {
		z.Load(v.blockFor(version))
		return
	}
	for i, member := range v.Items {
		z.Set(member, v.Scores[i])
	}
}

// blockFor returns the entries as the ziplist or the listpack that a version uses.
func (v *Value) blockFor(version encoding.Version) []byte {
	if packed.Name(version) == packed.Name(v.blocks) {
		return v.Bytes
	}
	block := packed.New(version)
	for entry := range v.entries() {
		block.Insert(block.End(), entry)
	}
	return block.Bytes()
}
