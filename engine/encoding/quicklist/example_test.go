package quicklist_test

import (
	"fmt"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/quicklist"
	"prevlen/engine/layout"
)

func Example() {
	var q quicklist.Quicklist
	show := func() {
		for _, node := range q.Layout(layout.Range{Stop: q.Len() - 1}).Nodes {
			var values []string
			for _, e := range node.Elements() {
				values = append(values, string(e.Value.Head))
			}
			fmt.Print(values)
		}
		fmt.Println()
	}

	q.Reset(quicklist.Options{Version: encoding.Redis8, Fill: 4})
	for _, letter := range "abcdef" {
		q.Push(encoding.Forward, []byte{byte(letter)})
	}
	show()

	// The first node is full, so it splits. Its second half then merges with the next node.
	q.Insert(q.Seek(2), encoding.Forward, []byte("X"))
	show()
	// Output:
	// [a b c d][e f]
	// [a b c][X d e f]
}
