package list_test

import (
	"fmt"

	"prevlen/engine/encoding"
	"prevlen/engine/list"
)

func Example() {
	for _, version := range encoding.Versions {
		config := list.Defaults(version)
		l := list.New(&config)
		l.Push(list.Tail, []byte("job"))
		small := l.Encoding()
		l.Push(list.Tail, make([]byte, 10_000))
		large := l.Encoding()
		l.Trim(0, 1)
		fmt.Printf("%v: %s, %s, %s\n", version, small, large, l.Encoding())
	}
	// Output:
	// 3.0: ziplist, linkedlist, linkedlist
	// 6.2: quicklist, quicklist, quicklist
	// 8: listpack, quicklist, listpack
}
