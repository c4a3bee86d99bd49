package draw

import (
	"math"
	"slices"

	"prevlen/engine/layout"
)

// item is an element or a node to draw, or a run of them that is left out.
type item struct {
	at      int // its place in the layout's slice
	index   int
	change  layout.Change
	omitted int // the length of the run; 0 for one that is drawn
}

func itemsOf(elements []*layout.Element) (items []item) {
	for at, e := range elements {
		items = append(items, item{at: at, index: e.Index, change: e.Change})
	}
	return items
}

// choose returns the count items that matter most, in order.
func choose(items []item, count int) []item {
	ranks := ranks(items)
	items = slices.Clone(items)
	for len(items) > max(count, 0) {
		// Of equals the middle one goes, so that both ends stay in sight.
		var least []int
		lowest := slices.Min(ranks)
		for i, rank := range ranks {
			if rank == lowest {
				least = append(least, i)
			}
		}
		drop := least[len(least)/2]
		items, ranks = slices.Delete(items, drop, drop+1), slices.Delete(ranks, drop, drop+1)
	}
	return items
}

// chooseWithEnds keeps the first and the last too, if there is room for a third.
func chooseWithEnds(items []item, count int) []item {
	if count < 3 || len(items) < 3 {
		return choose(items, count)
	}
	last := len(items) - 1
	return slices.Concat(items[:1], choose(items[1:last], count-2), items[last:])
}

// ranks puts what is new first, then what changed, then what was read, and then
// the rest by how near they are to those.
func ranks(items []item) []int {
	ranks := make([]int, len(items))
	for i, it := range items {
		ranks[i] = -math.MaxInt
		for _, other := range items {
			if other.change != 0 {
				ranks[i] = max(ranks[i], min(other.index-it.index, it.index-other.index))
			}
		}
		if it.change&(layout.Written|layout.Edited) != 0 {
			ranks[i] = 2
		} else if it.change&^layout.Visited != 0 {
			ranks[i] = 1
		}
	}
	return ranks
}

// withGaps accounts for all count indexes from first, of which shown are drawn.
func withGaps(shown []item, first, count int) (items []item) {
	next := first
	for _, it := range shown {
		if it.index > next {
			items = append(items, item{omitted: it.index - next})
		}
		items, next = append(items, it), it.index+1
	}
	if next < first+count {
		items = append(items, item{omitted: first + count - next})
	}
	return items
}
