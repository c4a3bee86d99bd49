package keyspace

import (
	"slices"

	"prevlen/engine/encoding/hashtable"
)

// An address is an index into open or, with packedBit set, a record's place.
type address uint32

const packedBit address = 1 << 31

func (a address) isPacked() bool { return a&packedBit != 0 }

func (k *Keyspace) keyAt(position int) []byte {
	at := k.row[position]
	if at.isPacked() {
		return k.packed.at(at).key()
	}
	return k.open[at].Key
}

// positionOf returns -1 for a missing key.
func (k *Keyspace) positionOf(key []byte) int {
	return k.index.Find(hashtable.Hash(key), func(position int) bool { return string(k.keyAt(position)) == string(key) })
}

func (k *Keyspace) entryAt(position int) *Entry {
	if at := k.row[position]; !at.isPacked() {
		return k.open[at]
	}
	return k.unpack(position)
}

// insert gives a missing key the next position in the row.
func (k *Keyspace) insert(key []byte) (position int) {
	k.index.Insert(hashtable.Hash(key), len(k.row))
	if len(k.row) == cap(k.row) {
		k.row = slices.Grow(k.row, len(k.row)+1) // append would grow by a quarter, and leave more garbage
	}
	k.row = append(k.row, 0)
	return len(k.row) - 1
}

// fillGap moves the last key of the row to a position that has been vacated.
func (k *Keyspace) fillGap(position int) {
	last := len(k.row) - 1
	if position != last {
		k.index.Move(hashtable.Hash(k.keyAt(last)), last, position)
		k.row[position] = k.row[last]
		if at := k.row[position]; at.isPacked() {
			k.packed.at(at).setPosition(uint32(position))
		} else {
			k.open[at].position = uint32(position)
		}
	}
	k.row = k.row[:last]
	if cap(k.row) > max(1024, 8*last) {
		k.row = slices.Clone(k.row)
	}
}

// openEntry returns an entry with no value yet. It reuses a spent one if it can.
func (k *Keyspace) openEntry(position int, key []byte) *Entry {
	at := len(k.open)
	k.open = slices.Grow(k.open, 1)[:at+1]
	if k.open[at] == nil {
		k.open[at] = new(Entry)
	}
	e := k.open[at]
	e.Key, e.position, k.row[position] = append(e.Key[:0], key...), uint32(position), address(at)
	k.pool.bytes += e.overhead()
	k.packer.owed += 2
	return e
}

func (k *Keyspace) closeEntry(e *Entry) {
	k.pool.bytes -= e.overhead() + e.size
	e.Value, e.size = nil, 0
	at, last := k.row[e.position], len(k.open)-1
	moved := k.open[last]
	k.open[at], k.row[moved.position] = moved, at
	k.open[last] = e
	if cap(e.Key) > maxPackedKey {
		k.open[last] = nil
	}
	k.open = k.open[:last]
	if cap(k.open) > 4*max(last, keepOpen) {
		k.open = slices.Clone(k.open)
	}
}
