package ziplist

import "prevlen/engine/decimal"

// Digits is room to spell an integer entry, so that reading one allocates
// nothing.
type Digits [decimal.MaxLen]byte

// spell writes an integer entry in place, from the right. It is here because
// strconv takes twice as long, which shows in a range of integers.
func (d *Digits) spell(code byte, payload []byte) []byte {
	n := readInt(code, payload)
	rest, at := uint64(n), len(d)
	if n < 0 {
		rest = -rest
	}
	for ; rest >= 100; rest /= 100 {
		at -= 2
		*(*[2]byte)(d[at:]) = pairs[rest%100]
	}
	at -= 2
	if *(*[2]byte)(d[at:]) = pairs[rest]; rest < 10 {
		at++
	}
	if n < 0 {
		at--
		d[at] = '-'
	}
	return d[at:]
}

// pairs is "00" to "99".
var pairs = func() (pairs [100][2]byte) {
	for n := range byte(len(pairs)) {
		pairs[n] = [2]byte{'0' + n/10, '0' + n%10}
	}
	return pairs
}()
