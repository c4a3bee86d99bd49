package commands

import (
	"math/bits"
	"slices"
)

// A ranked item sorts by its rank, and only among equal ranks by a comparison.
type ranked struct {
	rank  uint64
	index int
}

// A radixSort deals items into buckets by rank, and goes on only into the
// buckets that are wanted. That is several times faster than comparing, and
// linear for a short LIMIT.
type radixSort struct {
	scratch  []ranked
	breakTie func(a, b ranked) int
}

const (
	fewItems      = 16
	maxBucketBits = 11
)

// sort puts in items[from:to] what a full sort would.
func (r *radixSort) sort(items []ranked, from, to int) {
	if len(items) <= fewItems {
		r.insertionSort(items)
	} else {
		r.bucketSort(items, from, to)
	}
}

func (r *radixSort) bucketSort(items []ranked, from, to int) {
	lowest, highest := items[0].rank, items[0].rank
	for _, item := range items {
		lowest, highest = min(lowest, item.rank), max(highest, item.rank)
	}
	if lowest == highest {
		slices.SortFunc(items, r.breakTie)
		return
	}
	bucketBits := min(bits.Len(uint(len(items))), maxBucketBits)
	shift := max(bits.Len64(highest-lowest)-bucketBits, 0)
	var room [1 << maxBucketBits]int32
	ends := room[:(highest-lowest)>>shift+1]
	r.deal(items, ends, lowest, uint(shift))
	start := 0
	for _, end := range ends {
		if end := int(end); end-start > 1 && start < to && end > from {
			r.sort(items[start:end], from-start, to-start)
		}
		start = int(end)
	}
}

// deal groups the items by bucket, keeping their order, and records where each bucket ends.
func (r *radixSort) deal(items []ranked, ends []int32, lowest uint64, shift uint) {
	for _, item := range items {
		ends[(item.rank-lowest)>>shift]++
	}
	r.scratch = resized(r.scratch, len(items))
	var start int32
	for i, count := range ends {
		ends[i], start = start, start+count
	}
	for _, item := range items {
		end := &ends[(item.rank-lowest)>>shift]
		r.scratch[*end] = item
		*end++
	}
	copy(items, r.scratch)
}

func (r *radixSort) insertionSort(items []ranked) {
	for i, item := range items {
		for ; i > 0 && (item.rank < items[i-1].rank || item.rank == items[i-1].rank && r.breakTie(item, items[i-1]) < 0); i-- {
			items[i] = items[i-1]
		}
		items[i] = item
	}
}
