package layout

import "bytes"

// Elements returns the elements that the layout keeps, in order. In a block, a
// field and its value are two, as are a member and its score.
func (v Value) Elements() (all []*Element) {
	switch {
	case v.Block != nil:
		return v.Block.Elements()
	case v.Chain != nil:
		for _, node := range v.Chain.Nodes {
			all = append(all, node.Elements()...)
		}
	case v.Levels != nil:
		for i := range v.Levels.Nodes {
			all = append(all, &v.Levels.Nodes[i].Element)
		}
	case v.Table != nil:
		for i := range v.Table.Pairs {
			all = append(all, &v.Table.Pairs[i].Element)
		}
	default:
		for i := range v.Links {
			all = append(all, &v.Links[i])
		}
	}
	return all
}

// Elements returns the entries that the layout keeps.
func (b *Block) Elements() (all []*Element) {
	for i := range b.Entries {
		all = append(all, &b.Entries[i].Element)
	}
	return all
}

// Elements returns those of the node that the layout keeps.
func (n Node) Elements() []*Element {
	switch {
	case n.Plain != nil:
		return []*Element{n.Plain}
	case n.Block != nil:
		return n.Block.Elements()
	}
	return nil
}

// Paired reports whether each element of the type has a value or a score.
func (t Type) Paired() bool { return t == Hash || t == SortedSet }

// Pairs returns the kept elements as commands count them, whatever the
// encoding, each with its value or score if it has one.
func (v Value) Pairs() (pairs []Pair) {
	all := v.Elements()
	for i, e := range all {
		pair := Pair{Element: *e}
		switch {
		case v.Table != nil:
			pair = v.Table.Pairs[i]
		case v.Levels != nil:
			pair.Mapped = NewExcerpt([]byte(v.Levels.Nodes[i].Score))
		case v.Type.Paired() && i%2 == 0:
			continue
		case v.Type.Paired():
			pair = Pair{*all[i-1], e.Value}
			pair.Index, pair.Change = e.Index/2, pair.Change|e.Change
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// Equal reports whether two strings agree in their length and at both ends.
func (e Excerpt) Equal(other Excerpt) bool {
	return e.Len == other.Len && bytes.Equal(e.Head, other.Head) && bytes.Equal(e.Tail, other.Tail)
}
