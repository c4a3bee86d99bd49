// Package decimal reads integers by Redis's rule, which is stricter than
// strconv's: a number has exactly one spelling.
package decimal

import "math"

// MaxLen is the length of the longest int64, "-9223372036854775808".
const MaxLen = 20

// Parse reports the int64 that text spells canonically. "+1", "01", "-0" and
// " 1" are not integers, so a parsed value always prints back as the same text.
func Parse(text []byte) (int64, bool) {
	digits := text
	negative := len(text) > 1 && text[0] == '-'
	if negative {
		digits = text[1:]
	}
	if len(digits) == 0 || len(digits) >= MaxLen || digits[0] == '0' && len(text) > 1 {
		return 0, false
	}
	var n uint64 // 19 digits cannot overflow it
	for _, digit := range digits {
		if digit-'0' > 9 {
			return 0, false
		}
		n = n*10 + uint64(digit-'0')
	}
	if negative && n <= -math.MinInt64 {
		return -int64(n), true
	}
	if n > math.MaxInt64 {
		return 0, false
	}
	return int64(n), true
}
