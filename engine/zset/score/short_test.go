package score

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestShortDecimalsAgreeWithTheGeneralAlgorithms(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	short := 0
	for range 200_000 {
		text := fmt.Sprint(random.Int64N(int64(math.Pow10(random.IntN(14)))), ".", fmt.Sprintf("%08d", random.IntN(1e8))[:random.IntN(8)])
		want, _ := strconv.ParseFloat(text, 64)
		if got, ok := parseShort([]byte(text)); ok && got != want {
			t.Fatalf("%s reads as %v", text, got)
		}
		if digits, exponent, ok := shortDigits(nil, want); ok {
			short++
			if wantDigits, wantExponent := grisu2(nil, want); !bytes.Equal(digits, wantDigits) || exponent != wantExponent {
				t.Fatalf("%s gives %se%d, want %se%d", text, digits, exponent, wantDigits, wantExponent)
			}
		}
	}
	if short < 100_000 {
		t.Errorf("only %d were short", short)
	}
}
