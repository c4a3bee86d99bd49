package quicklist

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/lzf"
	"prevlen/engine/encoding/packed"
)

// withNodes returns a list of 4 KB nodes, each with one entry and that many bytes in all.
func withNodes(version encoding.Version, sizes ...int) *Quicklist {
	q := new(Quicklist)
	q.Reset(Options{Version: version, Fill: -1})
	for _, size := range sizes {
		block := packed.New(version)
		for length := size; block.Size() != size; length-- {
			block.Reset()
			packed.Push(block, after, make([]byte, length))
		}
		q.AppendNode(block.Bytes(), false)
	}
	return q
}

func TestANodeTakesWhatRedisEstimatesToFit(t *testing.T) {
	for _, c := range []struct {
		version          encoding.Version
		length, overhead int
	}{{encoding.Redis8, 1, 8}, {encoding.Redis62, 63, 2}, {encoding.Redis62, 64, 3}, {encoding.Redis62, 253, 3}, {encoding.Redis62, 254, 7}} {
		for excess := range 2 {
			q := withNodes(c.version, 4096-c.length-c.overhead+excess)
			q.Push(after, make([]byte, c.length))
			if q.nodes != 1+excess {
				t.Errorf("%+v: %d nodes with an excess of %d", c, q.nodes, excess)
			}
		}
	}
}

func TestNodesMergeIfTheyFitUnderOneHeader(t *testing.T) {
	for version, saved := range map[encoding.Version]int{encoding.Redis62: 11, encoding.Redis8: 7} {
		for excess := range 2 {
			q := withNodes(version, 2000, 2096+saved+excess)
			if merged := q.merge(q.head, q.tail); merged != (excess == 0) {
				t.Errorf("%v: merged is %t with an excess of %d", version, merged, excess)
			}
		}
	}
}

func TestANodeIsCompressedIfItHas48BytesAndSaves9(t *testing.T) {
	noise := make([]byte, 50)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, unique := range []int{0, len(noise)} {
		for repeated := range 60 {
			var q Quicklist
			q.Reset(Options{Version: encoding.Redis8, Fill: 1, Depth: 1})
			for range 3 {
				q.Push(after, append(bytes.Repeat([]byte("x"), repeated), noise[:unique]...))
			}
			raw := q.head.bytes()
			saving := len(raw) - len(lzf.Compress(nil, raw))
			if compressed := q.head.next.block == nil; compressed != (len(raw) >= 48 && saving >= 9) {
				t.Errorf("compressed is %t for %d bytes that would save %d", compressed, len(raw), saving)
			}
		}
	}
}
