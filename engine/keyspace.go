package engine

import (
	"hash/maphash"
	"slices"
)

// A keyspace is a hash table whose keys also stand in a row with no gaps,
// which a Go map cannot offer. A place in the row is SCAN's cursor and
// RANDOMKEY's draw. Each key is either an open entry or a record on the shelf.
//
//	slots --> row --> open[i]
//	              \-> shelf
type keyspace struct {
	slots    []slot // open addressing with linear probing; a power of two long
	seed     maphash.Seed
	row      []address
	open     []*entry // past its length lie spent entries, with their buffers, for reuse
	shelf    shelf
	expiries deadlines[*entry]

	sink uint32 // what prefetch loads; never used
}

// A slot holds a key's hash and one more than its place in the row, so that
// the zero slot is free.
type slot struct{ hash, place uint32 }

// An address is an index into open or, with onShelf set, a record's.
type address uint32

const onShelf address = 1 << 31

const minSlots = 8

func newKeyspace() keyspace {
	return keyspace{slots: make([]slot, minSlots), seed: maphash.MakeSeed()}
}

func (k *keyspace) len() int               { return len(k.row) }
func (k *keyspace) hash(key []byte) uint32 { return uint32(maphash.Bytes(k.seed, key)) }
func (k *keyspace) mask() uint32           { return uint32(len(k.slots) - 1) }

// keyAt and kindAt leave a shelved key where it is.
func (k *keyspace) keyAt(place int) []byte {
	at := k.row[place]
	if at&onShelf != 0 {
		return k.shelf.at(at).key()
	}
	return k.open[at].key
}

func (k *keyspace) kindAt(place int) kind {
	at := k.row[place]
	if at&onShelf != 0 {
		return k.shelf.at(at).kind()
	}
	return k.open[at].kind
}

// placeOf returns -1 for a missing key.
func (k *keyspace) placeOf(key []byte) int {
	hash, mask := k.hash(key), k.mask()
	for i := hash & mask; k.slots[i].place != 0; i = (i + 1) & mask {
		if s := k.slots[i]; s.hash == hash && string(k.keyAt(int(s.place-1))) == string(key) {
			return int(s.place - 1)
		}
	}
	return -1
}

// insert gives a missing key the next place in the row, and an empty entry.
func (k *keyspace) insert(key []byte) *entry {
	if len(k.row) == cap(k.row) {
		k.resize(2 * len(k.slots))
	}
	k.row = append(k.row, 0)
	k.fill(slot{k.hash(key), uint32(len(k.row))})
	return k.openEntry(len(k.row)-1, key)
}

// delete fills the entry's place with the last of the row. SCAN walks the row
// backwards, so that move may repeat a key but never hides one.
func (k *keyspace) delete(e *entry) {
	place, last := int(e.place), len(k.row)-1
	k.vacate(k.slotOf(place))
	k.closeEntry(e)
	if place != last {
		k.slots[k.slotOf(last)].place = uint32(place + 1)
		k.row[place] = k.row[last]
		if at := k.row[place]; at&onShelf != 0 {
			k.shelf.at(at).setPlace(uint32(place))
		} else {
			k.open[at].place = uint32(place)
		}
	}
	if k.row = k.row[:last]; len(k.slots) > 1024 && last < len(k.slots)/8 {
		k.resize(len(k.slots) / 2)
	}
}

// openEntry reuses a spent entry, so that a queue that empties and refills allocates nothing.
func (k *keyspace) openEntry(place int, key []byte) *entry {
	at := len(k.open)
	k.open = slices.Grow(k.open, 1)[:at+1]
	if k.open[at] == nil {
		k.open[at] = new(entry)
	}
	e := k.open[at]
	e.key, e.place, k.row[place] = append(e.key[:0], key...), uint32(place), address(at)
	return e
}

// closeEntry leaves the entry's key readable until the next openEntry.
func (k *keyspace) closeEntry(e *entry) {
	at, last := k.row[e.place], len(k.open)-1
	moved := k.open[last]
	k.open[at], k.row[moved.place] = moved, at
	if k.open[last] = e; cap(e.key) > maxShelvedKey {
		k.open[last] = nil
	}
	if k.open = k.open[:last]; cap(k.open) > 4*max(last, usuallyOpen) {
		k.open = slices.Clone(k.open)
	}
}

func (k *keyspace) slotOf(place int) uint32 {
	mask := k.mask()
	i := k.hash(k.keyAt(place)) & mask
	for k.slots[i].place != uint32(place+1) {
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

// resize makes the row's capacity four fifths of the slots, which is as full as they get.
func (k *keyspace) resize(size int) {
	old := k.slots
	k.slots, k.row = make([]slot, size), append(make([]address, 0, size*4/5), k.row...)
	for _, s := range old {
		if s.place != 0 {
			k.fill(s)
		}
	}
}
