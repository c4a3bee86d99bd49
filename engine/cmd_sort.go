package engine

import (
	"bytes"
	"slices"

	"prevlen/engine/list"
)

type sortOptions struct {
	by, store         []byte
	gets              [][]byte
	offset, count     int64
	descending, alpha bool
	unsorted, stores  bool
}

// A sortItem is an element and what it is sorted by.
type sortItem struct {
	score float64 // for ALPHA, the first bytes of the weight as a number
	index int     // into the sorter's elements and weights
}

// A sorter holds one SORT's copy of a list.
type sorter struct {
	sortOptions
	db       *database
	elements [][]byte
	weights  [][]byte // for ALPHA with BY; nil where the key is missing
	key      []byte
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
		s := sorter{sortOptions: options, db: c.db}
		results, err := s.results(e)
		if err != nil {
			return err
		}
		if s.stores {
			c.storeList(s.store, results)
			return nil
		}
		c.out.Array(len(results))
		for _, result := range results {
			if result == nil {
				c.out.Null()
			} else {
				c.out.Bulk(result)
			}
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
			o.by, used = args[1], 2
			o.unsorted = o.unsorted || !bytes.Contains(o.by, []byte("*"))
		case is(word, "GET") && len(args) > 1:
			o.gets, used = append(o.gets, args[1]), 2
		default:
			return o, errSyntax
		}
	}
	return o, err
}

// results returns what the command answers or stores, with nil for a null.
func (s *sorter) results(e *entry) ([][]byte, error) {
	total := length(e)
	start := int(min(max(s.offset, 0), int64(total)))
	count := total - start
	if s.count >= 0 {
		count = int(min(s.count, int64(count)))
	}
	if s.unsorted {
		from := list.Head
		if s.descending {
			from = list.Tail
		}
		s.read(e, start, count, from)
		return s.project(s.elements)
	}
	s.read(e, 0, total, list.Head)
	items, err := s.sorted()
	if err != nil {
		return nil, err
	}
	chosen := make([][]byte, count)
	for i := range chosen {
		chosen[i] = s.elements[items[start+i].index]
	}
	return s.project(chosen)
}

// read copies elements into a few large blocks, not one allocation each.
func (s *sorter) read(e *entry, start, count int, from list.End) {
	if count == 0 {
		return
	}
	s.elements = make([][]byte, 0, count)
	block := []byte{}
	for element := range e.list.Range(&s.db.engine.lists, start, count, from) {
		if len(element) > cap(block)-len(block) {
			block = make([]byte, 0, max(len(element), min(16*count, 1<<16)))
		}
		block = append(block, element...)
		s.elements = append(s.elements, block[len(block)-len(element):])
	}
}

func (s *sorter) sorted() ([]sortItem, error) {
	s.weights = s.elements
	if s.by != nil {
		s.weights = make([][]byte, len(s.elements))
		for i, element := range s.elements {
			s.weights[i] = s.lookup(s.by, element)
		}
	}
	items := make([]sortItem, len(s.elements))
	for i, weight := range s.weights {
		score, ok := s.score(weight)
		if !ok {
			return nil, replyError("ERR One or more scores can't be converted into double")
		}
		items[i] = sortItem{score, i}
	}
	slices.SortFunc(items, s.compare)
	if s.descending {
		slices.Reverse(items)
	}
	return items, nil
}

func (s *sorter) score(weight []byte) (float64, bool) {
	switch {
	case s.alpha && weight == nil:
		return -1, true
	case s.alpha:
		var prefix [6]byte // what a float64 holds exactly
		copy(prefix[:], weight)
		var score int64
		for _, b := range prefix {
			score = score<<8 | int64(b)
		}
		return float64(score), true
	case weight == nil:
		return 0, true
	}
	score, ok := parseFloat(weight)
	return score, ok && (score != 0 || spellsZero(weight))
}

// spellsZero tells a true zero from a number too small for a float64.
func spellsZero(number []byte) bool {
	rest := bytes.TrimLeft(number, "+-0.xX")
	return len(rest) == 0 || bytes.ContainsAny(rest[:1], "eEpP")
}

func (s *sorter) compare(a, b sortItem) int {
	switch {
	case a.score < b.score:
		return -1
	case a.score > b.score:
		return 1
	case !s.alpha:
		return bytes.Compare(s.elements[a.index], s.elements[b.index])
	}
	if order := bytes.Compare(s.weights[a.index], s.weights[b.index]); order != 0 {
		return order
	}
	if s.descending {
		return b.index - a.index // equal weights keep the list's order either way
	}
	return a.index - b.index
}

// project replaces each element by what the GET patterns find for it.
func (s *sorter) project(elements [][]byte) ([][]byte, error) {
	if len(s.gets) == 0 {
		return elements, nil
	}
	const resultCost = 24
	size := len(elements) * len(s.gets) * resultCost
	if size > maxReply {
		return nil, errReplyTooBig
	}
	results := make([][]byte, 0, len(elements)*len(s.gets))
	for _, element := range elements {
		for _, pattern := range s.gets {
			value := s.lookup(pattern, element)
			if size += len(value); size > maxReply {
				return nil, errReplyTooBig
			}
			results = append(results, value)
		}
	}
	return results, nil
}

// lookup returns the string whose key is pattern with element for its star, or nil.
func (s *sorter) lookup(pattern, element []byte) []byte {
	if string(pattern) == "#" {
		return element
	}
	before, after, hasStar := bytes.Cut(pattern, []byte("*"))
	_, field, _ := bytes.Cut(after, []byte("->"))
	if !hasStar || len(field) > 0 { // a field needs a hash, and there are none
		return nil
	}
	s.key = append(append(append(s.key[:0], before...), element...), after...)
	e, _ := s.db.findText(s.key)
	switch {
	case e == nil:
		return nil
	case e.text == nil:
		return []byte{}
	}
	return e.text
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
