package engine

import (
	"slices"

	"prevlen/engine/keyspace"
)

// A DB is a keyspace and the clients that have an interest in its keys. Every
// change goes through it, so that those clients hear of it.
type DB struct {
	keys     *keyspace.Keyspace
	engine   *Engine
	index    int
	watchers clientsByKey
	waiters  clientsByKey
}

type keyRef struct {
	db  *DB
	key string
}

// clientsByKey holds a line of clients for each key, oldest first.
type clientsByKey map[string][]*Client

func (lines clientsByKey) remove(key string, c *Client) {
	switch line := lines[key]; {
	case len(line) == 1:
		delete(lines, key)
	case line[0] == c:
		line[0], lines[key] = nil, line[1:]
	default:
		at := slices.Index(line, c)
		lines[key] = slices.Delete(line, at, at+1)
	}
}

// Index is the database's number.
func (db *DB) Index() int { return db.index }

// Len is the number of keys.
func (db *DB) Len() int { return db.keys.Len() }

// At returns the key at a position, from 0 to Len-1. A walk backwards misses no key that stays.
func (db *DB) At(position int) ([]byte, keyspace.Kind) { return db.keys.At(position) }

// KindOf tells what a key holds.
func (db *DB) KindOf(key []byte) (kind keyspace.Kind, exists bool) { return db.keys.KindOf(key) }

// Has reports whether a key exists.
func (db *DB) Has(key []byte) bool {
	_, exists := db.keys.KindOf(key)
	return exists
}

// Expiring counts the keys with a deadline, and estimates their mean time to live.
func (db *DB) Expiring() (count int, meanTTL int64) { return db.keys.Expiring(db.engine.clock.now) }

// Find returns nil for a missing key. The entry is valid until the handler returns.
func (db *DB) Find(key []byte) *keyspace.Entry { return db.keys.Find(key) }

// Peek is for a command that only reads very many keys. The value is valid
// until the next Peek, and is nil for a missing key.
func (db *DB) Peek(key []byte) keyspace.Value { return db.keys.Peek(key) }

// Release says that the handler holds no entries. One that writes very many keys calls it after each.
func (db *DB) Release() {
	db.engine.observer.finishAll()
	db.keys.Release()
}

// FindKind is Find for a command that works on one kind of value.
func (db *DB) FindKind(key []byte, kind keyspace.Kind) (*keyspace.Entry, error) {
	e := db.keys.Find(key)
	if e == nil {
		return nil, nil
	}
	if e.Kind != kind {
		return nil, ErrWrongType
	}
	if e.Size() > largeValue && !db.engine.mayWrite(e) {
		return nil, ErrNoRoom
	}
	db.engine.observer.touch(e)
	return e, nil
}

// NewValue returns an empty value that is under no key yet.
func (db *DB) NewValue(kind keyspace.Kind) keyspace.Value { return db.engine.values.Get(kind) }

// Create puts an empty value at a missing key. The caller fills it, and calls Changed.
func (db *DB) Create(key []byte, kind keyspace.Kind) *keyspace.Entry {
	e := db.keys.Add(key, kind, db.NewValue(kind))
	db.engine.observer.touch(e)
	return e
}

// Put stores a value in place of whatever the key holds, with no deadline. The caller calls Changed.
func (db *DB) Put(key []byte, kind keyspace.Kind, value keyspace.Value) *keyspace.Entry {
	e := db.keys.Find(key)
	if e == nil {
		e = db.keys.Add(key, kind, value)
	} else {
		db.keys.Persist(e)
		db.Replace(e, kind, value)
	}
	db.engine.observer.touch(e)
	return e
}

// Replace gives a key another value, and keeps its deadline. The caller calls Changed.
func (db *DB) Replace(e *keyspace.Entry, kind keyspace.Kind, value keyspace.Value) {
	db.engine.observer.finish(e)
	db.keys.Replace(e, kind, value)
}

