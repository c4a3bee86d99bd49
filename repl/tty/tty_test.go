package tty

import (
	"io"
	"testing"
	"testing/iotest"
)

func TestCtrlZOnWindowsIsNotTheEndOfInput(t *testing.T) {
	key := make([]byte, 16)
	if n, err := (console{iotest.ErrReader(io.EOF)}).Read(key); string(key[:n]) != "\x1a" || err != nil {
		t.Errorf("got %q, %v", key[:n], err)
	}
}
