package engine

// A database is a keyspace and the clients that have an interest in its keys.
// SWAPDB moves the keyspace and leaves the clients.
type database struct {
	keyspace
	engine       *Engine
	index        int
	watchers     map[string][]*Client
	waiters      map[string][]*Client // oldest first
	sweeps, hand int                  // how many open entries tidy should look at, and the last that it did
}

type keyRef struct {
	db  *database
	key string
}

// find returns nil for a missing key.
func (db *database) find(key []byte) *entry {
	if place := db.placeOf(key); place >= 0 {
		return db.at(place)
	}
	return nil
}

func (db *database) has(key []byte) bool { return db.placeOf(key) >= 0 }

// findList returns nil for a missing key.
func (db *database) findList(key []byte) (*entry, error) {
	e := db.find(key)
	if e != nil && e.isText() {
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
	if e != nil && !e.isText() {
		return nil, errWrongType
	}
	return e, nil
}

// peekText leaves a shelved string where it is. It returns nil for a list or a missing key.
func (db *database) peekText(key []byte) []byte {
	place := db.placeOf(key)
	if place < 0 || db.kindAt(place) == listKind {
		return nil
	}
	if at := db.row[place]; at&onShelf != 0 {
		return db.shelf.at(at).value()
	} else if text := db.open[at].text; text != nil {
		return text
	}
	return []byte{}
}

// create adds an empty list at a missing key. The caller fills it, and calls changed.
func (db *database) create(key []byte) *entry {
	e := db.opened(db.insert(key))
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

// changed follows every write: it deletes an emptied list, trips the key's
// watchers and lines up its waiters.
func (db *database) changed(e *entry) {
	if !e.isText() && e.list.Len() == 0 {
		db.remove(e)
	} else if len(db.watchers)+len(db.waiters) > 0 {
		db.signal(e.key)
	}
}

func (db *database) remove(e *entry) {
	db.dropValue(e)
	db.persist(e)
	db.engine.memory.keys -= entryCost(e)
	db.delete(e)
	db.tripWatchers(e.key)
}

func (db *database) signal(key []byte) {
	db.tripWatchers(key)
	if len(db.waiters[string(key)]) > 0 {
		db.engine.ready = append(db.engine.ready, keyRef{db, string(key)})
	}
}

// signalPresent signals each existing key that a client has an interest in.
func (db *database) signalPresent() {
	for _, interests := range []map[string][]*Client{db.watchers, db.waiters} {
		for key := range interests {
			if db.has([]byte(key)) {
				db.signal([]byte(key))
			}
		}
	}
}

func (db *database) flush() {
	db.signalPresent()
	for _, e := range db.open {
		db.dropValue(e)
		db.engine.memory.keys -= entryCost(e)
	}
	db.engine.memory.keys -= int64(db.shelf.live + (db.len()-len(db.open))*tableCost)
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
