package packed

import (
	"bytes"
	"encoding/binary"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"prevlen/engine/encoding"
	"prevlen/engine/encoding/listpack"
	"prevlen/engine/encoding/ziplist"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func validate(version encoding.Version, b []byte) (int, error) {
	if version == encoding.Redis8 {
		return listpack.Validate(b)
	}
	return ziplist.Validate(b)
}

// values are few, so that searches hit, and crowd the sizes at which a field widens.
var values = rapid.OneOf(
	rapid.SampledFrom([]string{"", "a", "7", "007", "-0", "13", "-129", "4095", "-4097", "-40000", "8388608", "a same ending", "b same ending", "\xff\xfe"}),
	rapid.Map(rapid.SampledFrom([]int{63, 64, 125, 126, 250, 250, 251, 300, 4095, 4096, 16378, 16379}), func(n int) string { return strings.Repeat("x", n) }),
	rapid.Map(rapid.Int64(), func(n int64) string { return strconv.FormatInt(n, 10) }),
)

var directions = rapid.SampledFrom([]encoding.Direction{encoding.Forward, encoding.Backward})

// machine applies each edit to a list and to a plain slice.
type machine struct {
	version encoding.Version
	list    List
	model   []string
}

func (m *machine) Check(t *rapid.T) {
	l := m.list
	if count, err := validate(m.version, l.Bytes()); err != nil || count != len(m.model) || l.Len() != count {
		t.Fatalf("Validate gives %d, %v and Len %d, want %d", count, err, l.Len(), len(m.model))
	}
	at, last := l.First(), l.First()
	for i, want := range m.model {
		got, next := l.Value(at, new(encoding.Digits))
		if string(got) != want || next != l.Next(at) || l.Prev(next) != at || l.Seek(i) != at || l.Entry(at).Size() != next-at {
			t.Fatalf("entry %d at %d is %.20q, want %.20q; or its neighbours are wrong", i, at, got, want)
		}
		if n, ok := l.Int(at); ok != l.Entry(at).IsInt || ok && strconv.FormatInt(n, 10) != want {
			t.Fatalf("Int gives %d, %t for %.20q", n, ok, want)
		}
		at, last = next, at
	}
	if at != l.End() || at != l.Seek(len(m.model)) || last != l.Last() {
		t.Fatalf("End is %d and Last %d, want %d and %d", l.End(), l.Last(), at, last)
	}
}

func (m *machine) index(t *rapid.T) int {
	if len(m.model) == 0 {
		t.Skip("empty")
	}
	return rapid.IntRange(0, len(m.model)-1).Draw(t, "index")
}

func (m *machine) Insert(t *rapid.T) {
	for _, value := range rapid.SliceOfN(values, 1, 6).Draw(t, "values") {
		i := rapid.IntRange(0, len(m.model)).Draw(t, "index")
		m.list.Insert(m.list.Seek(i), []byte(value))
		m.model = slices.Insert(m.model, i, value)
	}
}

func (m *machine) Delete(t *rapid.T) {
	from := m.index(t)
	to := rapid.IntRange(from+1, len(m.model)).Draw(t, "to")
	m.list.Delete(m.list.Seek(from), to-from)
	m.model = slices.Delete(m.model, from, to)
}

func (m *machine) Replace(t *rapid.T) {
	i, value := m.index(t), values.Draw(t, "value")
	m.list.Replace(m.list.Seek(i), []byte(value))
	m.model[i] = value
}

func (m *machine) Append(t *rapid.T) {
	if len(m.model) > 40 {
		t.Skip("long enough")
	}
	m.list.Append(bytes.Clone(m.list.Bytes()))
	m.model = append(m.model, m.model...)
}

// Remove must leave the bytes that deleting one by one leaves.
func (m *machine) Remove(t *rapid.T) {
	value, dir, limit := m.model[m.index(t)], directions.Draw(t, "dir"), rapid.IntRange(1, 50).Draw(t, "limit")
	slow, want := Load(m.version, m.list.Bytes()), 0
	for ; want < limit && slices.Contains(m.model, value); want++ {
		i := slices.Index(m.model, value)
		for j := i; dir == encoding.Backward && j < len(m.model); j++ {
			if m.model[j] == value {
				i = j
			}
		}
		slow.Delete(slow.Seek(i), 1)
		m.model = slices.Delete(m.model, i, i+1)
	}
	if got := m.list.Remove([]byte(value), dir, limit); got != want || !bytes.Equal(m.list.Bytes(), slow.Bytes()) {
		t.Fatalf("removed %d, want %d; or the bytes differ", got, want)
	}
}

func (m *machine) Find(t *rapid.T) {
	start, step := m.index(t), rapid.SampledFrom([]int{1, 2, -1}).Draw(t, "step")
	value := rapid.OneOf(values, rapid.SampledFrom(m.model)).Draw(t, "value")
	count := map[int]int{1: len(m.model) - start, 2: (len(m.model) - start) / 2, -1: start + 1}[step]
	want := 0
	for want < count && m.model[start+want*step] != value {
		want++
	}
	at, skipped, ok := m.list.Find([]byte(value), m.list.Seek(start), count, step)
	if skipped != want || ok != (want < count) || ok && at != m.list.Seek(start+want*step) {
		t.Fatalf("Find gives %d, %d, %t; want to skip %d of %d", at, skipped, ok, want, count)
	}
}

func (m *machine) Reserve(t *rapid.T) {
	m.list.Clip()
	m.list.Reserve(rapid.IntRange(0, 20_000).Draw(t, "size"), directions.Draw(t, "dir"))
}

func TestEditsFollowASlice(t *testing.T) {
	for _, version := range encoding.Versions {
		t.Run(version.String(), rapid.MakeCheck(func(t *rapid.T) {
			t.Repeat(rapid.StateMachineActions(&machine{version: version, list: New(version)}))
		}))
	}
}

func TestTheCountSticksAt65535(t *testing.T) {
	for _, version := range encoding.Versions {
		l := New(version)
		for range 65537 {
			l.Insert(l.End(), []byte("1"))
		}
		for want := 65537; want > 65533; want-- {
			stated := int(binary.LittleEndian.Uint16(l.Bytes()[l.First()-2:]))
			if loaded := Load(version, l.Bytes()).Len(); stated != min(want, 65535) || loaded != want {
				t.Errorf("%v: with %d entries the header says %d, and a copy has %d", version, want, stated, loaded)
			}
			l.Delete(l.First(), 1)
		}
	}
}

func sample(version encoding.Version) []byte {
	l := New(version)
	for _, value := range []string{"a", "7", "-200", strings.Repeat("x", 260), "1234567890123", ""} {
		l.Insert(l.End(), []byte(value))
	}
	return l.Bytes()
}

// Only a payload's bytes can change without notice.
func TestValidateNoticesDamage(t *testing.T) {
	for _, version := range encoding.Versions {
		l := Load(version, sample(version))
		structure := []int{l.End()}
		for at := range l.First() {
			structure = append(structure, at)
		}
		for at := l.First(); at < l.End(); at = l.Next(at) {
			if version == encoding.Redis8 {
				structure = append(structure, l.Next(at)-1)
			} else {
				structure = append(structure, at)
			}
		}
		for _, at := range structure {
			b := bytes.Clone(l.Bytes())
			b[at] ^= 1
			if _, err := validate(version, b); err == nil {
				t.Errorf("%v: a change at offset %d passes", version, at)
			}
		}
	}
}

// Whatever passes Validate can be walked and edited, and stays valid.
func FuzzValidate(f *testing.F) {
	f.Add(sample(encoding.Redis62))
	f.Add(sample(encoding.Redis8))
	f.Fuzz(func(t *testing.T, b []byte) {
		if len(b) >= 4 {
			b = append(binary.LittleEndian.AppendUint32(nil, uint32(len(b))), b[4:]...)
		}
		for _, version := range encoding.Versions {
			count, err := validate(version, b)
			if err != nil {
				continue
			}
			l := Load(version, b)
			l.Append(b)
			for at := l.End(); at > l.First(); count-- {
				at = l.Prev(at)
				value, _ := l.Value(at, new(encoding.Digits))
				if _, _, ok := l.Find(value, at, 1, -1); !ok {
					t.Fatalf("%q is not found where it is", value)
				}
				l.Replace(at, []byte("new"))
			}
			if got, err := validate(version, l.Bytes()); err != nil || got != -2*count {
				t.Fatalf("after edits: %d entries, %v", got, err)
			}
		}
	})
}