// Changed follows every write: it counts the memory, tells the key's watchers
// and waiters, and deletes the key if its last element has gone.
func (db *DB) Changed(e *keyspace.Entry) {
	if e.Kind != keyspace.String && e.Value.Len() == 0 {
		db.Remove(e)
		return
	}
	db.keys.Resized(e)
	if db.watched() {
		db.signal(e.Key)
	}
}

// Resized is for a command that changed only how a value is stored.
func (db *DB) Resized(e *keyspace.Entry) { db.keys.Resized(e) }

// Remove deletes a key.
func (db *DB) Remove(e *keyspace.Entry) {
	db.engine.observer.finish(e)
	if db.watched() {
		db.signal(e.Key)
	}
	db.keys.Delete(e)
}

// Move gives an entry's value and deadline to another key, in constant time.
func (db *DB) Move(source *keyspace.Entry, target *DB, key []byte) {
	target.adopt(key, source, source.Value)
	db.signal(source.Key)
	db.keys.Detach(source)
	target.Release()
}

// Copy gives another key a copy of an entry's value, and its deadline.
func (db *DB) Copy(source *keyspace.Entry, target *DB, key []byte) {
	target.adopt(key, source, clone(source.Value))
	target.Release()
}

func (db *DB) adopt(key []byte, source *keyspace.Entry, value keyspace.Value) {
	e := db.Put(key, source.Kind, value)
	if at, expires := source.Deadline(); expires {
		db.keys.Expire(e, at)
	}
	db.Changed(e)
	db.engine.observer.finish(e)
}

// ExpireAt sets a key's deadline and calls Changed, or deletes the key if the deadline has passed.
func (db *DB) ExpireAt(e *keyspace.Entry, at int64) {
	if at <= db.engine.clock.now {
		db.Remove(e)
		return
	}
	db.keys.Expire(e, at)
	db.engine.clock.expect(at)
	db.Changed(e)
}

// Persist removes a key's deadline, and reports whether it had one. The caller calls Changed.
func (db *DB) Persist(e *keyspace.Entry) bool { return db.keys.Persist(e) }

// Flush deletes every key.
func (db *DB) Flush() {
	db.signalAll()
	db.keys.Clear()
}

// Swap exchanges the keys of two databases. Their clients stay.
func (db *DB) Swap(other *DB) {
	// A key changes if it is there before the swap or after it.
	db.signalAll()
	other.signalAll()
	db.keys, other.keys = other.keys, db.keys
	db.signalAll()
	other.signalAll()
}

func (db *DB) watched() bool {
	return len(db.watchers)+len(db.waiters) > 0 || db.engine.onChange != nil
}

func (db *DB) signal(key []byte) {
	db.signalClients(key)
	if db.engine.onChange != nil {
		db.engine.onChange(db.index, append([]byte{}, key...))
	}
}

func (db *DB) signalClients(key []byte) {
	for _, c := range db.watchers[string(key)] {
		c.tx.dirty = true
	}
	if len(db.waiters[string(key)]) > 0 {
		db.engine.ready = append(db.engine.ready, keyRef{db, string(key)})
	}
}

// signalAll signals every existing key. It walks the keys or the clients'
// interests, whichever are fewer.
func (db *DB) signalAll() {
	if db.engine.onChange != nil && db.Len() > 0 {
		db.engine.onChange(db.index, nil)
	}
	if db.Len() < len(db.watchers)+len(db.waiters) {
		for position := range db.Len() {
			key, _ := db.At(position)
			db.signalClients(key)
		}
		return
	}
	for _, interests := range []clientsByKey{db.watchers, db.waiters} {
		for key := range interests {
			if db.Has([]byte(key)) {
				db.signalClients([]byte(key))
			}
		}
	}
}

// OnChange has the engine call changed, with the lock held, whenever a key
// changes as WATCH sees it. A nil key stands for the whole database. nil turns it off.
func (e *Engine) OnChange(changed func(db int, key []byte)) {
	e.lock()
	defer e.unlock()
	e.onChange = changed
}
