package score

import (
	"math"
	"strconv"
)

// Most scores are short decimals, such as prices. With at most 15 digits, one
// exact multiplication or division converts them, and gives what the general
// algorithms would.

const maxShortDigits = 15

// parseShort reads digits with a point among them, and perhaps a minus sign.
func parseShort(text []byte) (f float64, ok bool) {
	sign := 1.0
	if len(text) > 0 && text[0] == '-' {
		sign, text = -1, text[1:]
	}
	if len(text) < 2 || len(text) > maxShortDigits+1 {
		return 0, false
	}
	n, point := int64(0), -1
	for i, c := range text {
		switch {
		case c-'0' <= 9:
			n = n*10 + int64(c-'0')
		case c == '.' && point < 0:
			point = i
		default:
			return 0, false
		}
	}
	return sign * float64(n) / math.Pow10(len(text)-1-point), point >= 0
}

// shortDigits is grisu2 for a positive number with few decimals.
func shortDigits(dst []byte, f float64) (digits []byte, exponent int, ok bool) {
	scale, exponent := 1e6, -6
	if f >= 1e9 {
		scale, exponent = 1e3, -3
	}
	// Grisu2 passes over a decimal that is almost halfway to the next float.
	rounded, gap := math.RoundToEven(f*scale), f-math.Nextafter(f, 0)
	if rounded >= 1e15 || math.Abs(math.FMA(f, scale, -rounded)) >= 0.49*gap*scale {
		return nil, 0, false
	}
	n := int64(rounded)
	for ; n%10 == 0; n /= 10 {
		exponent++
	}
	return strconv.AppendInt(dst, n, 10), exponent, true
}
