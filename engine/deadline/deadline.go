// Package deadline keeps things in the order in which they are due: keys that
// expire, and clients that time out.
package deadline

import (
	"container/heap"
	"math"
	"slices"
)

// A Timer is its owner's place in a Queue.
type Timer[T any] struct {
	At    int64
	Owner T

	order int64 // of two that are due together, the older goes first
	index int   // in the heap
}

// A Queue is a min-heap of timers. The zero value is empty.
type Queue[T any] struct {
	timers timers[T]
	added  int64
	spare  *Timer[T] // the last one removed, so that taking and releasing a lock does not allocate
}

// Len is the number of timers.
func (q *Queue[T]) Len() int { return len(q.timers) }

// At returns one of the timers. Only the first is in its sorted place.
func (q *Queue[T]) At(i int) *Timer[T] { return q.timers[i] }

// Next is the earliest deadline, or the end of time.
func (q *Queue[T]) Next() int64 {
	if len(q.timers) == 0 {
		return math.MaxInt64
	}
	return q.timers[0].At
}

// Add starts a timer, in O(log N).
func (q *Queue[T]) Add(owner T, at int64) *Timer[T] {
	q.added++
	t := q.spare
	if t == nil {
		t = new(Timer[T])
	}
	q.spare = nil
	*t = Timer[T]{At: at, Owner: owner, order: q.added, index: len(q.timers)}
	heap.Push(&q.timers, t)
	return t
}

// Move changes when a timer is due, in O(log N).
func (q *Queue[T]) Move(t *Timer[T], at int64) {
	t.At = at
	heap.Fix(&q.timers, t.index)
}

// Remove stops a timer, in O(log N). It must not be used again.
func (q *Queue[T]) Remove(t *Timer[T]) {
	heap.Remove(&q.timers, t.index)
	*t, q.spare = Timer[T]{}, t
	if cap(q.timers) > max(1024, 8*len(q.timers)) {
		q.timers = slices.Clone(q.timers)
	}
}

// timers implements heap.Interface.
type timers[T any] []*Timer[T]

func (h *timers[T]) Len() int   { return len(*h) }
func (h *timers[T]) Push(t any) { *h = append(*h, t.(*Timer[T])) }

func (h *timers[T]) Less(i, j int) bool {
	a, b := (*h)[i], (*h)[j]
	return a.At < b.At || a.At == b.At && a.order < b.order
}

func (h *timers[T]) Swap(i, j int) {
	s := *h
	s[i], s[j] = s[j], s[i]
	s[i].index, s[j].index = i, j
}

func (h *timers[T]) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return t
}
