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
	for ; rest >= 10; rest /= 10 {
		at--
		d[at] = '0' + byte(rest%10)
	}
	at--
	d[at] = '0' + byte(rest)
	if n < 0 {
		at--
		d[at] = '-'
	}
	return d[at:]
}
