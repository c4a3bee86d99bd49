package zset_test

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"prevlen/engine/encoding"
	"prevlen/engine/zset"
)

func Example() {
	config := zset.Defaults(encoding.Redis30)
	z := zset.New(&config)
	z.Set([]byte("ann"), 30)
	z.Set([]byte("bo"), 0.5)
	z.Set([]byte("cy"), 20)

	ranks := z.ByScore(zset.ScoreRange{Min: zset.ScoreBound{Score: 1}, Max: zset.ScoreBound{Score: math.Inf(1)}})
	for member, score := range z.Range(ranks.Start, ranks.Count, encoding.Backward) {
		fmt.Printf("%s %g\n", member, score)
	}
	// Output:
	// ann 30
	// cy 20
}

type item struct {
	member string
	score  float64
}

// A model is a sorted set as a sorted slice.
type model []item

func (m model) rank(member string) int {
	return slices.IndexFunc(m, func(i item) bool { return i.member == member })
}

func (m model) without(member string) model {
	return slices.DeleteFunc(m, func(i item) bool { return i.member == member })
}

func (m model) with(member string, score float64) model {
	m = append(m.without(member), item{member, score})
	slices.SortFunc(m, func(a, b item) int { return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(a.member, b.member)) })
	return m
}

func (m model) where(keep func(item) bool) model {
	return slices.DeleteFunc(slices.Clone(m), func(i item) bool { return !keep(i) })
}

func collect(items iter.Seq2[[]byte, float64]) (m model) {
	for member, score := range items {
		m = append(m, item{string(member), score})
	}
	return m
}

func expect(t *testing.T, step int, z *zset.ZSet, ranks zset.Span, want model) {
	t.Helper()
	up, down := collect(z.Range(ranks.Start, ranks.Count, encoding.Forward)), collect(z.Range(ranks.Start, ranks.Count, encoding.Backward))
	slices.Reverse(down)
	if !slices.Equal(up, want) || !slices.Equal(down, want) {
		t.Fatalf("step %d: the %s has %v at %v, and downwards %v, want %v", step, z.Encoding(), up, ranks, down, want)
	}
}

var scores = []float64{math.Inf(-1), -3, 0, 0.1, 1, 1, 2, 70000, 1e23, math.Inf(1)}

func TestAgreesWithSortedSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	randomScore := func() float64 { return scores[random.IntN(len(scores))] }
	config := zset.Defaults(encoding.Redis30)
	z, m := zset.New(&config), model{}
	for step := range 10_000 {
		member, score := []string{"", "m"}[random.IntN(2)]+strconv.Itoa(random.IntN(20)), randomScore()
		rank, _, has := z.Rank([]byte(member))
		if want := m.rank(member); has != (want >= 0) || has && rank != want {
			t.Fatalf("step %d: %q has rank %d, want %d", step, member, rank, want)
		}
		switch action := random.IntN(100); {
		case action < 65:
			z.Set([]byte(member), score)
			m = m.with(member, score)
		case action < 85:
			z.Remove([]byte(member))
			m = m.without(member)
		case action < 90:
			ranks := zset.Span{Count: len(m)}.Limit(random.Int64N(20), random.Int64N(5), encoding.Backward)
			z.RemoveSpan(ranks)
			m = slices.Delete(m, ranks.Start, ranks.Start+ranks.Count)
		case action < 93:
			old := z
			z = old.Clone()
			old.Set([]byte(member), -7)
		case action < 96:
			if packed, ok := z.AppendPacked(nil); ok {
				z.Reset()
				z.Unpack(packed)
			}
		default:
			config = zset.Defaults(encoding.Versions[random.IntN(3)])
			config.MaxEntries = random.Int64N(50)
			z.Rebuild()
		}
		expect(t, step, z, zset.Span{Count: z.Len()}, m)

		low, high := randomScore(), randomScore()
		r := zset.ScoreRange{Min: zset.ScoreBound{Score: low, Exclusive: step&1 != 0}, Max: zset.ScoreBound{Score: high, Exclusive: step&2 != 0}}
		expect(t, step, z, z.ByScore(r), m.where(func(i item) bool {
			return low <= i.score && i.score <= high && (i.score != low || !r.Min.Exclusive) && (i.score != high || !r.Max.Exclusive)
		}))
	}
}

func TestLexRangesAgreeWithSortedSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func() string { return strconv.Itoa(random.IntN(30)) }
	for step := range 1000 {
		config := zset.Defaults(encoding.Versions[step%3])
		config.MaxEntries = 8
		z, m := zset.New(&config), model{}
		for range random.IntN(16) {
			member := word()
			z.Set([]byte(member), 0)
			m = m.with(member, 0)
		}
		low, high := word(), word()
		r := zset.LexRange{Min: zset.LexBound{Member: []byte(low)}, Max: zset.LexBound{Member: []byte(high), Exclusive: true, Infinity: step % 2}}
		want := m.where(func(i item) bool { return low <= i.member && (i.member < high || r.Max.Infinity > 0) })
		expect(t, step, z, z.ByLex(r, encoding.Forward), want)
		expect(t, step, z, z.ByLex(r, encoding.Backward), want)
	}
}

func TestScoresAreStoredAsTheVersionsText(t *testing.T) {
	for version, want := range map[encoding.Version][]string{encoding.Redis62: {"-0", "0.10000000000000001"}, encoding.Redis8: {"0", "0.1"}} {
		config := zset.Defaults(version)
		z := zset.New(&config)
		z.Set([]byte("a"), math.Copysign(0, -1))
		z.Set([]byte("b"), 0.1)
		entries := z.Layout(0, 1).Block.Entries
		if got := []string{string(entries[1].Value.Head), string(entries[3].Value.Head)}; !slices.Equal(got, want) {
			t.Errorf("%s stores %q, want %q", version, got, want)
		}
	}
}

func TestLayoutOfASkiplistHasItsExpressLane(t *testing.T) {
	config := zset.Defaults(encoding.Redis8)
	z := zset.New(&config)
	for i := range 1000 {
		z.Set(fmt.Append(nil, "m", i), float64(i))
	}
	levels := z.Layout(0, 0).Levels
	level := slices.Index(levels.Counts, len(levels.Tallest))
	if level < 1 || len(levels.Nodes) != 1 {
		t.Fatalf("the levels are %v", levels)
	}
	for _, node := range levels.Tallest {
		if node.Height <= level || node.Score != strconv.Itoa(node.Index) {
			t.Errorf("level %d has %v", level, node)
		}
	}
}
