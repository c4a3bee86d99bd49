package list

import (
	"bytes"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/ziplist"
	"prevlen/engine/layout"
)

// objectSize is the robj that Redis wraps round a value.
const objectSize = 16

// Layout describes the list, and the elements from start to stop, which must
// exist. It walks the whole list.
func (l *List) Layout(start, stop int) layout.Value {
	v := l.view(start, stop)
	v.Memory = l.Memory()
	switch c := l.config; v.Encoding {
	case layout.Ziplist:
		v.Limits = []layout.Limit{c.entryLimit(v.Len), c.valueLimit(l.longestString())}
		v.Alternatives = []layout.Alternative{{Encoding: layout.Linkedlist, Memory: withObject(linkedMemory(l.store))}}
	case layout.Linkedlist:
		v.Alternatives = []layout.Alternative{{Encoding: layout.Ziplist, Memory: withObject(l.ziplistMemory())}}
	case layout.Listpack:
		entries, size := c.fill().Limits(encoding.Redis8, v.Len, v.Block.Size)
		v.Limits = []layout.Limit{size}
		if entries.Max > 0 {
			v.Limits = []layout.Limit{entries, size}
		}
	}
	return v
}

// view is Layout without the figures.
func (l *List) view(start, stop int) layout.Value {
	v := layout.Value{
		Type: layout.List, Encoding: l.store.encoding(), Version: l.config.Version.String(),
		Len: l.Len(), Range: layout.Range{Start: start, Stop: stop},
	}
	l.store.layout(&v)
	return v
}

// Memory returns what Redis allocates for the list. It walks the whole list.
func (l *List) Memory() layout.Memory { return withObject(l.store.memory()) }

// Estimate returns the total of Memory as MEMORY USAGE does, from that many
// nodes at the head. 0 means all.
func (l *List) Estimate(samples int64) int64 {
	if samples == 0 || samples > MaxLen {
		samples = MaxLen
	}
	return objectSize + l.store.estimate(int(samples))
}

func withObject(m layout.Memory) layout.Memory {
	m.Overhead += objectSize
	return m
}

// longestString returns the length of the longest value that is not an integer.
func (l *List) longestString() (longest int) {
	for value := range l.All() {
		if len(value) > longest && !isInteger(value) {
			longest = len(value)
		}
	}
	return longest
}

// ziplistMemory returns what Redis would allocate for the elements as one ziplist.
func (l *List) ziplistMemory() layout.Memory {
	total, values, entrySize := int64(ziplist.EmptySize), int64(0), 0
	for value := range l.All() {
		entrySize = ziplist.EntrySize(entrySize, value)
		total += int64(entrySize)
		values += int64(min(len(value), entrySize))
	}
	return layout.Memory{Values: values, Overhead: total - values}
}

// Compare describes a list that is not empty as each version would store it,
// under the present settings.
func (l *List) Compare() []layout.Generation {
	var generations []layout.Generation
	for _, version := range encoding.Versions {
		config := l.config.settings()
		config.Version = version
		g := layout.Generation{Current: version == l.config.Version}
		var copied *List
		if g.Current {
			copied = &List{config, l.store.clone(), l.length}
		} else {
			copied = build(config, l.All())
		}
		g.Value = copied.Layout(0, l.Len()-1)
		g.Push, g.Index, g.Insert = copied.costs()
		generations = append(generations, g)
	}
	return generations
}

// costs traces three commands on a list that can be spoiled. They go straight
// to the store, so that none of them converts it.
func (l *List) costs() (push, index, insert layout.Cost) {
	middle := l.Len() / 2
	l.store.seek(middle, Head)
	value := bytes.Clone(readOne(l.store, encoding.Forward, &l.config.batch))

	reader := &recorder{store: l.store}
	reader.seek(middle, Head)

	inserter := &recorder{store: l.store.clone(), index: middle}
	inserter.store.seek(middle, Head)
	inserter.insert(encoding.Backward, value)

	pusher := &recorder{store: l.store}
	pusher.push(Head, value)
	return pusher.cost, reader.cost, inserter.cost
}
