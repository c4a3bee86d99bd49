package hash

import (
	"prevlen/engine/compact"
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/encoding/inline"
	"prevlen/engine/layout"
)

// pairs is a ziplist or a listpack of field, value, field, value.
type pairs struct{ compact.List }

func (p *pairs) seek(index int) int { return p.Offset(index) }

func (p *pairs) get(field []byte) (value []byte, ok bool) {
	_, at, ok := p.Find(field)
	if ok {
		value, _ = p.Entries.Value(p.Entries.Next(at), &p.Digits[1])
	}
	return value, ok
}

func (p *pairs) put(field, value []byte) (added bool) {
	index, at, ok := p.Find(field)
	if ok {
		p.SetValue(index, at, value)
	} else {
		p.Push(field, value)
	}
	return !ok
}

func (p *pairs) remove(field []byte) bool {
	index, at, ok := p.Find(field)
	if ok {
		p.Delete(index, at, 1)
	}
	return ok
}

func (p *pairs) read(at int) (field, value []byte, next int) {
	field, at = p.Entries.Value(at, &p.Digits[0])
	value, next = p.Entries.Value(at, &p.Digits[1])
	return field, value, next
}

// table is a hashtable from fields to values.
type table struct {
	fields     hashtable.Map[inline.String]
	valueBytes int
}

func (t *table) Encoding() layout.Encoding { return layout.Hashtable }
func (t *table) Block() []byte             { return nil }
func (t *table) HeapSize() int             { return t.fields.Memory() + t.valueBytes }
func (t *table) Len() int                  { return t.fields.Len() }
func (t *table) seek(index int) int        { return index }

func (t *table) get(field []byte) (value []byte, ok bool) {
	if e := t.fields.Find(field); e != nil {
		return e.Value.Bytes(), true
	}
	return nil, false
}

func (t *table) put(field, value []byte) (added bool) {
	e, added := t.fields.Add(field)
	t.valueBytes -= e.Value.HeapSize()
	e.Value = inline.New(value)
	t.valueBytes += e.Value.HeapSize()
	return added
}

func (t *table) remove(field []byte) bool {
	value, found := t.fields.Delete(field)
	t.valueBytes -= value.HeapSize()
	return found
}

func (t *table) read(index int) (field, value []byte, next int) {
	e := &t.fields.Entries()[index]
	return e.Key.Bytes(), e.Value.Bytes(), index + 1
}
