package hashtable_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"prevlen/engine/encoding/hashtable"
)

func Example() {
	var prices hashtable.Map[int]
	for i, fruit := range []string{"apple", "pear", "fig"} {
		e, _ := prices.Add([]byte(fruit))
		e.Value = 10 + i
	}
	prices.Delete([]byte("apple")) // the last entry fills the gap
	for _, e := range prices.Entries() {
		fmt.Printf("%s %d\n", e.Key.Bytes(), e.Value)
	}
	// Output:
	// fig 12
	// pear 11
}

func key(n int) []byte { return strconv.AppendInt(nil, int64(n), 10) }

func TestAgreesWithGoMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var m hashtable.Map[int]
	model := map[string]int{}
	for step := range 60_000 {
		k := key(random.IntN(3000))
		want, present := model[string(k)]
		if e := m.Find(k); (e != nil) != present || present && e.Value != want {
			t.Fatalf("step %d: Find(%s) = %v, want %d, %t", step, k, e, want, present)
		}
		if growing := step/15_000%2 == 0; growing == (random.IntN(50) > 0) {
			e, added := m.Add(k)
			if added == present {
				t.Fatalf("step %d: Add(%s) reports %t", step, k, added)
			}
			e.Value, model[string(k)] = step, step
		} else {
			if got, found := m.Delete(k); got != want || found != present {
				t.Fatalf("step %d: Delete(%s) = %d, %t", step, k, got, found)
			}
			delete(model, string(k))
		}
		if m.Len() != len(model) {
			t.Fatalf("step %d: %d entries, want %d", step, m.Len(), len(model))
		}
	}
}

func TestScanSeesEveryKeyThatStays(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		var m hashtable.Map[struct{}]
		unseen := map[string]bool{}
		for n := range 500 {
			m.Add(key(n))
			unseen[string(key(n))] = true
		}
		for cursor, done := 0, false; !done; done = cursor == 0 {
			low, high := hashtable.ScanSpan(uint64(cursor), 1+random.IntN(20), m.Len())
			for _, e := range m.Entries()[low:high] {
				delete(unseen, string(e.Key.Bytes()))
			}
			cursor = low
			for range random.IntN(30) {
				k := key(random.IntN(500))
				m.Delete(k)
				delete(unseen, string(k))
			}
			for range random.IntN(30) {
				m.Add(key(500 + random.IntN(5000)))
			}
		}
		if len(unseen) > 0 {
			t.Fatalf("missed %v", unseen)
		}
	}
}

func TestMemoryIsGivenBack(t *testing.T) {
	var m hashtable.Map[int]
	for n := range 10_000 {
		m.Add(key(n))
	}
	clone := m.Clone()
	for n := range 10_000 {
		m.Delete(key(n))
	}
	if m.Memory() > 2000 {
		t.Errorf("an emptied map holds %d bytes", m.Memory())
	}
	if clone.Find(key(77)) == nil || clone.Memory() < 400_000 {
		t.Errorf("the clone lost its keys, or holds only %d bytes", clone.Memory())
	}
}
