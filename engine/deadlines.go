package engine

import (
	"math"
	"slices"
)

// deadlines is a min-heap of things that are due at some time, each of which
// can also be found, moved or removed. The zero value is empty.
type deadlines[T comparable] struct {
	heap    []*deadline[T]
	byOwner map[T]*deadline[T]
	added   int64
}

type deadline[T comparable] struct {
	at       int64
	order    int64 // of two that are due together, the older goes first
	position int
	owner    T
}

func (d *deadlines[T]) len() int { return len(d.heap) }

// first is the owner of the earliest deadline.
func (d *deadlines[T]) first() T { return d.heap[0].owner }

// next is the earliest deadline, or the end of time.
func (d *deadlines[T]) next() int64 {
	if len(d.heap) == 0 {
		return math.MaxInt64
	}
	return d.heap[0].at
}

func (d *deadlines[T]) get(owner T) (at int64, ok bool) {
	if item := d.byOwner[owner]; item != nil {
		return item.at, true
	}
	return 0, false
}

func (d *deadlines[T]) set(owner T, at int64) {
	item := d.byOwner[owner]
	if item == nil {
		if d.byOwner == nil {
			d.byOwner = map[T]*deadline[T]{}
		}
		d.added++
		item = &deadline[T]{owner: owner, order: d.added, position: len(d.heap)}
		d.heap, d.byOwner[owner] = append(d.heap, item), item
	}
	item.at = at
	d.settle(item.position)
}

// remove reports whether the owner had a deadline.
func (d *deadlines[T]) remove(owner T) bool {
	if len(d.heap) == 0 {
		return false
	}
	item := d.byOwner[owner]
	if item == nil {
		return false
	}
	delete(d.byOwner, owner)
	hole, last := item.position, len(d.heap)-1
	d.swap(hole, last)
	d.heap[last], d.heap = nil, d.heap[:last]
	if hole < last {
		d.settle(hole)
	}
	if cap(d.heap) > 1024 && last < cap(d.heap)/8 {
		d.shrink()
	}
	return true
}

// shrink rebuilds the map, since Go's never give memory back.
func (d *deadlines[T]) shrink() {
	d.heap, d.byOwner = slices.Clone(d.heap), make(map[T]*deadline[T], len(d.heap))
	for _, item := range d.heap {
		d.byOwner[item.owner] = item
	}
}

// settle moves the item at i up or down to where it belongs.
func (d *deadlines[T]) settle(i int) {
	for i > 0 && d.before(i, (i-1)/2) {
		d.swap(i, (i-1)/2)
		i = (i - 1) / 2
	}
	for child := 2*i + 1; child < len(d.heap); i, child = child, 2*child+1 {
		if child+1 < len(d.heap) && d.before(child+1, child) {
			child++
		}
		if !d.before(child, i) {
			return
		}
		d.swap(i, child)
	}
}

func (d *deadlines[T]) before(i, j int) bool {
	a, b := d.heap[i], d.heap[j]
	return a.at < b.at || a.at == b.at && a.order < b.order
}

func (d *deadlines[T]) swap(i, j int) {
	d.heap[i], d.heap[j] = d.heap[j], d.heap[i]
	d.heap[i].position, d.heap[j].position = i, j
}
