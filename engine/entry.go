package engine

import "prevlen/engine/list"

// An entry is a key and its value, in the form that commands work on. A
// pointer to one is good until the engine is unlocked, or for as long as the
// key has a deadline.
type entry struct {
	key   []byte
	list  list.List
	text  []byte
	place uint32 // in the keyspace's row
	kind  kind
}

type kind uint8

const (
	listKind kind = iota
	textKind
	appendedKind // Redis calls such a string raw, whatever it holds
)

func (e *entry) isText() bool { return e.kind != listKind }

func (k kind) String() string {
	if k == listKind {
		return "list"
	}
	return "string"
}

// setText makes an entry hold a copy of value.
func (db *database) setText(e *entry, value []byte) {
	if room := cap(e.text) - len(value); e.isText() && 0 <= room && room <= len(value)/4 { // a close fit is kept, however large
		e.text, e.kind = append(e.text[:0], value...), textKind
		return
	}
	db.dropValue(e)
	e.text, e.kind = append(e.text, value...), textKind
	db.engine.memory.keys += textCost(e)
}

// dropValue leaves an empty list, and keeps small buffers for the next value.
func (db *database) dropValue(e *entry) {
	const keptText = 256
	if !e.isText() {
		e.list.Reset(&db.engine.lists)
		return
	}
	db.engine.memory.keys -= textCost(e)
	if e.text, e.kind = e.text[:0], listKind; cap(e.text) > keptText {
		e.text = nil
	}
}

// usuallyOpen is how many keys of a database stay open before some are shelved.
const usuallyOpen = 2048

// at returns the entry at a place in the row, taking it off the shelf if need be.
func (db *database) at(place int) *entry {
	if at := db.row[place]; at&onShelf == 0 {
		return db.open[at]
	}
	return db.unshelve(place)
}

func (db *database) unshelve(place int) *entry {
	r := db.shelf.at(db.row[place])
	e := db.opened(db.openEntry(place, r.key()))
	if r.kind() == listKind {
		e.list.Load(&db.engine.lists, r.value())
	} else {
		db.setText(e, r.value())
		e.kind = r.kind()
	}
	db.engine.memory.keys -= shelvedCost(r)
	db.shelf.discard(r)
	return e
}

func (db *database) opened(e *entry) *entry {
	db.engine.memory.keys += entryCost(e)
	db.sweeps += 2
	db.engine.untidy = true
	return e
}

// tidy goes round the open entries, shelving the small ones, a little faster
// than they were opened. A key that is still in use comes back at little cost.
func (db *database) tidy() {
	for ; db.sweeps > 0 && len(db.open) > db.engine.openLimit; db.sweeps-- {
		db.hand = (db.hand + 1) % len(db.open)
		db.shelve(db.open[db.hand])
	}
	db.sweeps = 0
	db.shelf.compact(db.row)
}

func (db *database) shelve(e *entry) {
	value := e.text
	if !e.isText() {
		if value = e.list.Ziplist(); value == nil {
			return
		}
	}
	if _, expires := db.expiries.get(e); expires || !db.shelf.takes(e.key, value) {
		return
	}
	at := db.shelf.add(e.place, e.kind, e.key, value)
	db.engine.memory.keys += shelvedCost(db.shelf.at(at)) - entryCost(e)
	db.dropValue(e)
	db.closeEntry(e)
	db.row[e.place] = at
}
