package engine

import (
	"bytes"

	"prevlen/engine/encoding"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/list"
	"prevlen/help/lang"
)

// The reasons why a key cannot be inspected.
var (
	ErrNoKey           = lang.Errorf("no such key")
	ErrNotList         = lang.Errorf("the key does not hold a list")
	ErrEmptyRange      = lang.Errorf("the range holds no elements")
	errNoRoomToCompare = lang.Errorf("the copies of the list would take more memory than maxmemory allows")
)

// Inspect copies what a picture needs of a key, between two indexes as LRANGE takes them.
func (c *Client) Inspect(key []byte, start, stop int64) (layout.Value, error) {
	c.engine.lock()
	defer c.engine.unlock()
	e := c.call.DB.Find(key)
	if e == nil {
		return layout.Value{}, ErrNoKey
	}
	first, count := Span(start, stop, e.Value.Len())
	if count == 0 && e.Kind != keyspace.String {
		return layout.Value{}, ErrEmptyRange
	}
	return e.Value.Layout(first, first+count-1), nil
}

// Compare describes the list at key as each version would store it.
func (c *Client) Compare(key []byte) ([]layout.Generation, error) {
	c.engine.lock()
	defer c.engine.unlock()
	e := c.call.DB.Find(key)
	switch {
	case e == nil:
		return nil, ErrNoKey
	case e.Kind != keyspace.List:
		return nil, ErrNotList
	}
	largest := DefaultSettings(encoding.Redis30) // whose linked list is the largest of the copies
	size := largest.conversionSize(e)
	if size > c.engine.spare() {
		return nil, errNoRoomToCompare
	}
	c.engine.willAllocate(size)
	return e.Value.(*list.List).Compare(), nil
}

// KeysWithPrefix returns up to limit keys of the client's database, for completion.
func (c *Client) KeysWithPrefix(prefix string, limit int) []string {
	c.engine.lock()
	defer c.engine.unlock()
	var found []string
	for position := 0; position < c.call.DB.Len() && len(found) < limit; position++ {
		if key, _ := c.call.DB.At(position); bytes.HasPrefix(key, []byte(prefix)) {
			found = append(found, string(key))
		}
	}
	return found
}

// Span turns Redis's inclusive indexes, which count from the end when they are
// negative, into a start and a count.
func Span(start, stop int64, length int) (first, count int) {
	n := int64(length)
	if start < 0 {
		start = max(start+n, 0)
	}
	if stop < 0 {
		stop += n
	}
	stop = min(stop, n-1)
	if start > stop {
		return 0, 0
	}
	return int(start), int(stop - start + 1)
}
