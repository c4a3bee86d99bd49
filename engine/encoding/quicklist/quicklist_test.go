package quicklist

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/lzf"
	"prevlen/engine/encoding/packed"
)

const before, after = encoding.Backward, encoding.Forward

// valueOf gives a capital letter a value that is too large for a node.
func valueOf(letter byte) []byte {
	if letter < 'a' {
		return slices.Repeat([]byte{letter}, safetySize+1)
	}
	return []byte{letter}
}

// parse builds a list with a fill of 4 from a shape: a word to a node, a letter to an element.
func parse(version encoding.Version, shape string) *Quicklist {
	q := new(Quicklist)
	q.Reset(Options{Version: version, Fill: 4})
	for word := range strings.FieldsSeq(shape) {
		if value := valueOf(word[0]); q.isLarge(value) {
			q.AppendNode(value, true)
			continue
		}
		block := packed.New(version)
		for _, letter := range []byte(word) {
			packed.Push(block, after, valueOf(letter))
		}
		q.AppendNode(block.Bytes(), false)
	}
	return q
}

func valuesOf(q *Quicklist, n *node) (values []string) {
	block := q.read(n)
	for at := block.First(); at < block.End(); at = block.Next(at) {
		value, _ := block.Value(at, new(encoding.Digits))
		values = append(values, string(value))
	}
	return values
}

func shapeOf(q *Quicklist) (shape string) {
	for n := q.head; n != nil; n = n.next {
		shape += " "
		for _, value := range valuesOf(q, n) {
			shape += value[:1]
		}
	}
	return strings.TrimSpace(shape)
}

func TestSplitsAndMerges(t *testing.T) {
	const replace = 0
	for _, c := range []struct {
		shape         string
		at            byte
		side          encoding.Direction
		value         byte
		want62, want8 string
	}{
		{"abc d", 'b', after, 'x', "abxc d", "abxc d"},
		{"abcd", 'b', after, 'x', "ab xcd", "ab xcd"},
		{"abcd", 'b', before, 'x', "ax bcd", "ax bcd"},
		{"a bcde", 'b', before, 'x', "ax bcde", "ax bcde"},
		{"a b cdef ghij", 'g', before, 'x', "a b cdef x ghij", "a b cdef x ghij"},
		{"a b cdef g", 'f', after, 'x', "ab cdef xg", "a b cdef xg"},
		{"abcd e f", 'a', before, 'x', "x abcd ef", "x abcd e f"},
		{"a b cdef g h", 'c', after, 'x', "abc xdef g h", "abc xdef g h"},
		{"a b cdef g h", 'f', before, 'x', "a b cdex fgh", "a b cdex fgh"},
		{"a bcd e", 'c', after, 'X', "abc Xd e", "a bc X d e"},
		{"a bcd e", 'c', replace, 'X', "a bXd e", "ab X de"},
		{"a bcd e", 'b', replace, 'X', "a Xcd e", "a X cd e"},
		{"a B c", 'B', replace, 'x', "a x c", "a xc"},
		{"a B c", 'B', replace, 'X', "a X c", "a X c"},
		{"a B c", 'B', before, 'x', "ax B c", "ax B c"},
	} {
		for version, want := range map[encoding.Version]string{encoding.Redis62: c.want62, encoding.Redis8: c.want8} {
			q := parse(version, c.shape)
			at := q.Seek(strings.IndexByte(strings.ReplaceAll(c.shape, " ", ""), c.at))
			if c.side == replace {
				q.Replace(at, valueOf(c.value))
			} else {
				q.Insert(at, c.side, valueOf(c.value))
			}
			if got := shapeOf(q); got != want {
				t.Errorf("%v: %c on side %d of %c in %q gives %q, want %q", version, c.value, c.side, c.at, c.shape, got, want)
			}
		}
	}
}

