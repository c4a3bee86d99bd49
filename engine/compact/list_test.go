package compact_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"prevlen/engine/compact"
	"prevlen/engine/encoding"
)

func ExampleList() {
	var l compact.List
	l.Clear(encoding.Redis8, 2)
	l.Push([]byte("a"), []byte("1"))
	l.Push([]byte("b"), []byte("2"))
	index, offset, _ := l.Find([]byte("b"))
	l.SetValue(index, offset, []byte("x"))
	fmt.Printf("%d %d % x\n", index, offset, l.Block())
	// Output:
	// 1 11 12 00 00 00 04 00 81 61 02 01 01 81 62 02 81 78 02 ff
}

// Strings of about 250 bytes make a ziplist cascade.
func TestTheIndexAgreesWithAWalk(t *testing.T) {
	for _, version := range encoding.Versions {
		random := rand.New(rand.NewPCG(1, 1))
		padding := func() string { return strings.Repeat("x", []int{0, 0, 248, 249, 250, 251, 300}[random.IntN(7)]) }
		var l compact.List
		l.Clear(version, 2)
		var keys [][]byte
		for step := range 4000 {
			i, value := random.IntN(len(keys)+1), []byte(padding())
			switch action := random.IntN(3); {
			case i == len(keys) || action == 0 && len(keys) < 30:
				key := fmt.Append(nil, step, padding())
				l.Insert(i, l.Offset(i), key, value)
				keys = slices.Insert(keys, i, key)
			case action == 1 && len(keys) > 12:
				count := min(1+random.IntN(2), len(keys)-i)
				l.Delete(i, l.Offset(i), count)
				keys = slices.Delete(keys, i, i+count)
			default:
				l.SetValue(i, l.Offset(i), value)
			}
			for i, key := range keys {
				index, offset, ok := l.Find(key)
				if want := l.Entries.Seek(2 * i); !ok || index != i || offset != want || l.Offset(i) != want {
					t.Fatalf("%s, step %d: element %d at %d is found as %d at %d", version, step, i, want, index, offset)
				}
			}
		}
	}
}
