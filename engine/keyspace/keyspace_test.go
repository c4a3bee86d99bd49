package keyspace

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/resp"
	"prevlen/engine/str"
)

func newTestKeyspace() *Keyspace {
	return New(&Pool{New: func(Kind) Value { return str.New(new(encoding.Version)) }})
}

func set(k *Keyspace, key, value string) *Entry {
	e := k.Find([]byte(key))
	if e == nil {
		e = k.Add([]byte(key), String, k.pool.Get(String))
	}
	e.Value.(*str.String).Set(nil, []byte(value))
	k.Resized(e)
	return e
}

func contents(v Value) string {
	if v == nil {
		return ""
	}
	return string(v.(*str.String).Bytes())
}

func checkTally(t *testing.T, k *Keyspace) {
	t.Helper()
	sum := int64(k.expiries.Len()) * timerSize
	for position, at := range k.row {
		if at.isPacked() {
			sum += tableSize + int64(k.packed.at(at).size())
		} else {
			sum += k.open[at].Size()
		}
		if key, _ := k.At(position); k.positionOf(key) != position {
			t.Fatalf("key %q is out of place", key)
		}
	}
	if sum != k.pool.Bytes() {
		t.Fatalf("the keys hold %d bytes, the tally says %d", sum, k.pool.Bytes())
	}
}

// The keyspace grows, shrinks and grows again, with most of its keys packed.
func TestKeyspaceAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	k, model := newTestKeyspace(), map[string]string{}
	k.packer.keepOpen, k.packer.fewKeys = 50, 0
	for step := range 90_000 {
		key := fmt.Sprint("key", random.IntN(5000))
		if got := contents(k.Peek([]byte(key))); got != model[key] {
			t.Fatalf("step %d: %s holds %q, want %q", step, key, got, model[key])
		}
		shrinking := step/30_000 == 1
		if shrinking || random.IntN(4) == 0 {
			if e := k.Find([]byte(key)); e != nil {
				k.Delete(e)
			}
			delete(model, key)
		} else {
			model[key] = fmt.Sprintf("%0*d", random.IntN(maxPackedValue+100), step)
			if e := set(k, key, model[key]); step%50 == 0 {
				k.Expire(e, int64(step))
			}
		}
		k.Release()
		if k.Len() != len(model) {
			t.Fatalf("step %d: %d keys, want %d", step, k.Len(), len(model))
		}
		if step%1000 == 0 {
			checkTally(t, k)
		}
	}
	if p := &k.packed; p.first == 0 || len(p.pages)*pageSize > p.live*3/2+4*pageSize {
		t.Errorf("%d pages hold %d bytes, and %d were recycled", len(p.pages), p.live, p.first)
	}
	k.Clear()
	if k.pool.Bytes() != 0 {
		t.Errorf("%d bytes are left", k.pool.Bytes())
	}
}

func TestKeysComeDueInOrderThoughOthersArePacked(t *testing.T) {
	k := newTestKeyspace()
	for i := range 3 * keepOpen {
		if e := set(k, fmt.Sprint(i), "v"); i%100 == 0 {
			k.Expire(e, int64(100_000-i))
		}
		k.Release()
	}
	for i := 3 * keepOpen / 100 * 100; i >= 0; i -= 100 {
		if k.Due(int64(100_000-i-1)) != nil {
			t.Fatalf("a key is due before key %d", i)
		}
		e := k.Due(int64(100_000 - i))
		if e == nil || string(e.Key) != fmt.Sprint(i) {
			t.Fatalf("key %d is not due, but %v", i, e)
		}
		k.Delete(e)
	}
	checkTally(t, k)
}

// The batch names packed, open, empty, long and missing keys, and has commands with no key.
func TestPrefetchFindsTheComingKeysAndChangesNothing(t *testing.T) {
	k := newTestKeyspace()
	keys := []string{"", strings.Repeat("long", 100)}
	for i := range 3 * prefetchFrom {
		keys = append(keys, fmt.Sprint("key", i))
	}
	for i, key := range keys {
		set(k, key, strings.Repeat("v", i%300))
		k.Release()
	}
	k.Expire(k.Find(nil), 1) // keeps the empty key open
	var batch resp.Batch
	for _, key := range keys {
		batch.Add([]byte("GET"), []byte(key))
		batch.Add([]byte("GET"), []byte("missing"+key))
		batch.Add([]byte("PING"))
	}
	before := k.pool.Bytes()
	for i := range batch.Len() {
		k.Expect(&batch, i, batch.Len())
	}
	if k.prefetcher.sink == 0 || k.pool.Bytes() != before {
		t.Errorf("it loaded a sum of %d, and memory went from %d to %d", k.prefetcher.sink, before, k.pool.Bytes())
	}
	missed := 0
	for _, key := range keys {
		found := k.prefetchAddresses(nil, []uint32{hashtable.Hash([]byte(key))})
		if len(found) != 1 || found[0] != k.row[k.positionOf([]byte(key))] {
			missed++
		}
	}
	if missed > 2 { // two keys may share a hash
		t.Errorf("it fetched the wrong place for %d keys", missed)
	}
	checkTally(t, k)
}

func TestAFewThousandKeysInUseStayOpen(t *testing.T) {
	k := newTestKeyspace()
	for round, want := range []int{keepOpen, 0, 0, 3 * keepOpen} {
		for i := range 3 * keepOpen {
			set(k, fmt.Sprint(i), "v")
			k.Release()
		}
		if want > 0 && len(k.open) != want {
			t.Errorf("after round %d, %d keys are open, want %d", round, len(k.open), want)
		}
	}
}
