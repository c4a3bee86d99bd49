package layout

import (
	"bytes"
	"slices"
	"testing"
)

func TestKeptIsBothEndsOfARange(t *testing.T) {
	for length := range 4 * KeptAtEachEnd {
		r := Range{5, 4 + length}
		var want []int
		for index := range 100 {
			if r.Keeps(index) {
				want = append(want, index)
			}
		}
		got := slices.Collect(r.Kept())
		if !slices.Equal(got, want) || len(got) != min(length, 2*KeptAtEachEnd) || r.Len() != length {
			t.Fatalf("%v keeps %v, and Keeps says %v", r, got, want)
		}
		if length > 0 && (got[0] != r.Start || got[len(got)-1] != r.Stop) {
			t.Fatalf("%v keeps %v, without an end", r, got)
		}
	}
}

func TestExcerptCopiesBothEnds(t *testing.T) {
	s := slices.Concat([]byte("start"), make([]byte, 1<<20), []byte("end"))
	e := NewExcerpt(s)
	clear(s)
	if !bytes.HasPrefix(e.Head, []byte("start")) || !bytes.HasSuffix(e.Tail, []byte("end")) || e.Len != len(s) || len(e.Head) > excerptSize {
		t.Errorf("got %+v", e)
	}
}

func TestAllocatedIsJemallocsSizeClass(t *testing.T) {
	for size, want := range map[int64]int64{1: 8, 8: 8, 9: 16, 24: 32, 33: 48, 128: 128, 129: 160, 257: 320, 1009: 1024, 8193: 10240} {
		if got := Allocated(size); got != want {
			t.Errorf("Allocated(%d) = %d, want %d", size, got, want)
		}
	}
}

func TestAbridgedKeepsItsStartAndItsLast(t *testing.T) {
	var a Abridged[int]
	for i := range 100 {
		a.Add(i)
	}
	if !slices.Equal(a.Items, []int{0, 1, 2, 3, 4, 5, 6, 99}) || a.Len() != 100 {
		t.Errorf("got %+v", a)
	}
}

func TestSizeAndNodeCount(t *testing.T) {
	for _, c := range []struct {
		value Value
		size  int64
		nodes int
	}{
		{Value{Type: String, Bytes: Excerpt{Len: 5}}, 5, 0},
		{Value{Encoding: Ziplist, Len: 3, Block: &Block{Size: 20}}, 20, 0},
		{Value{Encoding: Linkedlist, Len: 3, Memory: Memory{1, 2, 4}}, 7, 3},
		{Value{Encoding: Quicklist, Len: 9, Chain: &Chain{Len: 2, Size: 40}}, 40, 2},
	} {
		if size, nodes := c.value.Size(), c.value.NodeCount(); size != c.size || nodes != c.nodes {
			t.Errorf("%+v has %d bytes and %d nodes", c.value, size, nodes)
		}
	}
}
