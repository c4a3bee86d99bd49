package set_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"prevlen/engine/encoding"
	"prevlen/engine/set"
)

func Example() {
	config := set.Defaults(encoding.Redis8)
	s := set.New(&config)
	s.Add([]byte("7"), []byte("-1"))
	fmt.Printf("%s % x\n", s.Encoding(), s.Block())

	s.Add([]byte("a"))
	fmt.Printf("%s % x\n", s.Encoding(), s.Block())
	// Output:
	// intset 02 00 00 00 02 00 00 00 ff ff 07 00
	// listpack 0f 00 00 00 03 00 df ff 02 07 01 81 61 02 ff
}

type model map[string]bool

func (m model) check(t *testing.T, step int, s *set.Set) {
	t.Helper()
	var got []string
	for member := range s.All() {
		got = append(got, string(member))
	}
	slices.Sort(got)
	if want := slices.Sorted(maps.Keys(m)); s.Len() != len(m) || !slices.Equal(got, want) {
		t.Fatalf("step %d: the %s is %q, want %q", step, s.Encoding(), got, want)
	}
}

func randomMember(random *rand.Rand) string {
	if random.IntN(12) == 0 {
		return []string{"", "a", "07", strings.Repeat("x", 65)}[random.IntN(4)]
	}
	return strconv.Itoa((random.IntN(9) - 4) << (random.IntN(3) * 20))
}

func TestAgreesWithMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	config := set.Defaults(encoding.Redis30)
	s, m := set.New(&config), model{}
	for step := range 20_000 {
		member := randomMember(random)
		if s.Has([]byte(member)) != m[member] {
			t.Fatalf("step %d: Has is wrong about %q", step, member)
		}
		switch action := random.IntN(100); {
		case action < 50:
			if added := s.Add([]byte(member)); (added == 0) != m[member] {
				t.Fatalf("step %d: Add added %d", step, added)
			}
			m[member] = true
		case action < 85:
			if s.Remove([]byte(member)) != m[member] {
				t.Fatalf("step %d: Remove is wrong about %q", step, member)
			}
			delete(m, member)
		case action < 88:
			indexes := random.Perm(s.Len())[:random.IntN(s.Len()+1)]
			for _, index := range indexes {
				delete(m, string(s.At(index)))
			}
			s.RemoveAt(indexes)
		case action < 92:
			old := s
			s = old.Clone()
			old.Add([]byte("1000"))
		case action < 96:
			if packed, ok := s.AppendPacked(nil); ok {
				s.Reset()
				s.Unpack(packed)
			}
		default:
			config = set.Defaults(encoding.Versions[random.IntN(3)])
			config.MaxEntries, config.MaxIntsetEntries = random.Int64N(20), random.Int64N(20)
			s.Rebuild()
		}
		m.check(t, step, s)
	}
}

func TestAlgebraAgreesWithMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for step := range 1000 {
		config := set.Defaults(encoding.Versions[step%3])
		sets, models := make([]*set.Set, 1+random.IntN(5)), []model{}
		for i := range sets {
			m := model{}
			for range random.IntN(1 + 60>>random.IntN(6)) {
				if sets[i] == nil {
					sets[i] = set.New(&config)
				}
				member := randomMember(random)
				sets[i].Add([]byte(member))
				m[member] = true
			}
			models = append(models, m)
		}
		union, inter, diff := model{}, maps.Clone(models[0]), maps.Clone(models[0])
		for i, m := range models {
			maps.Copy(union, m)
			maps.DeleteFunc(inter, func(member string, _ bool) bool { return !m[member] })
			maps.DeleteFunc(diff, func(member string, _ bool) bool { return i > 0 && m[member] })
		}
		for i, fill := range []func(*set.Set, []*set.Set, int64) bool{(*set.Set).Unite, (*set.Set).Merge, (*set.Set).Intersect, (*set.Set).Subtract} {
			result := set.New(&config)
			fill(result, slices.Clone(sets), math.MaxInt64)
			[]model{union, union, inter, diff}[i].check(t, step, result)
		}
	}
}

func TestAlgebraStopsAtItsRoom(t *testing.T) {
	const room = 4096
	config := set.Defaults(encoding.Redis8)
	large := set.New(&config)
	for i := range 5000 {
		large.Add(fmt.Append(nil, "m", i))
	}
	for i, fill := range []func(*set.Set, []*set.Set, int64) bool{(*set.Set).Unite, (*set.Set).Merge, (*set.Set).Intersect, (*set.Set).Subtract} {
		result := set.New(&config)
		if fits := fill(result, []*set.Set{large}, room); fits || result.Size() > 3*room {
			t.Errorf("operation %d took %d bytes, and reports %t", i, result.Size(), fits)
		}
	}
}
