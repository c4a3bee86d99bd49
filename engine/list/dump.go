package list

import (
	"iter"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/listpack"
	"prevlen/engine/encoding/quicklist"
)

// Node is the contents of a quicklist's node.
type Node = quicklist.Node

// Block returns the bytes of a list that is a ziplist or a listpack, and otherwise nil.
func (l *List) Block() []byte {
	if s, ok := l.store.(*blockStore); ok {
		return s.Bytes()
	}
	return nil
}

// NodeCount returns the number of nodes in a quicklist, and otherwise 0.
func (l *List) NodeCount() int {
	if s, ok := l.store.(*quickStore); ok {
		return s.NodeCount()
	}
	return 0
}

// Nodes yields the nodes of a list that is a quicklist.
func (l *List) Nodes() iter.Seq[Node] { return l.store.(*quickStore).Nodes() }

// LoadBlock makes an empty list a copy of a valid block, whatever the limits.
// It is a listpack under version 8, and otherwise a ziplist.
func (l *List) LoadBlock(block []byte) {
	s := l.config.newBlockStore(l.config.Version)
	s.Load(block)
	l.replaceStore(s)
}

// LoadNodes makes an empty list a quicklist of valid nodes, each compressed or
// not as it is given. With LoadBlock, it is for drawing a real server's list.
func (l *List) LoadNodes(nodes []Node) {
	s := l.config.newQuickStore(l.config.options())
	s.Load(nodes)
	l.replaceStore(s)
}

// RestoreValues fills an empty list from the dump of a linked list.
func (l *List) RestoreValues(values iter.Seq[[]byte]) {
	l.restore(func(l *List) {
		l.fill(l.config.options(), values)
		l.preferListpack()
	})
}

// RestoreZiplist fills an empty list from a valid ziplist. Redis 3.0 keeps it
// as it is, however long its values, and the later versions make a quicklist.
func (l *List) RestoreZiplist(ziplist []byte) {
	l.restore(func(l *List) {
		if l.config.Version != encoding.Redis30 {
			l.fill(l.config.options(), blockValues(encoding.Redis30, ziplist))
			return
		}
		l.LoadBlock(ziplist)
		l.countEntries()
	})
}

// RestoreNodes fills an empty list from the valid, uncompressed nodes of that
// version's quicklist. It keeps them as nodes, unless this version is older.
func (l *List) RestoreNodes(from encoding.Version, nodes []Node) {
	if l.config.Version < from {
		l.RestoreValues(nodeValues(from, nodes))
		return
	}
	l.restore(func(l *List) {
		s := l.config.newQuickStore(l.config.options())
		for _, node := range nodes {
			if from == l.config.Version {
				s.AppendNode(node.Bytes, node.Plain)
			} else {
				s.AppendNode(toListpack(node.Bytes), false)
			}
		}
		l.replaceStore(s)
		l.preferListpack()
	})
}

// restore gives l the store of a new list, which fill fills untraced.
func (l *List) restore(fill func(*List)) {
	restored := New(l.config.settings())
	fill(restored)
	l.replaceStore(restored.store)
}

func toListpack(ziplist []byte) []byte {
	l := listpack.New()
	for value := range blockValues(encoding.Redis62, ziplist) {
		l.Insert(l.End(), value)
	}
	return l.Bytes()
}

func nodeValues(version encoding.Version, nodes []Node) iter.Seq[[]byte] {
	var q quickStore
	q.Reset(quicklist.Options{Version: version})
	q.Load(nodes)
	return values(&q)
}
