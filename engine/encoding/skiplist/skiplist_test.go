package skiplist_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"prevlen/engine/encoding/inline"
	"prevlen/engine/encoding/skiplist"
)

func Example() {
	board := skiplist.New()
	board.Insert(30, inline.New([]byte("carol")))
	board.Insert(10, inline.New([]byte("alice")))
	board.Insert(20, inline.New([]byte("bob")))
	board.Update([]byte("alice"), 10, 25)
	fmt.Println(board.Rank(25, []byte("alice")))
	best := board.Seek(2)
	for _, n := range []skiplist.Node{best, board.Prev(best)} {
		fmt.Printf("%s %g\n", board.Member(n), board.Score(n))
	}
	// Output:
	// 1
	// carol 30
	// alice 25
}

type item struct {
	score  float64
	member string
}

func compare(a, b item) int {
	return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(a.member, b.member))
}

func collect(l *skiplist.List, rank, count int, down bool) (items []item) {
	step := l.Next
	if down {
		step = l.Prev
	}
	for n := l.Seek(rank); len(items) < count; n = step(n) {
		items = append(items, item{l.Score(n), string(l.Member(n))})
	}
	return items
}

func TestAgreesWithSortedSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	scores := []float64{math.Inf(-1), -1, 0, 0.5, 1, 2, 3, 1e300, math.Inf(1)}
	l := skiplist.New()
	var model []item
	for step := range 20_000 {
		score, at := scores[random.IntN(len(scores))], random.IntN(max(len(model), 1))
		growing := step/2500%2 == 0
		switch action := random.IntN(10); {
		case len(model) == 0 || action < 2 || growing && action < 7:
			member := strconv.Itoa(step)
			l.Insert(score, inline.New([]byte(member)))
			model = append(model, item{score, member})
		case action == 7:
			l.Update([]byte(model[at].member), model[at].score, score)
			model[at].score = score
		case action == 8:
			count := min(random.IntN(4), len(model)-at)
			l.DeleteRange(at, count)
			model = slices.Delete(model, at, at+count)
		default:
			l.Delete(model[at].score, []byte(model[at].member))
			model = slices.Delete(model, at, at+1)
		}
		slices.SortFunc(model, compare)
		if l.Len() != len(model) {
			t.Fatalf("step %d: %d members, want %d", step, l.Len(), len(model))
		}
		if at < len(model) {
			checkAround(t, &l, model, at)
		}
	}
}

func checkAround(t *testing.T, l *skiplist.List, model []item, at int) {
	t.Helper()
	want := model[at]
	if got := l.Rank(want.score, []byte(want.member)); got != at {
		t.Fatalf("%v has rank %d, want %d", want, got, at)
	}
	lower := slices.IndexFunc(model, func(i item) bool { return i.score == want.score })
	if got := l.CountBelow(want.score); got != lower {
		t.Fatalf("%d members are below %g, want %d", got, want.score, lower)
	}
	run := model[at:min(at+5, len(model))]
	up, down := collect(l, at, len(run), false), collect(l, at+len(run)-1, len(run), true)
	slices.Reverse(down)
	if !slices.Equal(up, run) || !slices.Equal(down, run) {
		t.Fatalf("from rank %d: up %v, down %v, want %v", at, up, down, run)
	}
}

func filled(n int) skiplist.List {
	l := skiplist.New()
	for i := range n {
		l.Insert(float64(i), inline.New([]byte(strconv.Itoa(i))))
	}
	return l
}

func TestEachLevelHasAQuarterOfTheOneBelow(t *testing.T) {
	l, again := filled(40_000), filled(40_000)
	counts := l.LevelCounts()
	for level := 1; level <= 3; level++ {
		if ratio := float64(counts[level]) / float64(counts[level-1]); ratio < 0.22 || ratio > 0.28 {
			t.Errorf("the levels hold %v", counts)
		}
	}
	if !slices.Equal(counts, again.LevelCounts()) {
		t.Errorf("the same inserts gave %v, then %v", counts, again.LevelCounts())
	}
}

func TestFillBuildsWhatInsertsDo(t *testing.T) {
	inserted, whole := filled(300), skiplist.New()
	whole.Fill(300, func(i int) (float64, inline.String) {
		return float64(i), inline.New([]byte(strconv.Itoa(i)))
	})
	for rank := range 300 {
		want, got := inserted.Seek(rank), whole.Seek(rank)
		if whole.Score(got) != float64(rank) || whole.Height(got) != inserted.Height(want) {
			t.Fatalf("rank %d has score %g and height %d", rank, whole.Score(got), whole.Height(got))
		}
	}
}

func TestMemoryIsGivenBack(t *testing.T) {
	l := filled(10_000)
	clone := l.Clone()
	l.DeleteRange(5, 9990)
	if l.Memory() > 8000 {
		t.Errorf("10 members hold %d bytes", l.Memory())
	}
	if got := collect(&clone, 5000, 1, false); got[0].member != "5000" {
		t.Errorf("the clone has %v at rank 5000", got)
	}
}

func BenchmarkUpdate(b *testing.B) {
	const n = 100_000
	random := rand.New(rand.NewPCG(1, 1))
	l, members, scores := skiplist.New(), make([][]byte, n), make([]float64, n)
	for i := range n {
		members[i], scores[i] = []byte(strconv.Itoa(i)), random.Float64()
		l.Insert(scores[i], inline.New(members[i]))
	}
	for b.Loop() {
		i, score := random.IntN(n), random.Float64()
		l.Update(members[i], scores[i], score)
		scores[i] = score
	}
}
