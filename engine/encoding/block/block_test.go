package block

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"prevlen/engine/encoding"
)

func TestSpliceFollowsASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var b Block
	var want []byte
	for i := range 20_000 {
		scale := 1 << random.IntN(15)
		from := []int{0, len(want), random.IntN(len(want) + 1)}[random.IntN(3)]
		from = max(from-random.IntN(8), 0)
		to, added := min(from+random.IntN(2*scale), len(want)), bytes.Repeat([]byte{byte(i)}, random.IntN(scale))
		copy(b.Splice(from, to, len(added))[from:], added)
		want = slices.Replace(want, from, to, added...)
		switch random.IntN(30) {
		case 0:
			b.Clip()
		case 1:
			b.Reserve(random.IntN(shrinkSize), encoding.Direction(1-i%2*2))
		}
		if !bytes.Equal(b.Bytes(), want) {
			t.Fatalf("edit %d, of %d to %d, leaves the wrong bytes", i, from, to)
		}
	}
}

// A queue must not move its whole block for each element.
func TestEditsAtTheEndsSeldomMoveTheBlock(t *testing.T) {
	const header, entry, rounds = 10, 12, 10_000
	for _, pushAtFront := range []bool{true, false} {
		var b Block
		b.Set(make([]byte, 6000))
		moves := 0
		for range rounds {
			middle := &b.Bytes()[3000]
			if pushAtFront {
				b.Splice(header, header, entry)
				b.Splice(b.Size()-1-entry, b.Size()-1, 0)
			} else {
				b.Splice(b.Size()-1, b.Size()-1, entry)
				b.Splice(header, header+entry, 0)
			}
			if middle != &b.Bytes()[3000+entry] && middle != &b.Bytes()[3000-entry] {
				moves++
			}
		}
		if moves > rounds/30 {
			t.Errorf("the block moved %d times in %d rounds", moves, rounds)
		}
	}
}

func TestAShrinkingBlockGivesMemoryBack(t *testing.T) {
	var b Block
	b.Set(make([]byte, 1<<20))
	for b.Size() > 0 {
		b.Splice(0, 1024, 0)
		if b.Held() > max(4*b.Size()+4, shrinkSize) {
			t.Fatalf("%d bytes hold %d", b.Size(), b.Held())
		}
	}
}