// check counts again what the list counts as it goes, and tests each node's compression.
func check(t *testing.T, q *Quicklist, want []string) {
	t.Helper()
	if known := q.landmark; known.node != nil {
		if n, first, _ := q.walk(known.first); n != known.node || first != known.first {
			t.Fatalf("the landmark at %v is stale", known.position)
		}
	}
	var got []string
	var prev *node
	nodes, held, depth := 0, 0, int(q.options.Depth)
	for n := q.head; n != nil; n, prev, nodes = n.next, n, nodes+1 {
		values, raw := valuesOf(q, n), node{block: q.read(n), plain: n.plain}
		inner := depth > 0 && nodes >= depth && nodes < q.nodes-depth
		compressed := inner && n.size >= minCompressed && len(lzf.Compress(nil, raw.bytes()))+minSaving <= n.size
		if n.prev != prev || n.count != len(values) || n.count == 0 || n.size != len(raw.bytes()) || compressed != (n.block == nil) {
			t.Fatalf("node %d of %d has %d values, and should be compressed: %t; it is %+v", nodes, q.nodes, len(values), compressed, n)
		}
		if at := q.locate(n); at != (position{nodes, len(got)}) {
			t.Fatalf("node %d is located at %v", nodes, at)
		}
		got, held = append(got, values...), held+nodeSize+cap(n.lzf)
		if n.block != nil {
			held += n.block.Held()
		}
	}
	if !slices.Equal(got, want) || q.tail != prev || q.nodes != nodes || q.length != len(want) || q.held != held {
		t.Fatalf("%d elements in %d nodes of %d bytes, want %d in %d of %d; or the values differ", q.length, q.nodes, q.held, len(want), nodes, held)
	}
}

func TestRandomEditsKeepTheRules(t *testing.T) {
	values := []string{"", "a", "7", "-70000", strings.Repeat("x", 60), strings.Repeat("y", 252), strings.Repeat("z", 9000)}
	for _, version := range []encoding.Version{encoding.Redis62, encoding.Redis8} {
		for _, options := range []Options{{version, 3, 0}, {version, 4, 1}, {version, 2, 3}, {version, -1, 2}} {
			t.Run(fmt.Sprint(options), func(t *testing.T) {
				random := rand.New(rand.NewPCG(1, uint64(options.Depth)))
				var q Quicklist
				var want []string
				q.Reset(options)
				for i := range 400 {
					want = editAtRandom(random, &q, want, values[random.IntN(len(values))])
					if i%50 == 0 {
						q = q.Clone()
					}
					check(t, &q, want)
				}
			})
		}
	}
}

func editAtRandom(random *rand.Rand, q *Quicklist, want []string, value string) []string {
	index, atTail, kind := random.IntN(max(len(want), 1)), random.IntN(2), random.IntN(20)
	side := encoding.Direction(2*atTail - 1)
	if len(want) > 0 {
		q.Place(random.IntN(len(want))) // for its landmark
	}
	switch {
	case len(want) == 0 || kind < 5:
		q.Push(side, []byte(value))
		return slices.Insert(want, atTail*len(want), value)
	case kind < 12:
		q.Insert(q.Seek(index), side, []byte(value))
		return slices.Insert(want, index+atTail, value)
	case kind < 16:
		q.Replace(q.Seek(index), []byte(value))
		want[index] = value
		return want
	case kind < 19:
		count := index % 7
		q.Trim(side, count)
		return want[(1-atTail)*count:][:len(want)-count]
	}
	q.Remove([]byte(value), side, len(want))
	return slices.DeleteFunc(want, func(other string) bool { return other == value })
}

func TestTheDirectoryAgreesWithAWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var q Quicklist
	var want []string
	q.Reset(Options{Version: encoding.Redis8, Fill: 5})
	for i := range 1000 {
		want = append(want, fmt.Sprint(i))
		q.Push(after, []byte(want[i]))
	}
	for range 200 {
		want = editAtRandom(random, &q, want, fmt.Sprint(random.IntN(1000)))
		for index := range want {
			n, first := q.nodeAt(index)
			if walked, walkedFirst, _ := q.walk(index); n != walked || first != walkedFirst {
				t.Fatalf("index %d is in a node that starts at %d, not %d", index, walkedFirst, first)
			}
		}
		if q.directory.entries == nil {
			t.Fatal("so many walks built no directory")
		}
	}
}

func TestNodesThatShrinkGiveMemoryBack(t *testing.T) {
	var q Quicklist
	q.Reset(Options{Version: encoding.Redis8, Fill: DefaultFill})
	for i := range 50_000 {
		q.Push(after, fmt.Appendf(nil, "job number %d", min(i%100, 1)))
	}
	full := q.Held()
	q.Remove([]byte("job number 1"), after, q.Len())
	if q.Held() > full/10 {
		t.Errorf("a hundredth of the elements hold %d of %d bytes", q.Held(), full)
	}
}
