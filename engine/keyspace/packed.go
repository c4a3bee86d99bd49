package keyspace

const (
	keepOpen = 2048    // how many keys stay open before some are packed
	fewKeys  = 1 << 14 // up to this many, each key that is used again earns one more open place
)

// The packer goes round the open entries like the hand of a clock, a little
// faster than they are opened. A key that is still in use comes back cheaply.
type packer struct {
	keepOpen, fewKeys int
	reopened          int // how many keys have been unpacked while there were few
	owed              int // how many entries it has yet to look at
	hand              int
	buffer            []byte
	peeked            [kindCount]Value
}

// Release says that the caller holds no entries, so that they may be moved.
func (k *Keyspace) Release() {
	if k.packer.owed > 0 {
		k.sweep()
	}
}

func (k *Keyspace) sweep() {
	p := &k.packer
	if k.Len() > p.fewKeys {
		p.reopened = 0
	}
	for ; p.owed > 0 && len(k.open) > p.keepOpen+p.reopened; p.owed-- {
		p.hand = (p.hand + 1) % len(k.open)
		k.pack(k.open[p.hand])
	}
	p.owed = 0
	k.packed.compact(k.row)
}

// pack leaves alone a key that is large or has a deadline.
func (k *Keyspace) pack(e *Entry) {
	if e.timer != nil || e.size > 4*maxPackedValue {
		return
	}
	value, ok := e.Value.AppendPacked(k.packer.buffer[:0])
	if !ok {
		return
	}
	k.packer.buffer = value
	if !k.packed.takes(e.Key, value) {
		return
	}
	at, r := k.packed.add(e.position, e.Kind, e.Key, value)
	k.pool.bytes += tableSize + int64(len(r))
	k.recycle(e)
	k.closeEntry(e)
	k.row[e.position] = at
}

func (k *Keyspace) unpack(position int) *Entry {
	r := k.packed.at(k.row[position])
	e := k.openEntry(position, r.key())
	e.Kind, e.Value = r.kind(), k.pool.Get(r.kind())
	e.Value.Unpack(r.value())
	k.Resized(e)
	k.pool.bytes -= tableSize + int64(r.size())
	k.packed.discard(r)
	k.packer.reopened++
	return e
}

func (k *Keyspace) peekPacked(r record) Value {
	v := &k.packer.peeked[r.kind()]
	if *v == nil {
		*v = k.pool.New(r.kind())
	}
	(*v).Reset()
	(*v).Unpack(r.value())
	return *v
}
