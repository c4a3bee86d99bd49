package list

import "prevlen/engine/ziplist"

// Trace records what is done to lists. The zero value is ready.
type Trace struct {
	records map[*List]*record
	resizes Abridged[ziplist.Resize] // of the edit in progress
}

type record struct {
	steps   Abridged[Step]
	cascade Abridged[Resize] // of the step in progress
	highlights
}

// neighbours is how many untouched elements a report shows on either side.
const neighbours = 6

// Take returns what was done to l since the last Clear, and forgets it.
func (t *Trace) Take(h *Host, l *List) Report {
	r := t.records[l]
	if r == nil {
		return Report{}
	}
	delete(t.records, l)
	first, last := r.extent()
	view := l.view(h, max(first-neighbours, 0), min(last+neighbours, l.Len()-1))
	for i := range view.Elements {
		view.Elements[i].Change = r.changeAt(view.Elements[i].Index)
	}
	return Report{r.steps, view}
}

// Clear forgets everything.
func (t *Trace) Clear() { clear(t.records) }

func (t *Trace) of(l *List) *record {
	if t.records == nil {
		t.records = map[*List]*record{}
	}
	if t.records[l] == nil {
		t.records[l] = new(record)
	}
	return t.records[l]
}

// watcher returns what a ziplist edit tells of its cascade: nil if t is.
func (t *Trace) watcher() ziplist.Watcher {
	if t == nil {
		return nil
	}
	return t.resizes.add
}

// add records a finished step. A run of pushes or pops becomes one step.
func (t *Trace) add(l *List, step Step) {
	r := t.of(l)
	step.Linked, step.Len = l.linked != nil, l.Len()
	step.Cascade, r.cascade = r.cascade, Abridged[Resize]{}
	if n := len(r.steps.Items); n > 0 && step.continues(r.steps.Items[n-1]) {
		last := &r.steps.Items[n-1]
		step.Count, step.Moved, step.Behind = last.Count+step.Count, last.Moved+step.Moved, last.Behind+step.Behind
		*last = step
		return
	}
	r.steps.add(step)
}

func (s Step) continues(last Step) bool {
	return (s.Action == Pushed || s.Action == Popped) && s.Action == last.Action && s.End == last.End &&
		s.Linked == last.Linked && s.Cascade.Items == nil && last.Cascade.Items == nil
}

// relinked records the links around an edit: index before comes just before
// it, and index after just after.
func (t *Trace) relinked(l *List, before, after int) {
	r := t.of(l)
	if l.linked != nil {
		r.mark(before, before+1, NextWritten)
	}
	rewritten := 1
	for _, resize := range t.resizes.Items {
		r.cascade.add(Resize{after + resize.Entry, resize.PrevSize, resize.From, resize.To})
		rewritten = max(rewritten, resize.Entry+2)
	}
	r.cascade.Omitted += t.resizes.Omitted
	t.resizes = Abridged[ziplist.Resize]{}
	r.mark(after, after+rewritten, PrevWritten)
}

// bytesFrom returns the size of a ziplist's entries from index on.
func (l *List) bytesFrom(index int) int {
	if index >= l.zip.Len() {
		return 0
	}
	at, _ := l.zip.Seek(index)
	return l.zip.End() - at
}

func (t *Trace) pushed(l *List, end End, value []byte, moved int) {
	index := distance(end, 0, l.Len())
	t.inserted(l, Step{Action: Pushed, End: end, Index: index, Count: 1, Value: excerpt(value), Moved: moved})
}

func (t *Trace) inserted(l *List, step Step) {
	r := t.of(l)
	r.insert(step.Index)
	r.mark(step.Index, step.Index+1, created)
	t.relinked(l, step.Index-1, step.Index+1)
	step.Behind = l.bytesFrom(step.Index + 1)
	t.add(l, step)
}

// dropped records a pop or a trim.
func (t *Trace) dropped(l *List, step Step) {
	if step.End == Tail {
		step.Index = l.Len()
	}
	t.of(l).remove(step.Index, step.Count)
	t.relinked(l, step.Index-1, step.Index)
	step.Behind = l.bytesFrom(step.Index)
	t.add(l, step)
}

func (t *Trace) replaced(l *List, index int, value []byte, moved int, relinked bool) {
	t.of(l).mark(index, index+1, Written)
	if relinked {
		t.of(l).mark(index, index+1, created)
		t.relinked(l, index-1, index+1)
	}
	t.add(l, Step{
		Action: Replaced, Index: index, Count: 1, Value: excerpt(value),
		Moved: moved, Behind: l.bytesFrom(index + 1), InPlace: !relinked,
	})
}

// removing records one deletion of a Remove that is still under way.
func (t *Trace) removing(l *List, index int) {
	t.of(l).remove(index, 1)
	t.relinked(l, index-1, index)
}

// removed records a Remove as a search and, if that found any, their removal.
// It stopped early if it reached its limit.
func (t *Trace) removed(l *List, search Step, stoppedEarly bool) {
	if search.End == Head && search.Count > 0 {
		search.Index += search.Count - 1 // as it was before the earlier matches went
	}
	if stoppedEarly {
		search.Walked = distance(search.End, search.Index, search.Walked) + 1
	}
	r := t.of(l)
	cascade, removal := r.cascade, Step{Action: Removed, Count: search.Count, Moved: search.Moved}
	if search.Count == 1 {
		removal.Behind = l.bytesFrom(search.Index)
	}
	search.Action, search.Moved, r.cascade = Searched, 0, Abridged[Resize]{}
	t.add(l, search)
	if r.cascade = cascade; search.Count > 0 {
		t.add(l, removal)
	}
}

func (t *Trace) sought(l *List, step Step, backward bool) {
	step.Action = Sought
	if backward || step.Walked == 0 && step.Index > 0 && !step.FromMark {
		step.End = Tail
	}
	t.add(l, step)
}

func (t *Trace) read(l *List, index, count int, from End) {
	first := min(index, index+(count-1)*from.step())
	t.of(l).mark(first, first+count, Visited)
	t.add(l, Step{Action: Read, End: from, Index: index, Count: count})
}
