// Package keyspace holds the keys of one database, with their values and
// deadlines. It knows a value only as a Value.
//
// The keys stand in a row with no gaps, which a Go map cannot offer. A position
// in that row is SCAN's cursor and RANDOMKEY's draw.
//
// Two speed tricks are private to this package: small keys that are not in use
// are packed into pages (packed.go), and the keys of coming commands are
// fetched into the processor's cache (prefetch.go).
package keyspace

import (
	"iter"

	"prevlen/engine/deadline"
	"prevlen/engine/encoding/hashtable"
)

// An Entry is a key and its value. It is valid until the key is deleted or
// Release is called.
type Entry struct {
	Key   []byte
	Value Value
	Kind  Kind

	position uint32 // in the row
	size     int64  // of Value, as the pool last counted it
	timer    *deadline.Timer[*Entry]
}

// What this package's structures take on a 64-bit machine.
const (
	tableSize = 4 + 16 // a key's place in the row, and its share of the index
	entrySize = 64 + 8
	timerSize = 32 + 8
)

// Size is the memory that the key and its value took at the last Resized.
func (e *Entry) Size() int64 { return e.overhead() + e.size }

func (e *Entry) overhead() int64 { return tableSize + entrySize + int64(len(e.Key)+7)&^7 }

// Deadline tells when the key expires, in Unix milliseconds.
func (e *Entry) Deadline() (at int64, expires bool) {
	if e.timer == nil {
		return 0, false
	}
	return e.timer.At, true
}

// A Keyspace is a hash table of keys. Each is an open entry or a packed record:
//
//	index --> row --> open[i]
//	              \-> packed
type Keyspace struct {
	pool     *Pool
	index    hashtable.Index
	row      []address
	open     []*Entry // past its length lie spent entries, for reuse
	expiries deadline.Queue[*Entry]

	packed     pages
	packer     packer
	prefetcher prefetcher
}

// New returns an empty keyspace.
func New(pool *Pool) *Keyspace {
	return &Keyspace{pool: pool, packer: packer{keepOpen: keepOpen, fewKeys: fewKeys}}
}

// Len is the number of keys.
func (k *Keyspace) Len() int { return len(k.row) }

// At returns the key at a position, from 0 to Len-1. Deleting a key moves the
// last one into its place, so a walk backwards misses no key that stays.
func (k *Keyspace) At(position int) (key []byte, kind Kind) {
	at := k.row[position]
	if at.isPacked() {
		r := k.packed.at(at)
		return r.key(), r.kind()
	}
	return k.open[at].Key, k.open[at].Kind
}

// KindOf tells what a key holds.
func (k *Keyspace) KindOf(key []byte) (kind Kind, exists bool) {
	position := k.positionOf(key)
	if position < 0 {
		return 0, false
	}
	_, kind = k.At(position)
	return kind, true
}

// Find returns nil for a missing key.
func (k *Keyspace) Find(key []byte) *Entry {
	position := k.positionOf(key)
	if position < 0 {
		return nil
	}
	return k.entryAt(position)
}

// Peek is Find for a command that only reads very many keys. The value is
// valid until the next Peek, and is nil for a missing key.
func (k *Keyspace) Peek(key []byte) Value {
	position := k.positionOf(key)
	switch {
	case position < 0:
		return nil
	case k.row[position].isPacked():
		return k.peekPacked(k.packed.at(k.row[position]))
	}
	return k.open[k.row[position]].Value
}

// All yields every entry. Each is valid only until the next, and none may be deleted.
func (k *Keyspace) All() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for position := 0; position < k.Len() && yield(k.entryAt(position)); position++ {
			k.Release()
		}
	}
}

// Add stores a value at a missing key.
func (k *Keyspace) Add(key []byte, kind Kind, value Value) *Entry {
	e := k.openEntry(k.insert(key), key)
	e.Kind, e.Value = kind, value
	return e
}

// Replace gives a key another value. It keeps its deadline, and its position,
// so that a SCAN under way still finds it.
func (k *Keyspace) Replace(e *Entry, kind Kind, value Value) {
	k.recycle(e)
	e.Kind, e.Value = kind, value
}

// Resized must follow Add, Replace and every write to the entry's value.
func (k *Keyspace) Resized(e *Entry) {
	size := e.Value.Size()
	k.pool.bytes += size - e.size
	e.size = size
}

// Delete removes a key. The entry's Key stays readable until another is added or found.
func (k *Keyspace) Delete(e *Entry) {
	k.recycle(e)
	k.Detach(e)
}

// Detach is Delete for a value that lives on under another key.
func (k *Keyspace) Detach(e *Entry) {
	k.Persist(e)
	k.index.Delete(hashtable.Hash(e.Key), int(e.position))
	k.closeEntry(e)
	k.fillGap(int(e.position))
}

func (k *Keyspace) recycle(e *Entry) {
	k.pool.bytes -= e.size
	k.pool.put(e.Kind, e.Value)
	e.size = 0
}

// Clear deletes every key.
func (k *Keyspace) Clear() {
	if k.Len() == 0 {
		return
	}
	for _, e := range k.open {
		k.pool.bytes -= e.overhead() + e.size
	}
	k.pool.bytes -= int64(k.packed.live + (k.Len()-len(k.open))*tableSize + k.expiries.Len()*timerSize)
	*k = *New(k.pool)
}

// Expire sets a key's deadline. Deleting the key when it is due is up to the caller.
func (k *Keyspace) Expire(e *Entry, at int64) {
	if e.timer != nil {
		k.expiries.Move(e.timer, at)
		return
	}
	e.timer = k.expiries.Add(e, at)
	k.pool.bytes += timerSize
}

// Persist removes a key's deadline, and reports whether it had one.
func (k *Keyspace) Persist(e *Entry) bool {
	if e.timer == nil {
		return false
	}
	k.expiries.Remove(e.timer)
	e.timer = nil
	k.pool.bytes -= timerSize
	return true
}

// NextDeadline is the earliest deadline, or the end of time.
func (k *Keyspace) NextDeadline() int64 { return k.expiries.Next() }

// Due returns a key whose deadline is no later than now, or nil.
func (k *Keyspace) Due(now int64) *Entry {
	if k.expiries.Len() == 0 || k.expiries.Next() > now {
		return nil
	}
	return k.expiries.At(0).Owner
}

// Expiring counts the keys with a deadline. Their mean time to live is an
// estimate from a sample, as Redis's is.
func (k *Keyspace) Expiring(now int64) (count int, meanTTL int64) {
	count = k.expiries.Len()
	samples := min(count, 64)
	for i := range samples {
		meanTTL += (k.expiries.At(i*count/samples).At - now) / int64(samples)
	}
	return count, meanTTL
}
