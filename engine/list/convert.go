package list

import (
	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

// maxZiplistSize keeps a ziplist's offsets far inside their 32 bits, whatever
// the settings.
const maxZiplistSize = 1 << 30

// ziplist returns the store if it is 3.0's ziplist, and otherwise nil.
func (l *List) ziplist() *blockStore { return l.blockOf(encoding.Redis30) }

// listpack returns the store if it is 8's listpack, and otherwise nil.
func (l *List) listpack() *blockStore { return l.blockOf(encoding.Redis8) }

func (l *List) blockOf(version encoding.Version) *blockStore {
	if s, ok := l.store.(*blockStore); ok && s.version == version {
		return s
	}
	return nil
}

// admit converts a block that may not take one more value. Redis 8 counts it as
// size bytes. Redis 3.0 tests a number of entries, which may be 0 for no test.
func (l *List) admit(value []byte, size, entries int) {
	if s := l.listpack(); s != nil {
		l.growListpack(s, 1, size)
	} else if s := l.ziplist(); s != nil {
		l.growZiplist(s, entries, value)
	}
}

// countEntries converts a ziplist that has too many. Redis 3.0 tests that after
// an insert or a restore, and not before.
func (l *List) countEntries() {
	if s := l.ziplist(); s != nil {
		l.growZiplist(s, l.length, nil)
	}
}

// growZiplist converts 3.0's ziplist to a linked list, if it may not take value
// as one of that many entries. There is no way back.
func (l *List) growZiplist(s *blockStore, entries int, value []byte) {
	const maxEntryHeader = 10
	c, size := l.config, s.Size()+maxEntryHeader+len(value)
	switch {
	case int64(len(value)) > c.MaxValue && !isInteger(value):
		l.toLinked(c.valueLimit(len(value)))
	case size > maxZiplistSize:
		l.toLinked(layout.Limit{Measure: layout.BlockSize, Used: int64(size), Max: maxZiplistSize})
	case int64(entries) > c.MaxEntries:
		l.toLinked(c.entryLimit(entries))
	}
}

func (c *Config) entryLimit(entries int) layout.Limit {
	return layout.Limit{Setting: "list-max-ziplist-entries", Measure: layout.EntryCount, Used: int64(entries), Max: c.MaxEntries}
}

func (c *Config) valueLimit(length int) layout.Limit {
	return layout.Limit{Setting: "list-max-ziplist-value", Measure: layout.ValueLen, Used: int64(length), Max: c.MaxValue}
}

func isInteger(value []byte) bool {
	_, ok := decimal.Parse(value)
	return ok
}

// toLinked copies every entry into a node of its own.
func (l *List) toLinked(limit layout.Limit) {
	linked := take(&l.config.spare.linked)
	linked.growth = growth{limit, l.Len()}
	if l.Len() > 0 {
		for value := range l.All() {
			linked.PushTail(value)
		}
	}
	l.convert(linked, layout.Exceeded, limit)
}

// growListpack makes 8's listpack the only node of a quicklist, if it may not
// gain that many values of that total length.
func (l *List) growListpack(s *blockStore, count, size int) {
	fill, entries, bytes := l.config.fill(), l.length+count, s.Size()+size
	if fill.Allows(entries, bytes) {
		return
	}
	quick := l.config.newQuickStore(l.config.options())
	quick.growth = growth{fill.Exceeded(s.version, entries, bytes), s.Len()}
	if s.Len() > 0 {
		quick.AppendNode(s.Bytes(), false)
	}
	l.convert(quick, layout.Exceeded, quick.growth.limit)
}

// shrink makes 8's quicklist a listpack again, once it is one node that is half
// full at most. The gap keeps a list near the limit from converting to and fro.
func (l *List) shrink() {
	if s, ok := l.store.(*quickStore); ok && s.NodeCount() == 1 {
		if limit, ok := l.fitsListpack(s, 2); ok {
			l.convert(l.config.listpackOf(s), layout.Shrunk, limit)
		}
	}
}

// fitsListpack reports whether s is one listpack within the limit of the present
// fill, divided by divisor.
func (l *List) fitsListpack(s *quickStore, divisor int64) (limit layout.Limit, ok bool) {
	if s.Options().Version != encoding.Redis8 || s.OnlyBlock() == nil {
		return limit, false
	}
	fill := l.config.fill()
	entries, limit := fill.Limits(encoding.Redis8, s.Len(), s.OnlyBlock().Size())
	if fill >= 0 {
		limit = entries
	}
	limit.Max /= divisor
	return limit, limit.Used <= limit.Max
}

func (c *Config) listpackOf(s *quickStore) *blockStore {
	listpack := c.newBlockStore(encoding.Redis8)
	listpack.Load(s.OnlyBlock().Bytes())
	return listpack
}

// convert puts a store with the same elements in the place of the present one.
func (l *List) convert(to store, cause layout.Cause, limit layout.Limit) {
	c := l.config
	c.Conversions++
	c.LastConversion = layout.Conversion{Type: layout.List, From: l.store.encoding(), To: to.encoding(), Cause: cause, Limit: limit, Len: to.Len()}
	l.replaceStore(to)
	if c.Trace != nil {
		c.Trace.of(l).converted(c.LastConversion)
	}
}

func (l *List) replaceStore(with store) {
	l.store.release(&l.config.spare)
	l.store, l.length = with, with.Len()
}

// growth is why and when a list left its block. It is zero if it never had one.
type growth struct {
	limit  layout.Limit
	length int
}

func (g growth) conversion(from, to layout.Encoding) *layout.Conversion {
	if g == (growth{}) {
		return nil
	}
	return &layout.Conversion{Type: layout.List, From: from, To: to, Cause: layout.Exceeded, Limit: g.limit, Len: g.length}
}
