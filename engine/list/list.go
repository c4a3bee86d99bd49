// Package list is Redis's list type, in three generations:
//
//	3.0  a ziplist while it is small, and then a linked list
//	6.2  a quicklist of ziplists
//	8    a listpack while it is small, and a quicklist of listpacks while not
//
// The operations are written once, over the interface in store.go. convert.go
// says when a list changes its encoding.
package list

import (
	"unsafe"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/linkedlist"
	"prevlen/engine/encoding/quicklist"
	"prevlen/engine/layout"
)

// MaxLen is the most elements that a list may hold. Callers must refuse to
// grow a list beyond it.
const MaxLen = linkedlist.MaxLen

// End is an end of a list.
type End = layout.End

// The head is on the left, at index 0.
const (
	Head = layout.Head
	Tail = layout.Tail
)

// inwards returns the direction that leads away from an end.
func inwards(from End) encoding.Direction { return encoding.Direction(1 - 2*int(from)) }

// outwards returns the direction that leads to an end.
func outwards(to End) encoding.Direction { return -inwards(to) }

// mirror turns an index into a distance from that end, or a distance into an index.
func mirror(index int, from End, length int) int {
	if from == Head {
		return index
	}
	return length - 1 - index
}

// Config is what the lists of one engine share. The engine's lock guards it.
type Config struct {
	Version    encoding.Version
	MaxEntries int64 // 3.0's list-max-ziplist-entries
	MaxValue   int64 // 3.0's list-max-ziplist-value
	Fill       int64 // 6.2's list-max-ziplist-size, and 8's list-max-listpack-size
	Depth      int64 // list-compress-depth

	Conversions    int64
	LastConversion layout.Conversion
	Trace          *Trace // nil when off

	digits encoding.Digits
	batch  encoding.Batch
	spare  spareStores
}

// Defaults returns Redis's default settings.
func Defaults(version encoding.Version) Config {
	return Config{Version: version, MaxEntries: 512, MaxValue: 64, Fill: int64(quicklist.DefaultFill)}
}

// List is a list of byte strings.
type List struct {
	config *Config
	store  store
	length int // that of the store, which commands ask for often
}

// New returns an empty list.
func New(config *Config) *List { return &List{config: config, store: config.newStore()} }

// Len returns the number of elements.
func (l *List) Len() int { return l.length }

// Encoding returns the name that OBJECT ENCODING gives.
func (l *List) Encoding() string { return string(l.store.encoding()) }

// Size returns the bytes that the list takes on the heap, in constant time.
func (l *List) Size() int64 { return int64(unsafe.Sizeof(*l)) + int64(l.store.heapSize()) }

// Clone returns a copy in the same encoding.
func (l *List) Clone() *List { return &List{l.config, l.store.clone(), l.length} }

// Reset empties the list. It keeps a small buffer, so that a queue which swings
// between empty and one element does not allocate.
func (l *List) Reset() {
	l.store.release(&l.config.spare)
	l.store, l.length = l.config.newStore(), 0
}

// open returns the store for a command to work on.
func (l *List) open() store {
	if l.config.Trace != nil {
		return l.config.Trace.of(l)
	}
	return l.store
}
