package rdb

import (
	"strings"
	"testing"
)

func TestStringsTakeTheirShortestForm(t *testing.T) {
	for _, row := range []struct {
		s        string
		compress bool
		start    string
	}{
		{"-128", false, "\xc0\x80"},
		{"128", false, "\xc1\x80\x00"},
		{"-32769", false, "\xc2\xff\x7f\xff\xff"},
		{"01", false, "\x0201"},
		{strings.Repeat("x", 63), false, "\x3fx"},
		{strings.Repeat("x", 16383), false, "\x7f\xffx"},
		{strings.Repeat("x", 16384), false, "\x80\x00\x00\x40\x00x"},
		{strings.Repeat("x", 20), true, "\x14x"},
		{strings.Repeat("x", 21), true, "\xc3"},
		{"abcdefghijklmnopqrstuvwxyz", true, "\x1aa"},
	} {
		w := writer{compress: row.compress}
		w.string([]byte(row.s))
		r := reader{rest: w.buf, room: 1 << 20}
		if s, _ := r.string(); !strings.HasPrefix(string(w.buf), row.start) || string(s) != row.s || len(r.rest) > 0 {
			t.Errorf("%.30q is written as %.30q, and read as %.30q", row.s, w.buf, s)
		}
	}
}
