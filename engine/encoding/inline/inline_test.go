package inline_test

import (
	"bytes"
	"fmt"
	"testing"

	"prevlen/engine/encoding/inline"
)

func Example() {
	for _, text := range []string{"user:1001", "user:1001:session"} {
		s := inline.New([]byte(text))
		fmt.Printf("%s %d\n", s.Bytes(), s.HeapSize())
	}
	// Output:
	// user:1001 0
	// user:1001:session 24
}

func TestAStringIsACopy(t *testing.T) {
	for length := range 40 {
		source := bytes.Repeat([]byte{'a'}, length)
		s := inline.New(source)
		clear(source)
		if got := s.Bytes(); !bytes.Equal(got, bytes.Repeat([]byte{'a'}, length)) {
			t.Errorf("%d bytes read as %q", length, got)
		}
	}
}
