package list

import (
	"encoding/binary"
	"iter"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/encoding/quicklist"
)

// settings returns a copy of c in which lists can be built without being traced
// or counted.
func (c *Config) settings() *Config {
	return &Config{Version: c.Version, MaxEntries: c.MaxEntries, MaxValue: c.MaxValue, Fill: c.Fill, Depth: c.Depth}
}

// build returns the list that one RPUSH for each value would make.
func build(config *Config, values iter.Seq[[]byte]) *List {
	l := New(config)
	for value := range values {
		l.Push(Tail, value)
	}
	return l
}

// Rebuild stores the list afresh, under the present version and settings.
func (l *List) Rebuild() { l.replaceStore(build(l.config.settings(), l.All()).store) }

// Store fills an empty list as SORT does.
func (l *List) Store(values iter.Seq[[]byte]) {
	options := l.config.options()
	if options.Version == encoding.Redis62 {
		options.Fill, options.Depth = quicklist.DefaultFill, 0 // it overlooks the settings
	}
	l.fill(options, values)
	l.preferListpack()
}

// fill pushes values into an empty list. After 3.0 that is always a quicklist.
func (l *List) fill(options quicklist.Options, values iter.Seq[[]byte]) {
	if options.Version != encoding.Redis30 {
		l.replaceStore(l.config.newQuickStore(options))
	}
	for value := range values {
		l.Push(Tail, value)
	}
}

// preferListpack makes a quicklist that has just been filled a listpack, if it fits one.
func (l *List) preferListpack() {
	if s, ok := l.store.(*quickStore); ok {
		if _, fits := l.fitsListpack(s, 1); fits {
			l.replaceStore(l.config.listpackOf(s))
		}
	}
}

// AppendPacked appends the list as flat bytes, if it is one block. After the
// block come a quicklist's fill and depth, if it is one, and then the version.
func (l *List) AppendPacked(dst []byte) (flat []byte, ok bool) {
	switch s := l.store.(type) {
	case *blockStore:
		return append(append(dst, s.Bytes()...), byte(s.version)), true
	case *quickStore:
		if o := s.Options(); o.Version == encoding.Redis62 && s.NodeCount() == 1 {
			dst = binary.LittleEndian.AppendUint16(append(dst, s.OnlyBlock().Bytes()...), uint16(o.Fill))
			return append(binary.LittleEndian.AppendUint16(dst, o.Depth), byte(o.Version)), true
		}
	}
	return dst, false
}

// Unpack fills an empty list with a copy of what AppendPacked gave.
func (l *List) Unpack(flat []byte) {
	l.store.release(&l.config.spare)
	version, flat := encoding.Version(flat[len(flat)-1]), flat[:len(flat)-1]
	if version != encoding.Redis62 {
		s := l.config.newBlockStore(version)
		s.Load(flat)
		l.store, l.length = s, s.Len()
		return
	}
	block, options := flat[:len(flat)-4], flat[len(flat)-4:]
	s := l.config.newQuickStore(quicklist.Options{
		Version: version, Fill: quicklist.Fill(binary.LittleEndian.Uint16(options)), Depth: binary.LittleEndian.Uint16(options[2:]),
	})
	s.AppendNode(block, false)
	l.store, l.length = s, s.Len()
}

// blockValues yields the values of a valid block of that version.
func blockValues(version encoding.Version, block []byte) iter.Seq[[]byte] {
	return values(&blockStore{List: packed.Load(version, block)})
}
