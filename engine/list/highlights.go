package list

import (
	"slices"

	"prevlen/engine/layout"
)

// highlights are the elements or nodes that steps have touched. They follow
// those as later steps shift them.
type highlights []span

// span covers the indexes from from up to to.
type span struct {
	from, to int
	change   layout.Change
}

// maxSpans is more than a picture has room for, at either end of its range.
const maxSpans = 4 * layout.KeptAtEachEnd

func (h *highlights) mark(from, to int, change layout.Change) {
	for i, s := range *h {
		if s.change == change && from <= s.to && s.from <= to {
			(*h)[i] = span{min(from, s.from), max(to, s.to), change}
			return
		}
	}
	if len(*h) >= maxSpans {
		*h = slices.Delete(*h, maxSpans/2, maxSpans/2+1)
	}
	*h = append(*h, span{from, to, change})
}

func (h highlights) insert(index int) {
	for i, s := range h {
		if s.from >= index {
			h[i].from++
		}
		if s.to > index {
			h[i].to++
		}
	}
}

func (h *highlights) remove(index, count int) {
	shift := func(i int) int { return i - min(max(i-index, 0), count) }
	for i, s := range *h {
		(*h)[i] = span{shift(s.from), shift(s.to), s.change}
	}
	*h = slices.DeleteFunc(*h, func(s span) bool { return s.from == s.to })
}

func (h highlights) changeAt(index int) (change layout.Change) {
	for _, s := range h {
		if s.from <= index && index < s.to {
			change |= s.change
		}
	}
	return change
}

// extent returns the first and last index touched. If there is none, the two
// are too far crossed to have neighbours.
func (h highlights) extent() (first, last int) {
	first, last = MaxLen, -MaxLen
	for _, s := range h {
		first, last = min(first, s.from), max(last, s.to-1)
	}
	return first, last
}
