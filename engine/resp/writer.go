// Package resp is Redis's wire protocol and its command-line grammar: it
// writes replies, reads requests and replies, and splits and quotes words.
package resp

import (
	"slices"
	"strconv"
)

// A Writer appends replies to Buf, in RESP2 unless RESP3 is set.
type Writer struct {
	Buf   []byte
	RESP3 bool

	// Grow, if set, makes room in a large Buf for n more bytes. If it reports
	// false they are dropped, and it is up to its owner to discard the reply.
	Grow func(n int) bool
}

// LargeReply is the size of Buf from which a Writer asks Grow.
const LargeReply = 256 << 10

// maxHeader is the most that a header and the end of a line take.
const maxHeader = 32

// fits reports whether n bytes and a header may be appended.
func (w *Writer) fits(n int) bool {
	end := len(w.Buf) + n + maxHeader
	return end <= max(cap(w.Buf), LargeReply) || w.Grow == nil || w.Grow(n+maxHeader)
}

// OK writes the status reply OK.
func (w *Writer) OK() { w.Buf = append(w.Buf, "+OK\r\n"...) }

// Status writes a one-line reply.
func (w *Writer) Status(text string) { w.line(Status, text) }

// Error writes an error reply. The text begins with its code, such as "ERR".
func (w *Writer) Error(text string) { w.line(Error, text) }

// Int writes an integer.
func (w *Writer) Int(n int64) { w.header(Integer, n) }

// Double writes the text of a floating-point number, which RESP2 gives as a string.
func (w *Writer) Double(number []byte) {
	if !w.RESP3 {
		w.Bulk(number)
	} else if w.fits(len(number)) {
		w.Buf = append(append(append(w.Buf, byte(Double)), number...), '\r', '\n')
	}
}

// Raw writes replies that are already encoded.
func (w *Writer) Raw(replies []byte) {
	if w.fits(len(replies)) {
		w.Buf = append(w.Buf, replies...)
	}
}

// Bool writes the integer 1 or 0.
func (w *Writer) Bool(yes bool) {
	if yes {
		w.Int(1)
	} else {
		w.Int(0)
	}
}

// Bulk writes a binary-safe string.
func (w *Writer) Bulk(value []byte) {
	// A range of short values is mostly this function, so with room to spare
	// it spells the length itself and checks the capacity once.
	const room = len("$99\r\n") + 99 + len("\r\n")
	n, at := len(value), len(w.Buf)
	if n > 99 || cap(w.Buf)-at < room {
		writeBulk(w, value)
		return
	}
	out, start := (*[room]byte)(w.Buf[at:at+room]), len("$9\r\n")
	out[0], out[1] = byte(Bulk), '0'+byte(n)
	if n > 9 {
		out[1], out[2], start = '0'+byte(n)/10, '0'+byte(n)%10, start+1
	}
	out[start-2], out[start-1] = '\r', '\n'
	copy(out[start:], value)
	out[start+n], out[start+n+1] = '\r', '\n'
	w.Buf = w.Buf[:at+start+n+2]
}

// BulkString is Bulk for a string.
func (w *Writer) BulkString(value string) { writeBulk(w, value) }

// Verbatim writes text meant to be shown as it is, such as INFO's.
func (w *Writer) Verbatim(text string) {
	if !w.RESP3 {
		w.BulkString(text)
		return
	}
	start := len(w.Buf)
	w.BulkString("txt:" + text)
	if len(w.Buf) > start {
		w.Buf[start] = byte(Verbatim)
	}
}

// Null writes a missing string.
func (w *Writer) Null() { w.null("$-1\r\n") }

// NullArray writes a missing array, which only RESP2 tells from Null.
func (w *Writer) NullArray() { w.null("*-1\r\n") }

// Array announces that n replies follow.
func (w *Writer) Array(n int) { w.header(Array, int64(n)) }

// ArrayAt announces, afterwards, that the replies from offset start on are an array of n.
func (w *Writer) ArrayAt(start, n int) {
	var header [maxHeader]byte
	if w.fits(0) {
		w.Buf = slices.Insert(w.Buf, start, appendHeader(header[:0], Array, int64(n))...)
	}
}

// SetAt is ArrayAt for distinct replies.
func (w *Writer) SetAt(start, n int) {
	w.ArrayAt(start, n)
	if w.RESP3 && start < len(w.Buf) {
		w.Buf[start] = byte(Set)
	}
}

// Map announces that n keys follow, each with its value.
func (w *Writer) Map(n int) {
	if w.RESP3 {
		w.header(Map, int64(n))
	} else {
		w.Array(2 * n)
	}
}

// Set announces that n distinct replies follow.
func (w *Writer) Set(n int) {
	if w.RESP3 {
		w.header(Set, int64(n))
	} else {
		w.Array(n)
	}
}

// Command writes a request: an array of bulk strings.
func (w *Writer) Command(args [][]byte) {
	w.Array(len(args))
	for _, arg := range args {
		w.Bulk(arg)
	}
}

func (w *Writer) null(resp2 string) {
	switch {
	case !w.fits(0):
	case w.RESP3:
		w.Buf = append(w.Buf, "_\r\n"...)
	default:
		w.Buf = append(w.Buf, resp2...)
	}
}

func (w *Writer) header(kind Kind, n int64) {
	if w.fits(0) {
		w.Buf = appendHeader(w.Buf, kind, n)
	}
}

// line blanks out line breaks, since an error may quote what the client sent
// and a break would end the reply early.
func (w *Writer) line(kind Kind, text string) {
	if !w.fits(len(text)) {
		return
	}
	w.Buf = append(w.Buf, byte(kind))
	for _, b := range []byte(text) {
		if b == '\r' || b == '\n' {
			b = ' '
		}
		w.Buf = append(w.Buf, b)
	}
	w.Buf = append(w.Buf, '\r', '\n')
}

func writeBulk[S string | []byte](w *Writer, value S) {
	if w.fits(len(value)) {
		w.Buf = append(append(appendHeader(w.Buf, Bulk, int64(len(value))), value...), '\r', '\n')
	}
}

func appendHeader(dst []byte, kind Kind, n int64) []byte {
	dst = strconv.AppendInt(append(dst, byte(kind)), n, 10)
	return append(dst, '\r', '\n')
}
