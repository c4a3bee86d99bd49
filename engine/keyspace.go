package engine

import (
	"hash/maphash"
	"slices"

	"prevlen/engine/list"
)

// An entry is a key and its value: a string if text is set, otherwise a list.
type entry struct {
	key  string
	text *text
	list list.List
}

type text struct {
	bytes    []byte
	appended bool // Redis calls such a string raw, whatever it holds
}

// A keyspace is a hash table whose entries also stand in a row with no gaps,
// which a Go map cannot offer. A place in the row is SCAN's cursor and
// RANDOMKEY's draw.
type keyspace struct {
	entries  []*entry
	slots    []slot // open addressing with linear probing; a power of two long
	seed     maphash.Seed
	expiries deadlines[*entry]
}

// A slot holds a key's hash and one more than its place in the row, so that
// the zero slot is free.
type slot struct{ hash, place uint32 }

const minSlots = 8

func newKeyspace() keyspace {
	return keyspace{slots: make([]slot, minSlots), seed: maphash.MakeSeed()}
}

func (k *keyspace) hash(key []byte) uint32 { return uint32(maphash.Bytes(k.seed, key)) }
func (k *keyspace) mask() uint32           { return uint32(len(k.slots) - 1) }

// find returns nil for a missing key.
func (k *keyspace) find(key []byte) *entry {
	hash, mask := k.hash(key), k.mask()
	for i := hash & mask; k.slots[i].place != 0; i = (i + 1) & mask {
		if s := k.slots[i]; s.hash == hash && k.entries[s.place-1].key == string(key) {
			return k.entries[s.place-1]
		}
	}
	return nil
}

// insert adds an entry whose key is missing.
func (k *keyspace) insert(e *entry, hash uint32) {
	if len(k.entries) >= len(k.slots)/4*3 {
		k.resize(2 * len(k.slots))
	}
	k.entries = append(k.entries, e)
	k.fill(slot{hash, uint32(len(k.entries))})
}

// delete fills the entry's place with the last of the row. SCAN walks the row
// backwards, so that move may repeat a key but never hides one.
func (k *keyspace) delete(e *entry) (hash uint32) {
	at, last := k.slotOf(e), len(k.entries)-1
	freed := k.slots[at]
	if moved := k.entries[last]; moved != e {
		k.slots[k.slotOf(moved)].place = freed.place
		k.entries[freed.place-1] = moved
	}
	k.entries[last], k.entries = nil, k.entries[:last]
	k.vacate(at)
	if len(k.slots) > 1024 && last < len(k.slots)/8 {
		k.entries = slices.Clone(k.entries)
		k.resize(len(k.slots) / 2)
	}
	return freed.hash
}

func (k *keyspace) slotOf(e *entry) uint32 {
	hash, mask := uint32(maphash.String(k.seed, e.key)), k.mask()
	i := hash & mask
	for k.slots[i].hash != hash || k.entries[k.slots[i].place-1] != e {
		i = (i + 1) & mask
	}
	return i
}

func (k *keyspace) fill(s slot) {
	mask := k.mask()
	i := s.hash & mask
	for k.slots[i].place != 0 {
		i = (i + 1) & mask
	}
	k.slots[i] = s
}

// vacate frees a slot, and pulls back the later ones that had probed past it.
func (k *keyspace) vacate(hole uint32) {
	mask := k.mask()
	for i := (hole + 1) & mask; k.slots[i].place != 0; i = (i + 1) & mask {
		if probed := (i - k.slots[i].hash) & mask; probed >= (i-hole)&mask {
			k.slots[hole], hole = k.slots[i], i
		}
	}
	k.slots[hole] = slot{}
}

func (k *keyspace) resize(size int) {
	old := k.slots
	k.slots = make([]slot, size)
	for _, s := range old {
		if s.place != 0 {
			k.fill(s)
		}
	}
}
