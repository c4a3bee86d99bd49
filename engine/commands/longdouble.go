package commands

import (
	"bytes"
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"prevlen/engine"
)

// Redis adds floats in C's long double. These functions follow x86-64, where
// that has a 64-bit mantissa, so that 0.1 + 0.2 prints as 0.3.
const (
	longDoubleBits   = 64
	longDoubleMaxExp = 16384
	longDoubleMinExp = -16444
	longDoubleMaxLen = 5 << 10 // of its text
)

const errNotFinite engine.Error = "ERR increment would produce NaN or Infinity"

// parseLongDouble follows C's strtold. It refuses NaN, and what is out of range.
func parseLongDouble(number []byte) (*big.Float, bool) {
	if f, ok := parsePlainDecimal(number); ok {
		return f, true
	}
	// Go's own parser checks the grammar. It has a smaller range, so range errors are left for later.
	text := string(number)
	if bytes.ContainsAny(number, "xX") && !bytes.ContainsAny(number, "pP") {
		text += "p0"
	}
	rough, err := strconv.ParseFloat(text, 64)
	switch {
	case len(number) >= longDoubleMaxLen, errors.Is(err, strconv.ErrSyntax), math.IsNaN(rough), strings.Contains(text, "_"):
		return nil, false
	case err == nil && math.IsInf(rough, 0):
		return big.NewFloat(rough), true
	}
	f, _, err := big.ParseFloat(text, 0, longDoubleBits, big.ToNearestEven)
	return f, err == nil && !f.IsInf() && f.MantExp(nil) <= longDoubleMaxExp && f.MantExp(nil) >= longDoubleMinExp
}

// parsePlainDecimal reads a short number such as -10.25 as 1025 / 100. Both are
// exact, so the one rounding is right, and it is much quicker than big.ParseFloat.
func parsePlainDecimal(number []byte) (*big.Float, bool) {
	const mostDigits = 19
	unsigned, negative := bytes.CutPrefix(number, []byte("-"))
	whole, fraction, _ := bytes.Cut(unsigned, []byte("."))
	if len(whole)+len(fraction) > mostDigits {
		return nil, false
	}
	digits, err := strconv.ParseUint(string(whole)+string(fraction), 10, 64)
	if err != nil {
		return nil, false
	}
	f := new(big.Float).SetUint64(digits)
	if len(fraction) > 0 {
		f.Quo(f, new(big.Float).SetUint64(uint64(math.Pow10(len(fraction)))))
	}
	if negative {
		f.Neg(f)
	}
	return f, true
}

// addFloats appends a + b as INCRBYFLOAT prints it: 17 decimals, less the zeros at the end.
func addFloats(dst []byte, a, b *big.Float) ([]byte, error) {
	if a.IsInf() || b.IsInf() {
		return dst, errNotFinite
	}
	sum := new(big.Float).SetPrec(longDoubleBits).Add(a, b)
	if sum.MantExp(nil) > longDoubleMaxExp {
		return dst, errNotFinite
	}
	digits := strings.TrimSuffix(strings.TrimRight(sum.Text('f', 17), "0"), ".")
	if digits == "-0" {
		digits = "0"
	}
	return append(dst, digits...), nil
}
