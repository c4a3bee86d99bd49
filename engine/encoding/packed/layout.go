package packed

import (
	"slices"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/ziplist"
	"prevlen/engine/layout"
)

// Kind returns layout.Ziplist or layout.Listpack.
func Kind(l List) layout.Encoding {
	if _, ok := l.(*ziplist.Ziplist); ok {
		return layout.Ziplist
	}
	return layout.Listpack
}

// Layout copies the header, and the entries whose indexes keep accepts. The
// first entry has index first.
func Layout(l List, first int, keep func(index int) bool) *layout.Block {
	block := &layout.Block{Encoding: Kind(l), Size: l.Size(), Len: l.Len(), Header: slices.Clone(l.Bytes()[:l.First()])}
	var digits encoding.Digits
	for index, at := first, l.First(); at < l.End(); index, at = index+1, l.Next(at) {
		if !keep(index) {
			continue
		}
		e := l.Entry(at)
		value, _ := l.Value(at, &digits)
		block.Entries = append(block.Entries, layout.Entry{
			Element: layout.Element{Index: index, Value: layout.NewExcerpt(value), IsInt: e.IsInt},
			Offset:  at, Size: e.Size(),
			Prevlen: slices.Clone(e.Prevlen), Encoding: slices.Clone(e.Encoding),
			Payload: layout.NewExcerpt(e.Payload), Backlen: slices.Clone(e.Backlen),
		})
	}
	return block
}

// Memory tells the values of l from the rest of its bytes. Like MEMORY USAGE, it
// leaves out the allocator's rounding.
func Memory(l List) layout.Memory {
	var values int64
	for at, end := l.First(), l.End(); at < end; {
		e := l.Entry(at)
		values += int64(len(e.Payload))
		if e.IsInt && len(e.Payload) == 0 {
			values += int64(len(e.Encoding)) // the encoding holds a small integer itself
		}
		at += e.Size()
	}
	return layout.Memory{Values: values, Overhead: int64(l.Size()) - values}
}

// KindOf returns the kind of list that the version uses.
func KindOf(version encoding.Version) layout.Encoding { return layout.Encoding(Name(version)) }
