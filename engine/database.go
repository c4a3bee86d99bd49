package engine

// A database is a keyspace and the clients that have an interest in its keys.
// SWAPDB moves the keyspace and leaves the clients.
type database struct {
	keyspace
	engine   *Engine
	index    int
	watchers map[string][]*Client
	waiters  map[string][]*Client // oldest first

	// Lately deleted entries, by hash. A queue that empties and refills gets
	// its own key and buffer back, and allocates nothing.
	spare [256]*entry
}

type keyRef struct {
	db  *database
	key string
}

const maxSpareKey = 256

// findList returns nil for a missing key.
func (db *database) findList(key []byte) (*entry, error) {
	e := db.find(key)
	if e != nil && e.text != nil {
		return nil, errWrongType
	}
	if e != nil {
		db.engine.observer.touch(e)
	}
	return e, nil
}

// findText returns nil for a missing key.
func (db *database) findText(key []byte) (*entry, error) {
	e := db.find(key)
	if e != nil && e.text == nil {
		return nil, errWrongType
	}
	return e, nil
}

// create adds an empty list at a missing key. The caller fills it, and calls changed.
func (db *database) create(key []byte) *entry {
	hash := db.hash(key)
	e := db.spare[uint8(hash)]
	db.spare[uint8(hash)] = nil
	if e == nil {
		e = new(entry)
	}
	if e.key != string(key) {
		e.key = string(key)
	}
	db.insert(e, hash)
	db.engine.memory.keys += keyCost(e)
	db.engine.observer.touch(e)
	return e
}

// overwrite is create for a key that may exist. An existing key keeps its
// place in the row, so that a SCAN under way still finds it.
func (db *database) overwrite(key []byte) *entry {
	e := db.find(key)
	if e == nil {
		return db.create(key)
	}
	db.dropValue(e)
	db.persist(e)
	db.engine.observer.touch(e)
	return e
}

// setText makes an entry hold a copy of value.
func (db *database) setText(e *entry, value []byte) {
	if old := e.text; old != nil && len(value) <= cap(old.bytes) && cap(old.bytes) <= 2*len(value)+16 {
		*old = text{bytes: append(old.bytes[:0], value...)}
		return
	}
	db.dropValue(e)
	e.text = &text{bytes: append([]byte(nil), value...)}
	db.engine.memory.keys += textCost(e.text)
}

func (db *database) dropValue(e *entry) {
	db.engine.memory.keys -= textCost(e.text)
	e.text = nil
	e.list.Reset(&db.engine.lists)
}

// changed follows every write: it deletes an emptied list, trips the key's
// watchers and lines up its waiters.
func (db *database) changed(e *entry) {
	if e.text == nil && e.list.Len() == 0 {
		db.remove(e)
	} else if len(db.watchers)+len(db.waiters) > 0 {
		db.signal(e.key)
	}
}

func (db *database) remove(e *entry) {
	db.dropValue(e)
	db.persist(e)
	db.engine.memory.keys -= keyCost(e)
	if hash := db.delete(e); len(e.key) <= maxSpareKey {
		db.spare[uint8(hash)] = e
	}
	db.tripWatchers(e.key)
}

func (db *database) signal(key string) {
	db.tripWatchers(key)
	if len(db.waiters[key]) > 0 {
		db.engine.ready = append(db.engine.ready, keyRef{db, key})
	}
}

// signalPresent signals each existing key that a client has an interest in.
func (db *database) signalPresent() {
	for _, interests := range []map[string][]*Client{db.watchers, db.waiters} {
		for key := range interests {
			if db.find([]byte(key)) != nil {
				db.signal(key)
			}
		}
	}
}

func (db *database) flush() {
	db.signalPresent()
	for _, e := range db.entries {
		db.dropValue(e)
		db.engine.memory.keys -= keyCost(e)
	}
	db.engine.memory.keys -= int64(db.expiries.len()) * expiryCost
	db.keyspace = newKeyspace()
}

// expireAt sets an entry's deadline, and deletes it if that has passed.
func (db *database) expireAt(e *entry, at int64) {
	if at <= db.engine.clock.now {
		db.remove(e)
		return
	}
	db.schedule(e, at)
	db.changed(e)
}

func (db *database) schedule(e *entry, at int64) {
	before := db.expiries.len()
	db.expiries.set(e, at)
	db.engine.memory.keys += int64(db.expiries.len()-before) * expiryCost
	db.engine.clock.expect(at)
}

// persist reports whether the entry had a deadline to remove.
func (db *database) persist(e *entry) bool {
	had := db.expiries.remove(e)
	if had {
		db.engine.memory.keys -= expiryCost
	}
	return had
}
