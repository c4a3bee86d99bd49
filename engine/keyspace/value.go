package keyspace

import "prevlen/engine/layout"

// A Kind is one of Redis's types.
type Kind uint8

// The kinds of value.
const (
	String Kind = iota
	List
	Hash
	Set
	ZSet

	kindCount
)

// String returns the name that TYPE gives.
func (k Kind) String() string { return [...]string{"string", "list", "hash", "set", "zset"}[k] }

// A Value is all that a keyspace knows about what a key holds.
type Value interface {
	// Len counts the elements, or the bytes of a string.
	Len() int
	// Encoding is the name that OBJECT ENCODING gives.
	Encoding() string
	// Size is the bytes that the value takes on the heap. It must be O(1).
	Size() int64
	// Memory is the bytes that Redis would take for it.
	Memory() layout.Memory
	// Layout describes how the elements from start to stop, which must exist, are stored.
	Layout(start, stop int) layout.Value

	// AppendPacked appends the value as flat bytes, if it has such a form.
	AppendPacked(dst []byte) (packed []byte, ok bool)
	// Unpack fills an empty value with a copy of what AppendPacked gave.
	Unpack(packed []byte)

	// Reset empties the value for reuse. It may keep a small buffer.
	Reset()
	// Rebuild encodes the value afresh, under the present settings.
	Rebuild()
}

// A Pool makes and recycles the values of one engine's keyspaces, and counts
// the memory that they hold. Recycling lets a queue swing between empty and
// one element without allocating.
type Pool struct {
	// New returns an empty value.
	New func(Kind) Value

	bytes int64
	free  [kindCount][]Value
}

// Bytes is what all keys, values and deadlines take. Unlike the runtime's
// figures it is cheap to read, and the same on every run.
func (p *Pool) Bytes() int64 { return p.bytes }

// Get returns an empty value.
func (p *Pool) Get(kind Kind) Value {
	free := p.free[kind]
	if len(free) == 0 {
		return p.New(kind)
	}
	last := len(free) - 1
	v := free[last]
	free[last], p.free[kind] = nil, free[:last]
	return v
}

func (p *Pool) put(kind Kind, v Value) {
	const maxFree = 64
	if len(p.free[kind]) < maxFree {
		v.Reset()
		p.free[kind] = append(p.free[kind], v)
	}
}

// Clear drops the recycled values, which were made under the old settings.
func (p *Pool) Clear() { clear(p.free[:]) }
