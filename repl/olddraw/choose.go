package olddraw

import (
	"math"
	"slices"

	"prevlen/engine/list"
)

// choose returns the count elements that matter most, in order.
func choose(elements []list.Element, count int) []list.Element {
	for len(elements) > count {
		elements = dropOne(elements)
	}
	return elements
}

// dropOne leaves out the element that matters least. Of equals the middle one
// goes, so that both ends stay in sight.
func dropOne(elements []list.Element) []list.Element {
	var least []int
	lowest := math.MaxInt
	for i := range elements {
		if rank := rank(elements, i); rank < lowest {
			lowest, least = rank, []int{i}
		} else if rank == lowest {
			least = append(least, i)
		}
	}
	drop := least[len(least)/2]
	return slices.Concat(elements[:drop], elements[drop+1:])
}

// rank puts what is new first, then what changed, then what was read, and then
// the rest by how near they are to those.
func rank(elements []list.Element, i int) int {
	switch change := elements[i].Change; {
	case change&list.Written != 0:
		return 2
	case change&^list.Visited != 0:
		return 1
	}
	distance := list.MaxLen
	for j := range elements {
		if e := &elements[j]; e.Change != 0 {
			distance = min(distance, max(e.Index-elements[i].Index, elements[i].Index-e.Index))
		}
	}
	return -distance
}

// item is an element to draw or, if that is nil, a run of elements left out.
type item struct {
	*list.Element
	omitted int
}

// itemize accounts for a whole list of that length, of which shown is drawn.
func itemize(shown []list.Element, length int) (items []item) {
	next := 0
	for i, e := range shown {
		if e.Index > next {
			items = append(items, item{omitted: e.Index - next})
		}
		items, next = append(items, item{Element: &shown[i]}), e.Index+1
	}
	if next < length {
		items = append(items, item{omitted: length - next})
	}
	return items
}
