package hashtable

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// An Index finds positions in a row by the hashes of their keys. It never sees
// a key, so it serves any kind of row. The zero Index is empty.
//
// It uses open addressing: a hash picks a slot, and if that is taken the next
// free one is used.
type Index struct {
	slots []slot // a power of two long, and at most four fifths full
	used  int
}

// A slot holds one more than a position, so that the zero slot is free.
type slot struct{ hash, pos uint32 }

const minSlots = 8

// The seed differs in each process, so that nobody can prepare keys that collide.
var seed = maphash.MakeSeed()

// Hash returns the hash of a key.
func Hash(key []byte) uint32 { return uint32(maphash.Bytes(seed, key)) }

// Find returns the position with this hash for which match is true, or -1.
func (x *Index) Find(hash uint32, match func(pos int) bool) int {
	for i := hash; x.used > 0; i++ {
		s := x.slots[i&uint32(len(x.slots)-1)]
		if s.pos == 0 || s.hash == hash && match(int(s.pos)-1) {
			return int(s.pos) - 1
		}
	}
	return -1
}

// Touch reads the first slot that Find would, to bring it into the processor's
// cache. It returns the position there, or -1.
func (x *Index) Touch(hash uint32) int {
	if x.used == 0 {
		return -1
	}
	return int(x.slots[hash&x.mask()].pos) - 1
}

// Insert records a new position.
func (x *Index) Insert(hash uint32, pos int) {
	x.Grow(1)
	x.used++
	x.fill(slot{hash, uint32(pos + 1)})
}

// Grow makes room for count more positions.
func (x *Index) Grow(count int) {
	if size := slotsFor(x.used + count); size > len(x.slots) {
		x.resize(size)
	}
}

func slotsFor(count int) int { return max(1<<bits.Len(uint(count*5/4)), minSlots) }

// Move records that a key has changed its position.
func (x *Index) Move(hash uint32, from, to int) { x.slots[x.slotOf(hash, from)].pos = uint32(to + 1) }

// Delete forgets a position.
func (x *Index) Delete(hash uint32, pos int) {
	// A search stops at a free slot, so pull back the later slots that were
	// placed past this one.
	hole, mask := x.slotOf(hash, pos), x.mask()
	for i := (hole + 1) & mask; x.slots[i].pos != 0; i = (i + 1) & mask {
		if displacement := (i - x.slots[i].hash) & mask; displacement >= (i-hole)&mask {
			x.slots[hole], hole = x.slots[i], i
		}
	}
	x.slots[hole] = slot{}
	x.used--
	if len(x.slots) > 8*max(x.used, minSlots) {
		x.resize(len(x.slots) / 2)
	}
}

// Clone returns a copy that shares no memory with x.
func (x *Index) Clone() Index { return Index{slices.Clone(x.slots), x.used} }

// Memory returns the bytes that the index holds.
func (x *Index) Memory() int { return 8 * len(x.slots) }

func (x *Index) mask() uint32 { return uint32(len(x.slots) - 1) }

func (x *Index) slotOf(hash uint32, pos int) uint32 {
	i := hash & x.mask()
	for x.slots[i].pos != uint32(pos+1) {
		i = (i + 1) & x.mask()
	}
	return i
}

func (x *Index) fill(s slot) {
	i := s.hash & x.mask()
	for x.slots[i].pos != 0 {
		i = (i + 1) & x.mask()
	}
	x.slots[i] = s
}

func (x *Index) resize(size int) {
	old := x.slots
	x.slots = make([]slot, size)
	for _, s := range old {
		if s.pos != 0 {
			x.fill(s)
		}
	}
}
