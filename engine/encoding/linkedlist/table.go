package linkedlist

import "slices"

// table gives numbers to things, and uses the numbers of those that left again.
type table[T any] struct {
	slots  []T
	vacant []uint32 // as roomy as slots, so that take never allocates
}

func (t *table[T]) put(item T) (number int) {
	if last := len(t.vacant) - 1; last >= 0 {
		number, t.vacant = int(t.vacant[last]), t.vacant[:last]
		t.slots[number] = item
		return number
	}
	t.slots = append(t.slots, item)
	t.vacant = slices.Grow(t.vacant, cap(t.slots))
	return len(t.slots) - 1
}

func (t *table[T]) take(number int) (item T) {
	item, t.slots[number] = t.slots[number], item
	t.vacant = append(t.vacant, uint32(number))
	return item
}

func (t *table[T]) clone() table[T] {
	slots := slices.Clone(t.slots)
	return table[T]{slots, append(slices.Grow([]uint32(nil), cap(slots)), t.vacant...)}
}

func (t *table[T]) held(slotSize int) int { return cap(t.slots)*slotSize + cap(t.vacant)*4 }
