package list

import (
	"fmt"

	"prevlen/engine/decimal"
	"prevlen/engine/ziplist"
)

// maxZiplistSize keeps a ziplist's offsets far inside their 32 bits, whatever
// the settings.
const maxZiplistSize = 1 << 30

// Limit is one of the limits of a ziplist.
type Limit uint8

// The first two are settings.
const (
	EntryLimit Limit = iota
	ValueLimit
	SizeLimit
)

// Cause says when and why a list converted.
type Cause struct {
	Limit        Limit
	Got, Allowed int64
	Len          int // the elements that the list had then
}

// String gives the cause as a clause.
func (c Cause) String() string {
	switch c.Limit {
	case EntryLimit:
		return fmt.Sprintf("entry %d exceeds list-max-ziplist-entries %d", c.Got, c.Allowed)
	case ValueLimit:
		return fmt.Sprintf("a %d-byte value exceeds list-max-ziplist-value %d", c.Got, c.Allowed)
	}
	return "the ziplist would exceed 1 GB"
}

// wellWithinLimits is a quick test that spares most pushes the two below.
func (l *List) wellWithinLimits(h *Host, value []byte) bool {
	return int64(l.zip.Len()) < h.MaxEntries && int64(len(value)) <= h.MaxValue &&
		l.zip.Size()+len(value) < maxZiplistSize/2
}

// admitValue converts a ziplist that may not hold value.
func (l *List) admitValue(h *Host, value []byte) {
	if l.linked != nil {
		return
	}
	if cause, refused := h.refuses(value, l.zip.Size()); refused {
		l.convert(h, cause)
	}
}

// admitLen converts a ziplist that may not have that many entries.
func (l *List) admitLen(h *Host, entries int) {
	if l.linked == nil && int64(entries) > h.MaxEntries {
		l.convert(h, Cause{Limit: EntryLimit, Got: int64(entries), Allowed: h.MaxEntries})
	}
}

// refuses reports whether a ziplist of that size may not take value, and why.
func (h *Host) refuses(value []byte, ziplistSize int) (Cause, bool) {
	const maxEntryHeader = 10
	length := int64(len(value))
	if length > h.MaxValue && !isInteger(value) {
		return Cause{Limit: ValueLimit, Got: length, Allowed: h.MaxValue}, true
	}
	size := int64(ziplistSize) + maxEntryHeader + length
	return Cause{Limit: SizeLimit, Got: size, Allowed: maxZiplistSize}, size > maxZiplistSize
}

func isInteger(value []byte) bool {
	_, ok := decimal.Parse(value)
	return ok
}

// convert copies every entry into a node of its own. There is no way back.
func (l *List) convert(h *Host, cause Cause) {
	into := h.spare
	if h.spare = nil; into == nil {
		into = new(linked)
	}
	l.zip.Each(ziplist.HeaderSize, l.zip.Len(), ziplist.Forward, &h.digits, func(value []byte) bool {
		into.PushTail(value)
		return true
	})
	cause.Len = into.Len()
	into.cause = cause
	*l = List{linked: into}
	h.Conversions++
	h.LastCause = cause
	if h.Trace != nil {
		h.Trace.of(l).mark(0, l.Len(), created)
		h.Trace.add(l, Step{Action: Converted, Count: l.Len(), Cause: cause})
	}
}
