package listpack_test

import (
	"fmt"

	"prevlen/engine/encoding/listpack"
)

func Example() {
	l := listpack.New()
	for _, value := range []string{"hi", "7", "-300", "70000"} {
		l.Insert(l.End(), []byte(value))
	}

	fmt.Printf("header % x\n", l.Bytes()[:listpack.HeaderSize])
	for at := l.First(); at < l.End(); at = l.Next(at) {
		e := l.Entry(at)
		fmt.Printf("encoding %x, payload [%x], backlen %x\n", e.Encoding, e.Payload, e.Backlen)
	}
	// Output:
	// header 15 00 00 00 04 00
	// encoding 82, payload [6869], backlen 03
	// encoding 07, payload [], backlen 01
	// encoding ded4, payload [], backlen 02
	// encoding f2, payload [701101], backlen 04
}
