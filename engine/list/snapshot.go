package list

import (
	"slices"

	"prevlen/engine/linkedlist"
	"prevlen/engine/ziplist"
)

// These bound a snapshot, and are more than a screen can show.
const (
	keptAtEachEnd = 16
	excerptSize   = 128
)

// Excerpt is the start of a value that may be long.
type Excerpt struct {
	Bytes []byte
	Len   int // of the whole value
}

func excerpt(value []byte) Excerpt {
	return Excerpt{append([]byte(nil), value[:min(len(value), excerptSize)]...), len(value)}
}

// Element is a copy of an entry or of a node.
type Element struct {
	Index  int
	Value  Excerpt
	Size   int    // of the whole entry or node
	Change Change // what a traced command did to it

	// An entry's place and fields.
	Offset, PrevSize  int
	Prevlen, Encoding []byte
	Payload           Excerpt
	IsInt             bool

	// A node's links.
	Prev, Next linkedlist.Node
}

// View is a copy of part of a list, as it lies in memory.
type View struct {
	Linked      bool
	Len         int
	Start, Stop int       // the indexes asked for, inclusive
	Elements    []Element // from Start to Stop, without the middle of a long range

	Header []byte // a ziplist's zlbytes, zltail and zllen
	Zlend  byte
}

// Snapshot is a view, with the figures that put it in context.
type Snapshot struct {
	View
	Held        int64 // the list's Size
	ZiplistSize int64 // the bytes of its entries and header, as they are or would be
	LinkedSize  int64 // the bytes of its nodes, as they are or would be
	Longest     int   // the length of the longest value that is not an integer

	MaxEntries, MaxValue int64
	Cause                Cause // of the conversion, if Linked
}

// Snapshot copies the elements from start to stop, which must exist. It walks
// the whole list, and its size does not depend on the list's.
func (l *List) Snapshot(h *Host, start, stop int) Snapshot {
	s := Snapshot{View: l.view(h, start, stop), Held: l.Size(), MaxEntries: h.MaxEntries, MaxValue: h.MaxValue}
	s.ZiplistSize = ziplist.EmptySize
	entrySize := 0
	for value := range l.Range(new(Host), 0, l.Len(), Head) { // a host of its own keeps this out of the trace
		entrySize = ziplist.EntrySize(entrySize, value)
		s.ZiplistSize += int64(entrySize)
		s.LinkedSize += int64(linkedlist.NodeSize(len(value)))
		if len(value) > s.Longest && !isInteger(value) {
			s.Longest = len(value)
		}
	}
	if s.Linked {
		s.Cause = l.linked.cause
	} else {
		s.ZiplistSize = int64(l.zip.Size()) // its history may have left wide prevlens
	}
	return s
}

func (l *List) view(h *Host, start, stop int) View {
	defer l.settle(h, l.Size())
	v := View{Linked: l.linked != nil, Len: l.Len(), Start: start, Stop: stop}
	if b := l.Ziplist(); b != nil {
		v.Header, v.Zlend = slices.Clone(b[:ziplist.HeaderSize]), b[len(b)-1]
	}
	for index := start; index <= stop; index++ {
		if index == start+keptAtEachEnd {
			index = max(index, stop+1-keptAtEachEnd)
		}
		if v.Linked {
			v.Elements = append(v.Elements, l.nodeAt(index))
		} else {
			v.Elements = append(v.Elements, l.entryAt(h, index))
		}
	}
	return v
}

func (l *List) entryAt(h *Host, index int) Element {
	at, _ := l.zip.Seek(index)
	e := l.zip.Entry(at)
	return Element{
		Index: index, Value: excerpt(l.zip.Value(at, &h.digits)), Size: e.Size(),
		Offset: at, PrevSize: e.PrevSize(), IsInt: e.IsInt(),
		Prevlen: slices.Clone(e.Prevlen), Encoding: slices.Clone(e.Encoding), Payload: excerpt(e.Payload),
	}
}

func (l *List) nodeAt(index int) Element {
	n, _ := l.linked.Seek(index)
	value := l.linked.Value(n)
	return Element{
		Index: index, Value: excerpt(value), Size: linkedlist.NodeSize(len(value)),
		Prev: l.linked.Prev(n), Next: l.linked.Next(n),
	}
}
