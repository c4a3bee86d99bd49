package rdb

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/list"
)

func TestChecksum(t *testing.T) {
	if got := checksum([]byte("123456789")); got != 0xe9c6d914c4b8d9ca {
		t.Errorf("got %x", got)
	}
}

func sealed(body string) []byte { return appendFooter([]byte(body), rdb8) }

// written returns a string as a body holds it, compressed if that pays.
func written(s []byte) string {
	w := writer{compress: true}
	w.string(s)
	return string(w.buf)
}

func listpackOf(values ...string) string {
	block := packed.New(encoding.Redis8)
	for _, value := range values {
		block.Insert(block.End(), []byte(value))
	}
	return written(block.Bytes())
}

func TestAnyDamageIsFound(t *testing.T) {
	payload := sealed("\x12\x01\x02" + listpackOf("a", "1"))
	if _, err := Decode(payload, 1<<20); err != nil {
		t.Fatal(err)
	}
	for i := range payload {
		payload[i] ^= 0x10
		_, flipped := Decode(payload, 1<<20)
		payload[i] ^= 0x10
		if _, cut := Decode(payload[:i], 1<<20); !errors.Is(flipped, ErrFooter) || !errors.Is(cut, ErrFooter) {
			t.Errorf("at byte %d: %v, and %v", i, flipped, cut)
		}
	}
	if _, err := Decode(appendFooter([]byte("\x00\x00"), rdb8+1), 1<<20); !errors.Is(err, ErrFooter) {
		t.Errorf("a later version gives %v", err)
	}
}

func TestLiesAreRefusedInLittleMemory(t *testing.T) {
	const billion = "\x80\x40\x00\x00\x00"
	for _, row := range []struct {
		name, body string
		want       error
	}{
		{"no body", "", ErrFormat},
		{"unknown type", "\x63\x00", ErrFormat},
		{"stream", "\x1b\x00", ErrOtherType},
		{"field expiry", "\x19\x00", ErrFieldExpiry},
		{"bytes left over", "\x00\x01ab", ErrFormat},
		{"long string", "\x00" + billion + "a", ErrFormat},
		{"length of 2^63", "\x00\x81\x80\x00\x00\x00\x00\x00\x00\x00", ErrFormat},
		{"unknown length", "\x00\x82\x00\x00\x00\x00", ErrFormat},
		{"cut integer", "\x00\xc2\x01", ErrFormat},
		{"long LZF", "\x00\xc3\x02\x80\x10\x00\x00\x00\x00a", ErrFormat},
		{"short LZF", "\x00\xc3\x02\x05\x00a", ErrFormat},
		{"many elements", "\x01" + billion + "\x01a", ErrFormat},
		{"many nodes", "\x12" + billion + "\x02" + listpackOf("a"), ErrFormat},
		{"no elements", "\x01\x00", ErrFormat},
		{"only an empty node", "\x12\x01\x02" + listpackOf(), ErrFormat},
		{"empty plain node", "\x12\x01\x01\x00", ErrFormat},
		{"unknown node", "\x12\x01\x03" + listpackOf("a"), ErrFormat},
		{"listpack for a ziplist", "\x0e\x01" + listpackOf("a", "b"), ErrFormat},
		{"field without a value", "\x10" + listpackOf("a", "1", "b"), ErrFormat},
		{"packed field twice", "\x10" + listpackOf("a", "1", "a", "2"), ErrFormat},
		{"field twice", "\x04\x02\x01a\x01b\x01a\x01c", ErrFormat},
		{"member twice", "\x02\x02\x011\xc0\x01", ErrFormat},
		{"intset out of order", "\x0b\x0c\x02\x00\x00\x00\x02\x00\x00\x00\x02\x00\x01\x00", ErrFormat},
		{"scores out of order", "\x11" + listpackOf("a", "2", "b", "1"), ErrFormat},
		{"ties out of order", "\x11" + listpackOf("b", "1", "a", "1"), ErrFormat},
		{"score that is no number", "\x11" + listpackOf("a", "x"), ErrFormat},
		{"NaN", "\x05\x01\x01a\x00\x00\x00\x00\x00\x00\xf8\x7f", ErrFormat},
		{"NaN as text", "\x03\x01\x01a\xfd", ErrFormat},
		{"large string", "\x00" + written(make([]byte, 2<<20)), ErrTooLarge},
		{"many large strings", "\x01\x3f" + strings.Repeat(written(make([]byte, 100<<10)), 0x3f), ErrTooLarge},
		{"many empty strings", "\x01\x80\x00\x10\x00\x00" + strings.Repeat("\x00", 1<<20), ErrTooLarge},
	} {
		payload := sealed(row.body)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(payload, 1<<20)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, row.want) || allocated > 2<<20 {
			t.Errorf("%s: %v, after %d bytes", row.name, err, allocated)
		}
	}
}

func TestLimitCountsTheNodesOfALinkedList(t *testing.T) {
	v, err := Decode(sealed("\x12\x01\x02"+listpackOf(strings.Split(strings.Repeat("1", 100_000), "")...)), 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	for version, want := range map[encoding.Version]error{encoding.Redis30: ErrTooLarge, encoding.Redis8: nil} {
		config := list.Defaults(version)
		if err := v.Restore(nil, list.New(&config), version); !errors.Is(err, want) {
			t.Errorf("under %s: %v", version, err)
		}
	}
}
