package resp

import (
	"bytes"
	"testing"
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
