package ziplist

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"prevlen/engine/encoding"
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

// check compares the header, the prevlen chain and every value with the model.
func check(t *rapid.T, z *Ziplist, m model) {
	b, at := z.Bytes(), HeaderSize
	for i, want := range m {
		e := z.Entry(at)
		value, _ := z.Value(at, new(encoding.Digits))
		if got := (modelEntry{string(value), len(e.Prevlen)}); got != want {
			t.Fatalf("entry %d is %v, want %v", i, got, want)
		}
		if sought := z.Seek(i); sought != at || readPrevlen(b, at) != m.size(i-1) {
			t.Fatalf("entry %d at %d: Seek gives %d, prevlen is %d, want %d", i, at, sought, readPrevlen(b, at), m.size(i-1))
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

// machine applies each edit to a ziplist and to its model.
type machine struct {
	z *Ziplist
	m model
}

func (s *machine) Check(t *rapid.T) { check(t, s.z, s.m) }

func (s *machine) index(t *rapid.T) int {
	if len(s.m) == 0 {
		t.Skip("empty")
	}
	return rapid.IntRange(0, len(s.m)-1).Draw(t, "index")
}

func (s *machine) PushTail(t *rapid.T) {
	value := values.Draw(t, "value")
	for range rapid.IntRange(1, 20).Draw(t, "times") {
		s.z.Insert(s.z.End(), []byte(value))
		s.m.insert(len(s.m), value)
	}
}

func (s *machine) Insert(t *rapid.T) {
	i, value := rapid.IntRange(0, len(s.m)).Draw(t, "index"), values.Draw(t, "value")
	s.z.Insert(s.z.Seek(i), []byte(value))
	s.m.insert(i, value)
}

func (s *machine) Delete(t *rapid.T) {
	from := s.index(t)
	to := rapid.IntRange(from+1, len(s.m)).Draw(t, "to")
	s.z.Delete(s.z.Seek(from), to-from)
	s.m.delete(from, to)
}

func (s *machine) Replace(t *rapid.T) {
	i, value := s.index(t), values.Draw(t, "value")
	s.z.Replace(s.z.Seek(i), []byte(value))
	if s.z.Version == encoding.Redis62 && EntrySize(0, []byte(value)) == EntrySize(0, []byte(s.m[i].value)) {
		s.m[i].value = value
		return
	}
	s.m.delete(i, i+1)
	s.m.insert(i, value)
}

func TestEditsFollowTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		version := rapid.SampledFrom([]encoding.Version{encoding.Redis30, encoding.Redis62}).Draw(t, "version")
		t.Repeat(rapid.StateMachineActions(&machine{z: New(version)}))
	})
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
		z := New(encoding.Redis30)
		z.Insert(z.End(), []byte(value))
		if got := hex.EncodeToString(z.Bytes()[HeaderSize+narrow:]); !strings.HasPrefix(got, want) {
			t.Errorf("%.20q is stored as %.20s, want %s", value, got, want)
		}
		if got, _ := z.Value(HeaderSize, new(encoding.Digits)); string(got) != value {
			t.Errorf("%.20q reads back as %.20q", value, got)
		}
	}
}
