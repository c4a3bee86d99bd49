package hash_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"prevlen/engine/encoding"
	"prevlen/engine/hash"
	"prevlen/engine/layout"
)

func Example() {
	config := hash.Defaults(encoding.Redis8)
	h := hash.New(&config)
	h.Set([]byte("age"), []byte("30"))
	fmt.Printf("%s % x\n", h.Encoding(), h.Block())

	h.Set([]byte("bio"), bytes.Repeat([]byte("x"), 65))
	limit := config.LastConversion.Limit
	fmt.Println(h.Encoding(), limit.Used, ">", limit.Setting, limit.Max)
	// Output:
	// listpack 0e 00 00 00 02 00 83 61 67 65 04 1e 01 ff
	// hashtable 65 > hash-max-listpack-value 64
}

func contents(h *hash.Hash) map[string]string {
	all := map[string]string{}
	for field, value := range h.All() {
		all[string(field)] = string(value)
	}
	return all
}

func TestAgreesWithMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func() string {
		return []string{"", "f", strings.Repeat("x", 250+random.IntN(8))}[random.IntN(21)/10] + strconv.Itoa(random.IntN(12)-3)
	}
	config := hash.Defaults(encoding.Redis30)
	h, model := hash.New(&config), map[string]string{}
	for step := range 10_000 {
		field, value := word(), word()
		_, had := model[field]
		switch action := random.IntN(100); {
		case action < 40:
			if added := h.Set([]byte(field), []byte(value)); (added == 0) != had {
				t.Fatalf("step %d: Set added %d", step, added)
			}
			model[field] = value
		case action < 50:
			if h.SetIfAbsent([]byte(field), []byte(value)) {
				model[field] = value
			}
		case action < 90:
			if h.Delete([]byte(field)) != had {
				t.Fatalf("step %d: Delete is wrong about %q", step, field)
			}
			delete(model, field)
		case action < 93:
			old := h
			h = old.Clone()
			for field := range model {
				old.Set([]byte(field), []byte("?"))
			}
		case action < 96:
			if packed, ok := h.AppendPacked(nil); ok {
				h.Reset()
				h.Unpack(packed)
			}
		default:
			config = hash.Defaults(encoding.Versions[random.IntN(3)])
			config.MaxEntries, config.MaxValue = random.Int64N(30), 64+random.Int64N(2)*300
			h.Rebuild()
		}
		got, has := h.Get([]byte(field))
		if want, ok := model[field]; has != ok || string(got) != want || h.Len() != len(model) || !maps.Equal(contents(h), model) {
			t.Fatalf("step %d: the %s is %q, want %q", step, h.Encoding(), contents(h), model)
		}
	}
}

func TestVersionsDifferInWhatConverts(t *testing.T) {
	long, a := bytes.Repeat([]byte("x"), 65), []byte("a")
	for _, test := range []struct {
		name      string
		write     func(*hash.Hash)
		in62, in8 string
	}{
		{"an increment of a long field", func(h *hash.Hash) { h.SetInt(long, 1) }, "ziplist", "hashtable"},
		{"a long value that is not set", func(h *hash.Hash) { h.SetIfAbsent(a, long) }, "hashtable", "listpack"},
		{"one field, named too often", func(h *hash.Hash) { h.Set(a, a, a, a, a, a) }, "ziplist", "hashtable"},
	} {
		for version, want := range map[encoding.Version]string{encoding.Redis62: test.in62, encoding.Redis8: test.in8} {
			config := hash.Defaults(version)
			config.MaxEntries = 2
			h := hash.New(&config)
			h.Set(a, a)
			test.write(h)
			if h.Encoding() != want {
				t.Errorf("%s gives a %s in %s, want a %s", test.name, h.Encoding(), version, want)
			}
		}
	}
}

func TestLayoutKeepsTheEndsAndTheCause(t *testing.T) {
	config := hash.Defaults(encoding.Redis30)
	h := hash.New(&config)
	for i := range 512 {
		h.SetInt(fmt.Append(nil, "f", i), int64(i))
	}
	v := h.Layout(0, 511)
	if entries := v.Block.Entries; len(entries) != 4*layout.KeptAtEachEnd || string(entries[len(entries)-2].Value.Head) != "f511" {
		t.Errorf("the block keeps %v", entries)
	}
	h.SetInt([]byte("more"), 0)
	v = h.Layout(512, 512)
	if limit := v.Conversion.Limit; limit.Setting != "hash-max-ziplist-entries" || limit.Used != 513 || string(v.Table.Pairs[0].Value.Head) != "more" {
		t.Errorf("the table is %v, after %v", v.Table, v.Conversion)
	}
}
