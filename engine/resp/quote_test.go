package resp

import (
	"bytes"
	"testing"
	"unicode"
)

func TestAllPlainSeesEveryByteInEveryPlace(t *testing.T) {
	for size := 1; size <= 25; size++ {
		for at := range size {
			for b := range 256 {
				text := bytes.Repeat([]byte(" ~!#[]"), size)[:size]
				text[at] = byte(b)
				if allPlain(text, false) != plainInText[b] || allPlain(text, true) != plainInQuotes[b] {
					t.Fatalf("wrong about %q", text)
				}
			}
		}
	}
}

func TestPrintableAgreesWithUnicode(t *testing.T) {
	for r := range rune(0x10000) {
		if Printable(r) != unicode.IsPrint(r) {
			t.Fatalf("wrong about %U", r)
		}
	}
}
