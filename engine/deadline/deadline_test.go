package deadline

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTimersComeOutByDeadlineAndThenByAge(t *testing.T) {
	type record struct {
		timer *Timer[int]
		at    int64
		born  int
	}
	random := rand.New(rand.NewPCG(3, 3))
	var q Queue[int]
	model := map[int]record{}
	for step := range 20_000 {
		owner, at := random.IntN(4000), random.Int64N(1000)
		switch r, running := model[owner]; {
		case !running:
			model[owner] = record{q.Add(owner, at), at, step}
		case random.IntN(4) == 0:
			q.Remove(r.timer)
			delete(model, owner)
		default:
			q.Move(r.timer, at)
			model[owner] = record{r.timer, at, r.born}
		}
	}
	for _, want := range slices.SortedFunc(maps.Values(model), func(a, b record) int {
		return cmp.Or(cmp.Compare(a.at, b.at), a.born-b.born)
	}) {
		if q.Next() != want.at || q.At(0) != want.timer {
			t.Fatalf("next is %+v, want %+v", q.At(0), want.timer)
		}
		q.Remove(want.timer)
	}
}
