package list

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/encoding/ziplist"
	"prevlen/engine/layout"
)

// A watchedBlock adds to a recorder's step what each edit costs in Redis, which
// moves all the bytes behind an edit.
type watchedBlock struct {
	packed.List
	recorder *recorder
	first    int // the index in the whole list of its first entry
}

// Watch returns a block whose edits are recorded.
func (r *recorder) Watch(block packed.List, first int) packed.List {
	return &watchedBlock{block, r, first}
}

func (w *watchedBlock) Insert(at int, value []byte) {
	w.edit(at, w.indexAt(at), 0, 1, func() { w.List.Insert(at, value) })
}

func (w *watchedBlock) Delete(at, count int) { w.delete(at, w.indexAt(at), count) }

func (w *watchedBlock) delete(at, index, count int) {
	w.edit(at, index, count, 0, func() { w.List.Delete(at, count) })
}

func (w *watchedBlock) Replace(at int, value []byte) {
	if z, ok := w.List.(*ziplist.Ziplist); ok && !z.Overwrites(at, value) {
		w.Delete(at, 1)
		w.Insert(at, value)
		return
	}
	size, behind := w.Size(), w.End()-w.Next(at)
	w.List.Replace(at, value)
	w.recorder.edit.Encoding = packed.Kind(w.List)
	if w.Size() != size {
		w.recorder.edit.Moved += behind
	}
}

// Remove deletes the matches one by one, as Redis does.
func (w *watchedBlock) Remove(value []byte, dir encoding.Direction, limit int) (removed int) {
	at, unseen := packed.Edge(w, -dir), w.Len()
	for ; removed < limit; removed++ {
		match, skipped, ok := w.Find(value, at, unseen, int(dir))
		if !ok {
			break
		}
		at, unseen = match, unseen-skipped-1
		w.delete(match, w.first+mirror(unseen, startOf(-dir), w.Len()), 1)
		if dir == encoding.Backward && unseen > 0 {
			at = w.Prev(match)
		}
	}
	return removed
}

// edit records a change that takes removed entries out at offset at, which has
// that index in the whole list, and puts added entries there.
func (w *watchedBlock) edit(at, index, removed, added int, change func()) {
	step, behind := &w.recorder.edit, w.End()-w.Skip(at, removed)
	step.Encoding, step.Moved = packed.Kind(w.List), step.Moved+behind
	w.recorder.relinks.remove(index, removed)
	if added > 0 {
		w.recorder.relinks.insert(index)
	}
	z, ok := w.List.(*ziplist.Ziplist)
	if !ok || behind == 0 {
		change()
		return
	}
	next, rewritten := index+added, 1
	z.OnResize = func(resize ziplist.Resize) {
		step.Cascade.Add(layout.Resize{Index: next + resize.Entry, PrevSize: resize.PrevSize, From: resize.From, To: resize.To})
		// The edit's own move makes room for the first entry. Then Redis 3.0 moves
		// the rest again for each entry that grows, and 6.2 once for them all.
		if resize.Entry == 1 || resize.Entry > 1 && z.Version == encoding.Redis30 {
			step.CascadeMoved += behind
		}
		behind, rewritten = behind-resize.From, resize.Entry+2
	}
	change()
	z.OnResize = nil
	w.recorder.relinks.mark(next, min(next+rewritten, w.first+w.Len()), layout.PrevWritten)
}

// indexAt returns the index in the whole list of the entry at offset at.
func (w *watchedBlock) indexAt(at int) int {
	switch at {
	case w.End():
		return w.first + w.Len()
	case w.Last():
		return w.first + w.Len() - 1
	}
	index := w.first
	for offset := w.First(); offset < at; offset = w.Next(offset) {
		index++
	}
	return index
}
