package encoding

import "prevlen/engine/decimal"

// Digits is room for the text of an integer entry, so that reading one
// allocates nothing.
type Digits [decimal.MaxLen]byte

const digitPairs = "00010203040506070809101112131415161718192021222324252627282930313233343536373839" +
	"40414243444546474849505152535455565758596061626364656667686970717273747576777879" +
	"8081828384858687888990919293949596979899"

// Format returns n in decimal. The result borrows d. It writes in place from the
// right, since the copy that strconv makes shows in a range of integers.
func (d *Digits) Format(n int64) []byte {
	rest, at := uint64(n), len(d)
	if n < 0 {
		rest = -rest
	}
	for ; rest >= 10; rest /= 100 {
		at -= 2
		copy(d[at:at+2], digitPairs[2*(rest%100):][:2])
	}
	if rest > 0 || n == 0 {
		at--
		d[at] = '0' + byte(rest)
	}
	if n < 0 {
		at--
		d[at] = '-'
	}
	return d[at:]
}
