package engine

import (
	"bytes"

	"prevlen/engine/list"
)

type sortOptions struct {
	by                *sortPattern
	gets              []*sortPattern
	store             []byte
	offset, count     int64
	descending, alpha bool
	unsorted, stores  bool
}

// A sortPattern follows BY or GET. It names a key, with an element for its star.
type sortPattern struct {
	before, after       []byte
	namesKey, isElement bool
}

func parseSortPattern(pattern []byte) *sortPattern {
	before, after, hasStar := bytes.Cut(pattern, []byte("*"))
	_, field, _ := bytes.Cut(after, []byte("->")) // a field needs a hash, and there are none
	return &sortPattern{before, after, hasStar && len(field) == 0, string(pattern) == "#"}
}

// sortList makes SORT and SORT_RO.
func sortList(mayStore bool) handler {
	return func(c *Client, args [][]byte) error {
		options, err := parseSortOptions(args[1:], mayStore)
		if err != nil {
			return err
		}
		e, err := c.db.findList(args[0])
		if err != nil {
			return err
		}
		s := newSorter(c.db, options)
		defer s.release()
		chosen, err := s.chosen(e)
		if err != nil {
			return err
		}
		if len(s.gets) == 0 && !s.stores { // the usual SORT needs no list of results
			c.out.Array(len(chosen))
			for _, item := range chosen {
				c.out.Bulk(s.element(item.index))
			}
			return nil
		}
		results, err := s.results(chosen)
		if err != nil {
			return err
		}
		if s.stores {
			c.storeList(s.store, results)
			return nil
		}
		c.out.Array(len(results))
		for _, result := range results {
			c.out.BulkOrNull(result)
		}
		return nil
	}
}

func parseSortOptions(args [][]byte, mayStore bool) (o sortOptions, err error) {
	o.count = -1
	for used := 0; len(args) > 0 && err == nil; args = args[used:] {
		switch word := args[0]; {
		case is(word, "ASC"), is(word, "DESC"):
			o.descending, used = is(word, "DESC"), 1
		case is(word, "ALPHA"):
			o.alpha, used = true, 1
		case is(word, "LIMIT") && len(args) > 2:
			o.offset, o.count, err = parseIntPair(args[1], args[2])
			used = 3
		case is(word, "STORE") && len(args) > 1 && mayStore:
			o.store, o.stores, used = args[1], true, 2
		case is(word, "BY") && len(args) > 1:
			o.by, used = parseSortPattern(args[1]), 2
			o.unsorted = o.unsorted || !bytes.Contains(args[1], []byte("*"))
		case is(word, "GET") && len(args) > 1:
			o.gets, used = append(o.gets, parseSortPattern(args[1])), 2
		default:
			return o, errSyntax
		}
	}
	return o, err
}

// storeList replaces key by a fresh list, or deletes it if there are no elements.
func (c *Client) storeList(key []byte, elements [][]byte) {
	if len(elements) > 0 || c.db.has(key) {
		e := c.db.overwrite(key)
		for _, element := range elements {
			e.list.Push(&c.engine.lists, list.Tail, element)
		}
		c.db.changed(e)
	}
	c.out.Int(int64(len(elements)))
}
