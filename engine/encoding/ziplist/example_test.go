package ziplist_test

import (
	"fmt"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/ziplist"
)

func Example() {
	z := ziplist.New(encoding.Redis30)
	z.Insert(z.End(), []byte("hi"))
	z.Insert(z.End(), []byte("300"))

	fmt.Printf("header % x\n", z.Bytes()[:ziplist.HeaderSize])
	for at := z.First(); at < z.End(); at = z.Next(at) {
		e := z.Entry(at)
		fmt.Printf("prevlen %x, encoding %x, payload %x\n", e.Prevlen, e.Encoding, e.Payload)
	}
	// Output:
	// header 13 00 00 00 0e 00 00 00 02 00
	// prevlen 00, encoding 02, payload 6869
	// prevlen 04, encoding c0, payload 2c01
}

// Entries of 253 bytes are the largest that a narrow prevlen can describe. One
// larger entry in front of them makes them all grow.
func Example_cascade() {
	z := ziplist.New(encoding.Redis30)
	for range 3 {
		z.Insert(z.End(), make([]byte, 250))
	}
	z.OnResize = func(r ziplist.Resize) {
		fmt.Printf("to record %d, an entry grows from %d to %d bytes\n", r.PrevSize, r.From, r.To)
	}
	z.Insert(z.First(), make([]byte, 300))
	// Output:
	// to record 303, an entry grows from 253 to 257 bytes
	// to record 257, an entry grows from 253 to 257 bytes
	// to record 257, an entry grows from 253 to 257 bytes
}
