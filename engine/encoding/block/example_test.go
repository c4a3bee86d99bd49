package block_test

import (
	"fmt"

	"prevlen/engine/encoding/block"
)

func Example() {
	var b block.Block
	b.Set([]byte("one three"))
	copy(b.Splice(4, 4, 4)[4:], "two ") // an insert
	b.Splice(0, 4, 0)                   // a delete
	fmt.Printf("%s\n", b.Bytes())
	// Output: two three
}
