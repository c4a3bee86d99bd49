package intset_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"prevlen/engine/encoding/intset"
)

func Example() {
	s := intset.New()
	s.Add(5)
	s.Add(-1)
	fmt.Printf("% x\n", s.Bytes())
	s.Add(70000) // too large for two bytes
	s.Remove(70000)
	fmt.Printf("% x\n", s.Bytes())
	// Output:
	// 02 00 00 00 02 00 00 00 ff ff 05 00
	// 04 00 00 00 02 00 00 00 ff ff ff ff 05 00 00 00
}

func TestWidths(t *testing.T) {
	for n, want := range map[int64]int{
		math.MaxInt16: 2, math.MinInt16: 2, math.MaxInt16 + 1: 4, math.MinInt16 - 1: 4,
		math.MaxInt32: 4, math.MinInt32: 4, math.MaxInt32 + 1: 8, math.MinInt32 - 1: 8, math.MinInt64: 8,
	} {
		s := intset.New()
		s.Add(n)
		if s.Width() != want || s.At(0) != n {
			t.Errorf("%d is stored as %d in %d bytes", n, s.At(0), s.Width())
		}
	}
}

func TestAgreesWithSortedSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		s := intset.New()
		var model []int64
		for step := range 200 {
			n := (random.Int64N(60) - 30) << (random.IntN(1+step/50) * 15)
			at, present := slices.BinarySearch(model, n)
			switch {
			case random.IntN(3) > 0:
				if s.Add(n) == present {
					t.Fatalf("Add(%d) is wrong for %v", n, model)
				}
				model = slices.Compact(slices.Insert(model, at, n))
			case s.Remove(n) != present:
				t.Fatalf("Remove(%d) is wrong for %v", n, model)
			case present:
				model = slices.Delete(model, at, at+1)
			}
		}
		loaded, err := intset.Load(s.Bytes())
		if err != nil || !slices.Equal(members(loaded), model) {
			t.Fatalf("%x loads with %v, want %v", s.Bytes(), err, model)
		}
	}
}

func members(s intset.Intset) (all []int64) {
	for i := range s.Len() {
		all = append(all, s.At(i))
	}
	return all
}

var damaged = []string{
	"", "02000000010000", "0300000001000000010203", "02010000010000000100", "020000000200000001", "0200000001000000010002",
	"020000000200000002000100", "020000000200000001000100", "0800000000000020",
}

func TestLoadRefusesDamage(t *testing.T) {
	for _, text := range damaged {
		b, _ := hex.DecodeString(text)
		if _, err := intset.Load(b); err == nil {
			t.Errorf("%s loads", text)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, text := range append(damaged, "020000000200000001000200") {
		b, _ := hex.DecodeString(text)
		f.Add(b)
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		s, err := intset.Load(b)
		if err != nil {
			return
		}
		for _, n := range members(s) {
			if !s.Remove(n) || !s.Add(n) {
				t.Fatalf("%d cannot be found", n)
			}
		}
		if !bytes.Equal(s.Bytes(), b) {
			t.Fatalf("%x became %x", b, s.Bytes())
		}
	})
}
