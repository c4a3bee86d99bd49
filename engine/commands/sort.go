package commands

import (
	"bytes"

	"prevlen/engine"
	"prevlen/engine/keyspace"
	"prevlen/engine/list"
	"prevlen/engine/zset"
)

func sortCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "SORT", Syntax: "key [BY pattern] [LIMIT offset count] [GET pattern [GET pattern ...]] [ASC|DESC] [ALPHA] [STORE destination]",
			Arity: -2, Flags: write | denyOOM | movableKeys, Keys: oneKey, Run: sortKey(true),
			Summary: "Returns the elements of a list, set or sorted set in order, as numbers or with ALPHA as text. BY and GET read the key that is the pattern with the element for its *, and after -> a field of it. STORE saves the result as a new list.",
			Cost:    "O(N log N)",
			Example: "RPUSH k 10 2 1\nSORT k\nSORT k ALPHA DESC",
		},
		{
			Name: "SORT_RO", Syntax: "key [BY pattern] [LIMIT offset count] [GET pattern [GET pattern ...]] [ASC|DESC] [ALPHA]",
			Arity: -2, Flags: readOnly | movableKeys, Keys: oneKey, Run: sortKey(false),
			Summary: "SORT without STORE.",
			Cost:    "O(N log N)",
			Example: "RPUSH ids 2 1\nMSET name:1 one name:2 two\nSORT_RO ids GET name:*",
		},
	}
}

type sortOptions struct {
	by                *sortPattern
	gets              []*sortPattern
	store             []byte
	offset, count     int64
	descending, alpha bool
	unsorted, stores  bool
}

// A sortPattern follows BY or GET. It names a key, with an element for its
// star, and perhaps a field of the hash at that key.
type sortPattern struct {
	before, after, field []byte
	hasStar, isElement   bool
}

func parseSortPattern(pattern []byte) *sortPattern {
	p := &sortPattern{isElement: string(pattern) == "#"}
	p.before, p.after, p.hasStar = bytes.Cut(pattern, []byte("*"))
	if after, field, _ := bytes.Cut(p.after, []byte("->")); len(field) > 0 {
		p.after, p.field = after, field
	}
	return p
}

// sortKey makes SORT and SORT_RO.
func sortKey(mayStore bool) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		options, err := parseSortOptions(args[1:], mayStore)
		if err != nil {
			return err
		}
		s := newSorter(c, options)
		defer s.release()
		chosen, err := s.choose(args[0])
		if err != nil {
			return err
		}
		if s.stores {
			return s.storeResults(chosen)
		}
		return c.Bounded(func() { s.writeResults(chosen) })
	}
}

// choose sorts the value at key.
func (s *sorter) choose(key []byte) ([]ranked, error) {
	kind, exists := s.c.DB.KindOf(key)
	switch {
	case !exists:
		return nil, nil
	case kind == keyspace.String, kind == keyspace.Hash:
		return nil, engine.ErrWrongType
	case kind == keyspace.Set && s.unsorted && (s.stores || s.c.InScript()):
		s.unsorted, s.alpha, s.by = false, true, nil // a set's own order may differ between servers
	}
	e, err := s.c.DB.FindKind(key, kind)
	if err != nil {
		return nil, err
	}
	if z, isZSet := e.Value.(*zset.ZSet); isZSet { // Redis sorts only skiplists, and converts for good
		if err := affordConversion(s.c, z); err != nil {
			return nil, err
		}
		z.Convert()
		s.c.DB.Resized(e)
	}
	return s.chosen(e.Value)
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

func (s *sorter) writeResults(chosen []ranked) {
	out := &s.c.Out
	out.Array(len(chosen) * max(len(s.gets), 1))
	for i := 0; i < len(chosen) && !s.c.Overflowed(); i++ {
		element := s.elements.at(chosen[i].index)
		if len(s.gets) == 0 {
			out.Bulk(element)
		}
		for _, pattern := range s.gets {
			if result, exists := s.lookup(pattern, element); exists {
				out.Bulk(result)
			} else {
				out.Null()
			}
		}
	}
}

// storeResults builds the new list aside, so that nothing changes if it turns out too large.
func (s *sorter) storeResults(chosen []ranked) error {
	gets := s.gets
	if len(gets) == 0 {
		gets = []*sortPattern{{isElement: true}}
	}
	count := len(chosen) * len(gets)
	if count > list.MaxLen {
		return errListTooLong
	}
	l, spare := s.c.DB.NewValue(keyspace.List).(*list.List), s.c.Spare()
	l.Store(func(yield func([]byte) bool) {
		for _, item := range chosen {
			for _, pattern := range gets {
				result, _ := s.lookup(pattern, s.elements.at(item.index))
				if l.Size()+int64(len(result)) > spare || !yield(result) {
					return
				}
			}
		}
	})
	if l.Len() < count {
		return engine.ErrNoRoom
	}
	store(s.c, s.store, keyspace.List, l)
	return nil
}
