package block

import "sync"

// Buffer is room in which to prepare bytes for a Splice.
type Buffer struct{ Bytes []byte }

var buffers = sync.Pool{New: func() any { return new(Buffer) }}

// Scratch returns an empty buffer. Buffers are reused, so that a warm edit
// allocates nothing.
func Scratch() *Buffer { return buffers.Get().(*Buffer) }

// Release gives the buffer back.
func (b *Buffer) Release() {
	b.Bytes = b.Bytes[:0]
	buffers.Put(b)
}
