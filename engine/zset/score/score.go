// Package score reads and writes the scores of sorted sets as Redis does. Small
// sorted sets store a score as its text, so the text decides their bytes as
// well as every reply.
package score

import (
	"bytes"
	"errors"
	"math"
	"strconv"

	"prevlen/engine/decimal"
)

// Parse reads a score. It refuses NaN, and numbers too large or too small for a float64.
func Parse(text []byte) (float64, bool) {
	f, inRange, ok := parse(text)
	return f, ok && inRange
}

// ParseBound reads one end of a range, where Redis is laxer: it skips leading
// space, takes an empty text for 0, stops at a zero byte, and rounds what is
// out of range to infinity or 0.
func ParseBound(text []byte) (float64, bool) {
	if n, ok := decimal.Parse(text); ok {
		return float64(n), true
	}
	text, _, _ = bytes.Cut(text, []byte{0})
	if len(text) == 0 {
		return 0, true
	}
	f, _, ok := parse(bytes.TrimLeft(text, " \t\n\v\f\r"))
	return f, ok
}

// parse follows C's strtod where Go's grammar differs from it: hex needs no
// exponent, and digits take no underscores.
func parse(text []byte) (f float64, inRange, ok bool) {
	if n, isInteger := decimal.Parse(text); isInteger {
		return float64(n), true, true
	}
	if short, isShort := parseShort(text); isShort {
		return short, true, true
	}
	f, err := strconv.ParseFloat(string(text), 64)
	if err != nil && bytes.ContainsAny(text, "xX") && !bytes.ContainsAny(text, "pP") {
		f, err = strconv.ParseFloat(string(text)+"p0", 64)
	}
	if errors.Is(err, strconv.ErrSyntax) || math.IsNaN(f) || bytes.IndexByte(text, '_') >= 0 {
		return 0, false, false
	}
	return f, err == nil && (f != 0 || spellsZero(text)), true
}

func spellsZero(text []byte) bool {
	exponent := "eE"
	if bytes.ContainsAny(text, "xX") {
		exponent = "pP"
	}
	if at := bytes.IndexAny(text, exponent); at >= 0 {
		text = text[:at]
	}
	return len(bytes.Trim(text, "+-0.xX")) == 0
}

// MaxLen is the length of the longest text of a score.
const MaxLen = 25

// Append writes a score as Redis 8 does, in replies and in listpacks.
func Append(dst []byte, f float64) []byte {
	switch {
	case f == 0 && math.Signbit(f):
		return append(dst, "-0"...)
	case math.Abs(f) <= 1<<62 && f == math.Trunc(f):
		return strconv.AppendInt(dst, int64(f), 10)
	case f < 0:
		dst, f = append(dst, '-'), -f
	}
	if math.IsInf(f, 0) {
		return append(dst, "inf"...)
	}
	var buf [MaxLen]byte
	digits, exponent, isShort := shortDigits(buf[:0], f)
	if !isShort {
		digits, exponent = grisu2(buf[:0], f)
	}
	return appendDecimal(dst, digits, exponent)
}

// appendDecimal writes digits × 10^exponent, plainly if that is short.
func appendDecimal(dst, digits []byte, exponent int) []byte {
	const zeros = "0000000"
	point := len(digits) + exponent // how many digits stand before the point
	scientific := point - 1
	switch {
	case 0 <= exponent && exponent <= len(zeros):
		return append(append(dst, digits...), zeros[:exponent]...)
	case exponent < 0 && (exponent >= -6 || -3 <= scientific && scientific <= 3):
		if point <= 0 {
			return append(append(append(dst, "0."...), zeros[:-point]...), digits...)
		}
		return append(append(append(dst, digits[:point]...), '.'), digits[point:]...)
	}
	dst = append(dst, digits[0])
	if len(digits) > 1 {
		dst = append(append(dst, '.'), digits[1:]...)
	}
	dst = append(dst, 'e')
	if scientific >= 0 {
		dst = append(dst, '+')
	}
	return strconv.AppendInt(dst, int64(scientific), 10)
}

// Append17 writes a score as Redis 3.0 and 6.2 do in ziplists, which is C's
// "%.17g": 0.1 is 0.10000000000000001.
func Append17(dst []byte, f float64) []byte {
	if math.IsInf(f, 0) || f == math.Trunc(f) && math.Abs(f) < 1e17 {
		return Append(dst, f)
	}
	return strconv.AppendFloat(dst, f, 'g', 17, 64)
}
