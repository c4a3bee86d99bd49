package engine

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The keyspace grows, shrinks and grows again, with most of its keys on the shelf.
func TestKeyspaceAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	c, model := stillEngine().NewClient(Peer{}), map[string][]string{}
	c.engine.openLimit, c.engine.lists.MaxValue = 50, 300
	for step := range 90_000 {
		key := fmt.Sprint("key", random.IntN(5000))
		if got := texts(c.Do(request("LRANGE " + key + " 0 -1"))); !slices.Equal(got, model[key]) {
			t.Fatalf("step %d: %s holds %q, want %q", step, key, got, model[key])
		}
		if shrinking := step/30_000 == 1; shrinking || random.IntN(4) == 0 {
			do(c, "DEL "+key)
			delete(model, key)
		} else {
			element := fmt.Sprintf("%0*d", random.IntN(200), step)
			do(c, "LPUSH "+key+" "+element)
			model[key] = slices.Insert(model[key], 0, element)
		}
		if step%1000 == 0 {
			expect(t, c, "DBSIZE", fmt.Sprint(":", len(model)))
			checkTally(t, c.engine)
		}
	}
	if shelf := &c.db.shelf; shelf.firstPage == 0 || len(shelf.pages)*shelfPage > shelf.live*3/2+4*shelfPage {
		t.Errorf("the shelf holds %d pages for %d bytes, and has recycled %d", len(shelf.pages), shelf.live, shelf.firstPage)
	}
	if do(c, "FLUSHALL"); c.engine.usedMemory() != 0 {
		t.Errorf("%d bytes are left", c.engine.usedMemory())
	}
}

func TestScanFindsEveryKeyThatStays(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	c, unseen := stillEngine().NewClient(Peer{}), map[string]bool{}
	for i := range 2000 {
		do(c, fmt.Sprintf("MSET stays%d v goes%[1]d v", i))
		unseen[fmt.Sprint("stays", i)] = true
	}
	for cursor, calls := "0", 0; calls == 0 || cursor != "0"; calls++ {
		reply := texts(c.Do(request("SCAN " + cursor)))
		cursor = reply[0]
		for _, key := range reply[1:] {
			delete(unseen, key)
		}
		for _, churn := range []string{"DEL goes%d", "DEL goes%d", "SET new%d v", "RENAME goes%d stays%[1]d", "SET stays%d w"} {
			do(c, fmt.Sprintf(churn, random.IntN(2000)))
		}
		if calls > 400 {
			t.Fatal("the scan takes more calls than there were keys for")
		}
	}
	if len(unseen) > 0 {
		t.Errorf("missed %v", slices.Collect(maps.Keys(unseen)))
	}
}

func TestDeadlinesComeOutInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var d deadlines[int]
	model := map[int]int64{}
	for range 20_000 {
		if owner := random.IntN(4000); random.IntN(4) == 0 {
			d.remove(owner)
			delete(model, owner)
		} else {
			model[owner] = random.Int64N(1000)
			d.set(owner, model[owner])
		}
	}
	for _, want := range slices.Sorted(maps.Values(model)) {
		if d.next() != want || model[d.first()] != want || !d.remove(d.first()) {
			t.Fatalf("next is %d, want %d", d.next(), want)
		}
	}
}

func TestGlob(t *testing.T) {
	for _, test := range []struct {
		pattern, name string
		want          bool
	}{
		{"*", "", true}, {"**", "", false}, {"a*b*", "ab", true}, {"*ab", "aab", true}, {"*a", "ab", false},
		{"?", "", false}, {"h?t", "hat", true}, {"[z-a]", "m", true}, {"[^a]", "a", false}, {"[ab", "b", true},
		{`\*`, "*", true}, {`\*`, "a", false}, {`[\]]`, "]", true}, {`a\`, `a\`, true}, {"[]", "a", false},
		{strings.Repeat("a*", 50) + "b", strings.Repeat("a", 5000), false},
	} {
		if glob := newGlob(test.pattern); glob.matches([]byte(test.name)) != test.want || glob.exhausted() {
			t.Errorf("%.20q on %.20q is not %v", test.pattern, test.name, test.want)
		}
	}
}
