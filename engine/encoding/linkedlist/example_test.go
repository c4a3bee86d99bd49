package linkedlist_test

import (
	"fmt"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/linkedlist"
)

func Example() {
	var l linkedlist.List
	l.PushTail([]byte("b"))
	l.PushTail([]byte("d"))
	l.PushHead([]byte("a"))

	// Finding a place takes a walk. Inserting there changes two links.
	c := l.Head()
	skipped, _ := l.Find(&c, []byte("d"), encoding.Forward, l.Len())
	l.Insert(c, encoding.Backward, []byte("c"))

	values, c := make([][]byte, l.Len()), l.Tail()
	l.Read(&c, encoding.Backward, values)
	fmt.Printf("passed %d nodes; from the tail: %s\n", skipped, values)
	// Output: passed 2 nodes; from the tail: [d c b a]
}
