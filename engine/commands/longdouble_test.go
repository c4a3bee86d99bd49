package commands

import (
	"math/big"
	"testing"
)

func FuzzPlainDecimalsAgreeWithTheFullParser(f *testing.F) {
	for _, number := range []string{"0.1", "-10.25", ".5", "5.", "9999999999999999999", ".9999999999999999999", "-0", ".", "1.2.3", "--1", ".+1", "1e999999999"} {
		f.Add(number)
	}
	f.Fuzz(func(t *testing.T, number string) {
		parseLongDouble([]byte(number))
		got, ok := parsePlainDecimal([]byte(number))
		if !ok {
			return
		}
		if want, _, err := big.ParseFloat(number, 10, longDoubleBits, big.ToNearestEven); err != nil || got.Cmp(want) != 0 {
			t.Errorf("%q is %v, want %v (%v)", number, got, want, err)
		}
	})
}
