package encoding

import (
	"math"
	"strconv"
	"testing"
)

func TestFormatAgreesWithStrconv(t *testing.T) {
	numbers := []int64{math.MinInt64, math.MaxInt64}
	for power := int64(1); power < 1e18; power *= 10 {
		numbers = append(numbers, power-1, power, -power)
	}
	for n := range int64(1100) {
		numbers = append(numbers, n, -n)
	}
	for _, n := range numbers {
		if got, want := new(Digits).Format(n), strconv.FormatInt(n, 10); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAPatternMatchesOnlyItsValue(t *testing.T) {
	values := []string{"", "a", "b", "ab", "bb", "\x00a", "a same ending", "b same ending", "a same ending!"}
	for _, value := range values {
		pattern := NewPattern([]byte(value))
		for _, other := range values {
			for _, before := range []string{"", "a header b"} {
				if pattern.Matches([]byte(before+other), len(before), len(before+other)) != (other == value) {
					t.Errorf("%q against %q after %q gives %t", value, other, before, other != value)
				}
			}
		}
	}
}
