package compact

import "prevlen/engine/layout"

// A Value is a hash, a set or a sorted set.
type Value interface {
	Len() int
	Encoding() string
	Memory() layout.Memory
}

// Layout fills in the part of a layout that is the same for every encoding.
func (c *Config) Layout(v Value, start, stop int, conversion *layout.Conversion) layout.Value {
	return layout.Value{
		Type: c.Type, Encoding: layout.Encoding(v.Encoding()), Version: c.Version.String(),
		Len: v.Len(), Range: layout.Range{Start: start, Stop: stop}, Memory: v.Memory(), Conversion: conversion,
	}
}

// TableLayout copies the entries that r keeps, of a hashtable that has count.
func TableLayout(r layout.Range, count int, at func(index int) (key, value []byte)) *layout.Table {
	t := &layout.Table{Buckets: Buckets(count)}
	for index := range r.Kept() {
		key, value := at(index)
		t.Pairs = append(t.Pairs, layout.Pair{
			Element: layout.Element{Index: index, Value: layout.NewExcerpt(key)}, Mapped: layout.NewExcerpt(value),
		})
	}
	return t
}
