package list

import (
	"slices"

	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

// A recorder is a store that passes each call on to another, and notes what
// Redis does for it.
type recorder struct {
	store
	index int // of the cursor

	steps           layout.Abridged[layout.Step]
	elements, nodes highlights
	cost            layout.Cost
	decompressed    layout.Step // the last such

	edit    layout.Step   // the step under way, which a watched block adds to
	later   []layout.Step // what has happened to nodes as a result of it
	relinks highlights    // the entries whose prevlen it has written
}

// record makes an edit, which step describes.
func (r *recorder) record(step layout.Step, edit func()) {
	r.edit = step
	r.observed(edit)
	r.add(r.edit)
	r.flush()
}

func (r *recorder) observed(call func()) {
	r.observe(r)
	defer r.observe(nil)
	call()
}

// flush records what has waited for the end of a step.
func (r *recorder) flush() {
	for _, step := range r.later {
		r.add(step)
	}
	for _, s := range r.relinks {
		r.elements.mark(s.from, s.to, s.change)
	}
	r.edit, r.later, r.relinks = layout.Step{}, nil, nil
}

// Step records what has happened to a node. Steps that make ready for an edit
// come before it, and the others after.
func (r *recorder) Step(step layout.Step) {
	switch node := step.Node; step.Action {
	case layout.Opened:
		r.nodes.insert(node)
		r.nodes.mark(node, node+1, layout.Created)
	case layout.Split:
		r.nodes.insert(node + 1)
		r.nodes.mark(node, node+2, layout.Edited)
	case layout.Merged:
		r.nodes.remove(node+1, 1)
		r.nodes.mark(node, node+1, layout.Edited)
	case layout.Dropped:
		r.nodes.remove(node, 1)
	case layout.Decompressed:
		if r.decompressedAgain(step) {
			return
		}
		step.Count = 1
	}
	prepares := step.Action == layout.Opened || step.Action == layout.Split || step.Action == layout.Decompressed
	if prepares && r.later == nil && r.edit.Encoding == "" {
		r.add(step)
	} else if n := len(r.later); n == 0 || !extend(&r.later[n-1], step) {
		r.later = append(r.later, step)
	}
}

// decompressedAgain adds step to an earlier decompression, if there is one.
// Redis edits a node while it has it open, so one that a search has just read
// does not count twice.
func (r *recorder) decompressedAgain(step layout.Step) bool {
	last := r.decompressed
	r.decompressed = step
	if last.Node == step.Node && last.Stored == step.Stored || r.edit.Action == layout.Removed {
		return true
	}
	r.cost.Decompressed += step.Size
	at := slices.IndexFunc(r.steps.Items, func(s layout.Step) bool { return s.Action == layout.Decompressed })
	if at >= 0 {
		first := &r.steps.Items[at]
		first.Count, first.Size, first.Stored = first.Count+1, first.Size+step.Size, first.Stored+step.Stored
	}
	return at >= 0
}

// relinked marks the links of a linked list that cross an edit: index before
// comes just before it, and index after just after.
func (r *recorder) relinked(before, after int) {
	if r.encoding() == layout.Linkedlist {
		r.elements.mark(before, before+1, layout.NextWritten)
		r.elements.mark(after, after+1, layout.PrevWritten)
	} else {
		r.elements.mark(after, after+1, 0) // so that the outcome shows the place
	}
}

func (r *recorder) inserted(index int) {
	r.elements.insert(index)
	r.elements.mark(index, index+1, layout.Created)
	r.relinked(index-1, index+1)
}

func (r *recorder) deleted(index, count int) {
	r.elements.remove(index, count)
	r.relinked(index-1, index)
}

func (r *recorder) push(end End, value []byte) {
	index := mirror(0, end, r.Len()+1)
	r.inserted(index)
	r.record(layout.Step{Action: layout.Pushed, End: end, Index: index, Count: 1, Value: layout.NewExcerpt(value)},
		func() { r.store.push(end, value) })
}

func (r *recorder) pop(end End) {
	index, value := mirror(0, end, r.Len()), r.peek(end, new(encoding.Digits))
	r.deleted(index, 1)
	r.record(layout.Step{Action: layout.Popped, End: end, Index: index, Count: 1, Value: layout.NewExcerpt(value)},
		func() { r.store.pop(end) })
}

func (r *recorder) trim(head, tail int) {
	if head > 0 {
		r.deleted(0, head)
		r.record(layout.Step{Action: layout.Trimmed, End: Head, Count: head}, func() { r.store.trim(head, 0) })
	}
	if tail > 0 {
		index := r.Len() - tail
		r.deleted(index, tail)
		r.record(layout.Step{Action: layout.Trimmed, End: Tail, Index: index, Count: tail}, func() { r.store.trim(0, tail) })
	}
}

// remove searches first, by itself, to learn where the matches are.
func (r *recorder) remove(value []byte, from End, limit int) (removed int) {
	length := r.Len()
	search := layout.Step{Action: layout.Searched, End: from, Walked: length, Value: layout.NewExcerpt(value)}
	found := func(index int) bool {
		if from == Head {
			r.deleted(index-search.Count, 1) // the earlier matches have gone by then
		} else {
			r.deleted(index, 1)
		}
		search.Index, search.Count = index, search.Count+1
		return search.Count < limit
	}
	r.observed(func() { find(r.store, value, from, 0, new(encoding.Batch), found) })
	if search.Count == limit {
		search.Walked = mirror(search.Index, from, length) + 1
	}
	r.add(search)
	if search.Count > 0 {
		r.record(layout.Step{Action: layout.Removed, Count: search.Count}, func() { removed = r.store.remove(value, from, limit) })
	}
	return removed
}

func (r *recorder) seek(index int, from End) {
	step := r.walk(index, from)
	step.Action, step.Index, r.index = layout.Sought, index, index
	r.observed(func() { r.store.seek(index, from) })
	if step.Walked > 0 || step.Skipped > 0 || step.End == Tail {
		r.add(step)
	}
}

func (r *recorder) read(count int, dir encoding.Direction, batch *encoding.Batch) (values [][]byte) {
	r.observed(func() { values = r.store.read(count, dir, batch) })
	first := min(r.index, r.index+(len(values)-1)*int(dir))
	r.elements.mark(first, first+len(values), layout.Visited)
	r.add(layout.Step{Action: layout.Read, End: startOf(dir), Index: r.index, Count: len(values)})
	r.index += len(values) * int(dir)
	return values
}

func (r *recorder) find(value []byte, dir encoding.Direction, count int) (skipped int, ok bool) {
	r.observed(func() { skipped, ok = r.store.find(value, dir, count) })
	r.index += skipped * int(dir)
	step := layout.Step{Action: layout.Searched, End: startOf(dir), Walked: skipped, Value: layout.NewExcerpt(value)}
	if ok {
		step.Index, step.Count, step.Walked = r.index, 1, skipped+1
		r.elements.mark(r.index, r.index+1, layout.Visited)
	}
	r.add(step)
	return skipped, ok
}

// startOf returns the end that a walk in that direction leads away from.
func startOf(dir encoding.Direction) End {
	if dir == encoding.Forward {
		return Head
	}
	return Tail
}

func (r *recorder) insert(side encoding.Direction, value []byte) {
	index := max(r.index, r.index+int(side))
	r.inserted(index)
	r.record(layout.Step{Action: layout.Inserted, Index: index, Count: 1, Value: layout.NewExcerpt(value)},
		func() { r.store.insert(side, value) })
}

func (r *recorder) replace(value []byte) {
	r.elements.mark(r.index, r.index+1, layout.Written)
	r.record(layout.Step{Action: layout.Replaced, Index: r.index, Count: 1, Value: layout.NewExcerpt(value)},
		func() { r.store.replace(value) })
}

func (r *recorder) converted(conversion layout.Conversion) {
	if conversion.To == layout.Linkedlist {
		r.elements.mark(0, r.Len(), layout.Created)
	}
	r.nodes = nil
	r.add(layout.Step{Action: layout.Converted, Conversion: conversion})
}
