package server

import (
	"bytes"
	"errors"

	"prevlen/engine/resp"
)

const (
	firstBuffer = 2 << 10
	usualBuffer = 64 << 10 // a buffer grows to this just because reads fill it
	largeBuffer = 4 << 20  // past this it is let go when empty
	maxBuffer   = resp.MaxRequest + 2*resp.MaxInline
	maxBatch    = 1024
)

var errHTTP = errors.New("the client speaks HTTP")

// requests holds what a client has sent. The buffer grows with the bytes
// received, never with a size announced.
type requests struct {
	buffer []byte
	parsed int  // how much of the buffer has gone into batches
	busy   bool // the last read filled all the room
	parser resp.Parser
	batch  resp.Batch // borrows from the buffer
	next   int        // the first command of the batch that has not run
	fault  error      // follows the batch
	claim  claim
}

func (r *requests) room() []byte  { return r.buffer[len(r.buffer):cap(r.buffer)] }
func (r *requests) unparsed() int { return len(r.buffer) - r.parsed }
func (r *requests) pending() bool { return r.next < r.batch.Len() }

func (r *requests) filled(n int) {
	r.buffer = r.buffer[:len(r.buffer)+n]
	r.busy = len(r.buffer) == cap(r.buffer)
}

// makeRoom reports false if the server cannot spare the memory.
func (r *requests) makeRoom() bool {
	rest, size := r.buffer[r.parsed:], cap(r.buffer)
	switch {
	case size == 0 || size > largeBuffer && len(rest) == 0:
		size = firstBuffer
	case r.busy && (size < usualBuffer || len(rest) > size/2):
		size = min(2*size, maxBuffer)
	case !r.busy && len(rest) > 0:
		return true
	case !r.pending():
		r.buffer, r.parsed = append(r.buffer[:0], rest...), 0
		return true
	case !r.busy:
		return true // the batch still borrows from the buffer
	}
	const shortestArg, sliceHeader = 6, 24 // each argument will need a header in the batch
	headers := sliceHeader * min(r.parser.PendingArgs(), size/shortestArg)
	if len(rest) == size || !r.claim.resize(size+headers) {
		return false
	}
	r.buffer, r.parsed = append(make([]byte, 0, size), rest...), 0
	if !r.pending() {
		r.batch, r.next = resp.Batch{}, 0 // or it would keep the old buffer alive
	}
	return true
}

// parse fills the batch, and reports whether there is anything in it. Before AUTH,
// requests are parsed one at a time, since an AUTH lifts the limits on the next.
func (r *requests) parse(needsAuth bool) bool {
	r.batch.Reset()
	r.next, r.parser.NeedsAuth = 0, needsAuth
	for r.fault == nil && r.batch.Len() < maxBatch && (!needsAuth || r.batch.Len() == 0) {
		input := r.buffer[r.parsed:]
		size, err := r.parser.Parse(input, &r.batch)
		r.fault = err
		if size == 0 {
			break
		}
		r.parsed += size
		if resp.Kind(input[0]) != resp.Array && isHTTP(input[:size]) {
			r.batch.Reset()
			r.fault = errHTTP
		}
	}
	return r.pending()
}

// isHTTP spots a browser, which a web page can aim at a loopback port with commands in the body.
func isHTTP(line []byte) bool {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
	target, version, _ := bytes.Cut(rest, []byte(" "))
	return bytes.EqualFold(first, []byte("POST")) || bytes.EqualFold(first, []byte("Host:")) ||
		bytes.HasPrefix(target, []byte("/")) && bytes.HasPrefix(version, []byte("HTTP/"))
}

func (r *requests) appendFault(out []byte) []byte {
	if errors.Is(r.fault, errHTTP) {
		return out
	}
	w := resp.Writer{Buf: out}
	w.Error("ERR " + r.fault.Error())
	return w.Buf
}
