package commands

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRadixSortMatchesAFullSort(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	latestFirst := func(a, b ranked) int { return b.index - a.index }
	radix := radixSort{breakTie: latestFirst}
	for range 300 {
		items, width := make([]ranked, random.IntN(1<<random.IntN(13))), random.IntN(64)
		for i := range items {
			items[i] = ranked{random.Uint64() >> width >> random.IntN(1+width), i}
		}
		want := slices.SortedFunc(slices.Values(items), func(a, b ranked) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), latestFirst(a, b))
		})
		to := random.IntN(len(items) + 1)
		from := random.IntN(to + 1)
		radix.sort(items, from, to)
		if !slices.Equal(items[from:to], want[from:to]) {
			t.Fatalf("items %d to %d of %d are out of order", from, to, len(items))
		}
	}
}
