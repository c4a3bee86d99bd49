package decimal

import (
	"strconv"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"", "0", "-0", "+1", "01", "-", "7", "-7", " 7", "7 ", "1e3", "-01",
		"9223372036854775807", "9223372036854775808", "-9223372036854775808",
		"-9223372036854775809", "18446744073709551617",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, err := strconv.ParseInt(text, 10, 64)
		canonical := err == nil && strconv.FormatInt(want, 10) == text
		got, ok := Parse([]byte(text))
		if ok != canonical || ok && got != want {
			t.Errorf("Parse(%q) = %d, %t; want %d, %t", text, got, ok, want, canonical)
		}
	})
}
