package ziplist

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"flag"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// model is the format's rules, spelled out on a plain slice with no thought of
// speed: each entry is a value and the width of its prevlen.
type model []modelEntry

type modelEntry struct {
	value string
	width int
}

func (m model) size(i int) int {
	if i < 0 {
		return 0
	}
	return EntrySize(0, []byte(m[i].value)) - narrow + m[i].width
}

func (m *model) insert(i int, value string) {
	*m = slices.Insert(*m, i, modelEntry{value, prevlenWidth(m.size(i - 1))})
	if m.size(i) >= 4 {
		m.cascade(i + 1)
	}
}

func (m *model) delete(from, to int) {
	*m = slices.Delete(*m, from, to)
	m.cascade(from)
}

func (m model) cascade(first int) {
	for i := first; i < len(m); i++ {
		if width := prevlenWidth(m.size(i - 1)); i == first || width > m[i].width {
			m[i].width = width
		}
	}
}

// matches returns the indexes of value, in the order that a walk meets them.
func (m model) matches(value string, dir Direction) (indexes []int) {
	for i, e := range m {
		if e.value == value {
			indexes = append(indexes, i)
		}
	}
	if dir == Backward {
		slices.Reverse(indexes)
	}
	return indexes
}

// check compares the header, the prevlen chain and every value with the model.
func check(t *rapid.T, z *Ziplist, m model) {
	b, at := z.Bytes(), HeaderSize
	for i, want := range m {
		e := z.Entry(at)
		if got := (modelEntry{string(z.Value(at, new(Digits))), len(e.Prevlen)}); got != want {
			t.Fatalf("entry %d is %v, want %v", i, got, want)
		}
		if sought, _ := z.Seek(i); sought != at || e.PrevSize() != m.size(i-1) {
			t.Fatalf("entry %d at %d: Seek gives %d, prevlen is %d, want %d", i, at, sought, e.PrevSize(), m.size(i-1))
		}
		at += e.Size()
	}
	header := binary.LittleEndian.AppendUint32(nil, uint32(at+1))
	header = binary.LittleEndian.AppendUint32(header, uint32(at-m.size(len(m)-1)))
	header = binary.LittleEndian.AppendUint16(header, uint16(len(m)))
	if !bytes.HasPrefix(b, header) || !bytes.Equal(b[at:], []byte{zlend}) || z.Len() != len(m) {
		t.Fatalf("header %x and end %x, want %x and ff", b[:HeaderSize], b[at:], header)
	}
}

// values are few, so that searches hit, and crowd the sizes that cascade.
var values = rapid.OneOf(
	rapid.SampledFrom([]string{"", "a", "7", "007", "-0", "13", "-129", "8388608", "a same ending", "b same ending", "\xff\xfe"}),
	rapid.Map(rapid.SampledFrom([]int{63, 64, 246, 247, 250, 250, 250, 251, 300, 16384}), func(n int) string { return strings.Repeat("x", n) }),
	rapid.Map(rapid.IntRange(247, 251), func(n int) string { return strings.Repeat("x", n) }),
	rapid.Map(rapid.Int64(), func(n int64) string { return strconv.FormatInt(n, 10) }),
)

var directions = rapid.SampledFrom([]Direction{Forward, Backward})

// machine applies each edit to a ziplist and to its model.
type machine struct {
	z Ziplist
	m model
}

func (s *machine) Check(t *rapid.T) { check(t, &s.z, s.m) }

func (s *machine) offset(index int) int {
	if index == len(s.m) {
		return s.z.End()
	}
	at, _ := s.z.Seek(index)
	return at
}

func (s *machine) index(t *rapid.T) int {
	if len(s.m) == 0 {
		t.Skip("empty")
	}
	return rapid.IntRange(0, len(s.m)-1).Draw(t, "index")
}

func (s *machine) PushHead(t *rapid.T) {
	value := values.Draw(t, "value")
	s.z.PushHead([]byte(value), nil)
	s.m.insert(0, value)
}

func (s *machine) PushTail(t *rapid.T) {
	value := values.Draw(t, "value")
	for range rapid.IntRange(1, 20).Draw(t, "times") {
		s.z.PushTail([]byte(value))
		s.m.insert(len(s.m), value)
	}
}

func (s *machine) Pop(t *rapid.T) {
	got, i := "nothing", 0
	take := func(value []byte) { got = string(value) }
	if s.index(t)%2 == 0 {
		s.z.PopHead(new(Digits), take, nil)
	} else {
		i = len(s.m) - 1
		s.z.PopTail(new(Digits), take)
	}
	if got != s.m[i].value {
		t.Fatalf("popped %q, want %q", got, s.m[i].value)
	}
	s.m.delete(i, i+1)
}

func (s *machine) Insert(t *rapid.T) {
	i, value := rapid.IntRange(0, len(s.m)).Draw(t, "index"), values.Draw(t, "value")
	s.z.Insert(s.offset(i), []byte(value), nil)
	s.m.insert(i, value)
}

func (s *machine) Delete(t *rapid.T) {
	from := s.index(t)
	to := rapid.IntRange(from+1, len(s.m)).Draw(t, "to")
	s.z.Delete(s.offset(from), s.offset(to), to-from, nil)
	s.m.delete(from, to)
}

