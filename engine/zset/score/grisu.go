package score

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"sync"
)

// Redis 8 finds a score's digits with Florian Loitsch's Grisu2. Its digits
// always read back as the same float64, but for about one number in a thousand
// they are not the shortest or the closest, which are what strconv gives: 1e23
// prints as 99999999999999990000000.

// A wide is mantissa × 2^exponent, with 11 more bits than a float64.
type wide struct {
	mantissa uint64
	exponent int
}

func (w wide) normalized() wide {
	shift := bits.LeadingZeros64(w.mantissa)
	return wide{w.mantissa << shift, w.exponent - shift}
}

// times returns the mantissa of a product, rounded to 64 bits.
func (w wide) times(other wide) uint64 {
	high, low := bits.Mul64(w.mantissa, other.mantissa)
	return high + low>>63
}

// grisu2 returns the digits of a positive, finite f, which is digits × 10^exponent.
func grisu2(dst []byte, f float64) (digits []byte, exponent int) {
	low, value, high := neighborhood(f)
	scale, power := scaleFor(high.exponent)

	// Scale by 10^power into fixed point, and narrow the interval by the error
	// of the scaling. Any number inside it reads back as f.
	fractionBits := -(high.exponent + scale.exponent + 64)
	one := uint64(1) << fractionBits
	upper := high.times(scale) - 1
	width := upper - (low.times(scale) + 1)
	distance := upper - value.times(scale)

	// Take the digits of the upper end until what is left of it is within the interval.
	whole, fraction := upper>>fractionBits, upper&(one-1)
	if fraction <= width {
		unit, dropped := uint64(1), 0
		for whole >= unit*10 && (whole%(unit*10))<<fractionBits+fraction <= width {
			unit, dropped = unit*10, dropped+1
		}
		digits = strconv.AppendUint(dst, whole/unit, 10)
		return approach(digits, (whole%unit)<<fractionBits+fraction, unit<<fractionBits, width, distance), dropped - power
	}
	digits = strconv.AppendUint(dst, whole, 10)
	for exponent = -power; fraction >= width; exponent-- {
		fraction, width, distance = fraction*10, width*10, distance*10
		digits = append(digits, '0'+byte(fraction>>fractionBits))
		fraction &= one - 1
	}
	return approach(digits, fraction, one, width, distance), exponent
}

// approach lowers the last digit, which is worth unit, while that brings the
// number closer to f and keeps it in the interval. The number is now rest below
// the upper end, and f is distance below it.
func approach(digits []byte, rest, unit, width, distance uint64) []byte {
	for rest < distance && width-rest >= unit && (rest+unit < distance || distance-rest > rest+unit-distance) {
		digits[len(digits)-1]--
		rest += unit
	}
	return digits
}

// neighborhood returns f and the points halfway to the floats on either side,
// all with one exponent.
func neighborhood(f float64) (low, value, high wide) {
	const hiddenBit, bias = 1 << 52, 1075
	raw := math.Float64bits(f)
	value = wide{raw & (hiddenBit - 1), 1 - bias}
	if stored := int(raw >> 52); stored != 0 {
		value = wide{value.mantissa | hiddenBit, stored - bias}
	}
	high = wide{2*value.mantissa + 1, value.exponent - 1}.normalized()
	low = wide{2*value.mantissa - 1, value.exponent - 1}
	if value.mantissa == hiddenBit { // floats are twice as dense below a power of two
		low = wide{4*value.mantissa - 1, value.exponent - 2}
	}
	low = wide{low.mantissa << (low.exponent - high.exponent), high.exponent}
	return low, value.normalized(), high
}

const firstPower, powerStep, powerCount = -348, 8, 87

// scaleFor returns a power of ten whose product with a number of this binary
// exponent has 32 to 60 bits of fraction. Two may qualify, and the first guess
// decides between them as in Redis.
func scaleFor(exponent int) (scale wide, power int) {
	table := powersOfTen()
	i := (int(float64(-(exponent+powerCount))*(math.Ln2/math.Ln10)) - firstPower) / powerStep
	for exponent+table[i].exponent+64 < -60 {
		i++
	}
	for exponent+table[i].exponent+64 > -32 {
		i--
	}
	return table[i], firstPower + i*powerStep
}

var powersOfTen = sync.OnceValue(func() *[powerCount]wide {
	var table [powerCount]wide
	for i := range table {
		power, _, _ := big.ParseFloat("1e"+strconv.Itoa(firstPower+i*powerStep), 10, 64, big.ToNearestEven)
		exponent := power.MantExp(nil) - 64
		mantissa, _ := power.SetMantExp(power, -exponent).Uint64()
		table[i] = wide{mantissa, exponent}
	}
	return &table
})
