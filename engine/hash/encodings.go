package hash

import (
	"prevlen/engine/compact"
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/layout"
)

// pairs is a ziplist or a listpack of field, value, field, value.
type pairs struct{ compact.List }

func (p *pairs) count() int { return p.Len() / 2 }

func (p *pairs) find(field []byte) (at int, ok bool) {
	at, _, ok = p.Find(field, p.First(), p.count(), 2)
	return at, ok
}

func (p *pairs) get(field []byte) (value []byte, ok bool) {
	at, ok := p.find(field)
	if ok {
		value, _ = p.Value(p.Next(at), &p.Digits[1])
	}
	return value, ok
}

func (p *pairs) put(field, value []byte) (added bool) {
	at, ok := p.find(field)
	if ok {
		p.Replace(p.Next(at), value)
	} else {
		p.Push(field)
		p.Push(value)
	}
	return !ok
}

func (p *pairs) remove(field []byte) bool {
	at, ok := p.find(field)
	if ok {
		// One entry at a time, as Redis does: in a ziplist each may cascade.
		p.Delete(at, 1)
		p.Delete(at, 1)
	}
	return ok
}

func (p *pairs) seek(index int) int { return p.Seek(2 * index) }

func (p *pairs) read(at int) (field, value []byte, next int) {
	field, at = p.Value(at, &p.Digits[0])
	value, next = p.Value(at, &p.Digits[1])
	return field, value, next
}

// table is a hashtable from fields to values.
type table struct {
	fields     hashtable.Map[[]byte]
	valueBytes int
}

func (t *table) Encoding() layout.Encoding { return layout.Hashtable }
func (t *table) Block() []byte             { return nil }
func (t *table) HeapSize() int             { return t.fields.Memory() + t.valueBytes }
func (t *table) count() int                { return t.fields.Len() }
func (t *table) seek(index int) int        { return index }

func (t *table) get(field []byte) (value []byte, ok bool) {
	if e := t.fields.Find(field); e != nil {
		return e.Value, true
	}
	return nil, false
}

// put writes over the old value if that is a close fit.
func (t *table) put(field, value []byte) (added bool) {
	const smallWaste = 16
	e, added := t.fields.Add(field)
	t.valueBytes -= cap(e.Value)
	if waste := cap(e.Value) - len(value); added || waste < 0 || waste > max(len(value)/4, smallWaste) {
		e.Value = hashtable.Copy(value)
	} else {
		e.Value = append(e.Value[:0], value...)
	}
	t.valueBytes += cap(e.Value)
	return added
}

func (t *table) remove(field []byte) bool {
	value, found := t.fields.Delete(field)
	t.valueBytes -= cap(value)
	return found
}

func (t *table) read(index int) (field, value []byte, next int) {
	e := &t.fields.Entries()[index]
	return e.Key, e.Value, index + 1
}

func (t *table) clone() *table {
	clone := &table{fields: t.fields.Clone()}
	entries := clone.fields.Entries()
	for i := range entries {
		entries[i].Value = hashtable.Copy(entries[i].Value)
		clone.valueBytes += cap(entries[i].Value)
	}
	return clone
}