func (s *machine) Replace(t *rapid.T) {
	i, value := s.index(t), values.Draw(t, "value")
	s.z.Replace(s.offset(i), []byte(value), nil)
	s.m.delete(i, i+1)
	s.m.insert(i, value)
}

func (s *machine) Remove(t *rapid.T) {
	value, dir, limit := s.m[s.index(t)].value, directions.Draw(t, "dir"), rapid.IntRange(1, 50).Draw(t, "limit")
	var got, want []int
	s.z.Remove([]byte(value), dir, limit, nil, func(index int) { got = append(got, index) })
	for found := s.m.matches(value, dir); len(found) > 0 && len(want) < limit; found = s.m.matches(value, dir) {
		s.m.delete(found[0], found[0]+1)
		want = append(want, found[0])
	}
	if !slices.Equal(got, want) {
		t.Fatalf("removed %v, want %v", got, want)
	}
}

func (s *machine) Find(t *rapid.T) {
	value, dir := values.Draw(t, "value"), directions.Draw(t, "dir")
	var got []int
	s.z.Find([]byte(value), dir, len(s.m), func(index, at int) bool {
		if at != s.offset(index) {
			t.Fatalf("entry %d found at %d, want %d", index, at, s.offset(index))
		}
		got = append(got, index)
		return true
	})
	if want := s.m.matches(value, dir); !slices.Equal(got, want) {
		t.Fatalf("found %v, want %v", got, want)
	}
}

func (s *machine) Clone(*rapid.T) {
	old := s.z
	s.z = old.Clone()
	clear(old.buf)
}

func TestEditsFollowTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { t.Repeat(rapid.StateMachineActions(new(machine))) })
}

func TestEncodings(t *testing.T) {
	for value, want := range map[string]string{
		"": "00", "a": "0161", "01": "023031", "0": "f1", "12": "fd", "13": "fe0d", "-128": "fe80",
		"128": "c08000", "-32769": "f0ff7fff", "8388608": "d000008000", "2147483648": "e00000008000000000",
		"-9223372036854775808":     "e00000000000000080",
		strings.Repeat("a", 64):    "404061",
		strings.Repeat("a", 16383): "7fff61",
		strings.Repeat("a", 16384): "800000400061",
	} {
		var z Ziplist
		z.PushTail([]byte(value))
		if got := hex.EncodeToString(z.Bytes()[HeaderSize+narrow:]); !strings.HasPrefix(got, want) {
			t.Errorf("%.20q is stored as %.20s, want %s", value, got, want)
		}
		if got := z.Value(HeaderSize, new(Digits)); string(got) != value {
			t.Errorf("%.20q reads back as %.20q", value, got)
		}
	}
}

func TestZllenSticksAt65535(t *testing.T) {
	var z Ziplist
	for range 65537 {
		z.PushTail([]byte("1"))
	}
	for _, want := range []struct{ zllen, length int }{{65535, 65537}, {65535, 65536}, {65535, 65535}, {65534, 65534}} {
		if zllen := int(binary.LittleEndian.Uint16(z.Bytes()[8:])); zllen != want.zllen || z.Len() != want.length {
			t.Errorf("zllen %d and Len %d, want %v", zllen, z.Len(), want)
		}
		z.PopHead(new(Digits), func([]byte) {}, nil)
	}
}

// The bytes that an edit moves stand for its time.
func TestLongEditsMoveEachByteAFewTimes(t *testing.T) {
	const entries = 3000
	long, chained, short := make([]byte, 300), make([]byte, 250), []byte("x")
	var z Ziplist
	for range entries {
		z.PushTail(chained)
	}
	widened := 0
	if moved := z.PushHead(long, func(Resize) { widened++ }); widened != entries || moved > 3*z.Size() {
		t.Errorf("the cascade widened %d entries and moved %d of %d bytes", widened, moved, z.Size())
	}

	// Each removal puts a long entry before a chain, which grows by more than was removed.
	for _, dir := range []Direction{Forward, Backward} {
		z.Reset()
		for range entries / 6 {
			for _, value := range [][]byte{long, short, chained, chained, chained, chained} {
				z.PushTail(value)
			}
		}
		before := z.Size()
		if moved := z.Remove(short, dir, math.MaxInt, nil, func(int) {}); z.Size() <= before || moved > 4*before {
			t.Errorf("Remove went from %d to %d bytes and moved %d", before, z.Size(), moved)
		}
	}
}

func TestSlackMakesBothEndsCheap(t *testing.T) {
	var z Ziplist
	value, moved := []byte("0123456789"), 0
	for range 50_000 {
		moved += z.PushHead(value, nil) + z.PushTail(value)
	}
	if moved > 30*z.Size() || z.Held() > 2*z.Size() {
		t.Errorf("building %d bytes moved %d and holds %d", z.Size(), moved, z.Held())
	}
	for z.Len() > 1 {
		z.PopHead(new(Digits), func([]byte) {}, nil)
	}
	if z.Held() > shrinkSize {
		t.Errorf("one entry still holds %d bytes", z.Held())
	}
}
