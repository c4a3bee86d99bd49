package draw

import (
	"encoding/hex"
	"flag"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"prevlen/engine/list"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

var values = rapid.OneOf(
	rapid.SampledFrom(awkward),
	rapid.StringN(0, 8, -1),
	rapid.Map(rapid.SliceOfN(rapid.Byte(), 0, 8), func(b []byte) string { return string(b) }),
	rapid.Map(rapid.Int64(), func(n int64) string { return strconv.FormatInt(n, 10) }),
	rapid.Map(rapid.IntRange(80, 90), func(n int) string { return strings.Repeat("队", n) }),
)

// edit makes a random change to the scene's list.
func edit(t *rapid.T, s *scene) {
	h, l := &s.host, &s.list
	value, end := values.Draw(t, "value"), list.End(rapid.IntRange(0, 1).Draw(t, "end"))
	switch op := rapid.IntRange(0, 7).Draw(t, "op"); {
	case op < 3 || l.Len() < 2:
		for range 1 + op*op*5 {
			s.push(end, value)
		}
	case op == 3:
		pop(h, l, end)
	case op == 4:
		l.Set(h, int64(l.Len()/2), []byte(value))
	case op == 5:
		l.Insert(h, []byte(awkward[0]), []byte(value), true)
	case op == 6:
		l.Remove(h, []byte(value), end, l.Len()-1)
	default:
		l.Trim(h, l.Len()/3, l.Len()/3)
	}
}

var (
	mapRow   = regexp.MustCompile(`(?m)^ *(\d+) │(.*)│`)
	hexBytes = regexp.MustCompile(`^ ?((?:[0-9a-f]{2}(?: |$))*)(…)?`)
)

// Each row that starts with an offset is read back as a person would read it.
func TestPictureShowsTheZiplistsBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newScene(Style{Width: rapid.IntRange(45, 160).Draw(t, "width")})
		s.host.MaxValue = 1000
		for range rapid.IntRange(1, 8).Draw(t, "edits") {
			edit(t, s)
		}
		s.show()
		live, picture := s.list.Ziplist(), s.out.String()
		rows, covered := mapRow.FindAllStringSubmatch(picture, -1), 0
		for _, row := range rows {
			offset, _ := strconv.Atoi(row[1])
			var shown []byte
			for _, cell := range strings.SplitN(row[2], "│", 3) {
				b, _ := hex.DecodeString(strings.ReplaceAll(hexBytes.FindStringSubmatch(cell)[1], " ", ""))
				shown = append(shown, b...)
			}
			if len(shown) == 0 || !strings.HasPrefix(string(live[offset:]), string(shown)) {
				t.Fatalf("at %d the picture has %x, and the ziplist %.20x\n%s", offset, shown, live[offset:], picture)
			}
			covered += len(shown)
		}
		abridged := strings.Contains(picture, "…") || strings.Contains(picture, " more")
		if len(rows) < 2+min(s.list.Len(), maxStacked) || !abridged && covered != len(live) {
			t.Fatalf("%d rows show %d of %d bytes\n%s", len(rows), covered, len(live), picture)
		}
	})
}

var colorCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

func TestAnyPictureIsSafeAndFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		style := Style{Width: rapid.IntRange(3, 160).Draw(t, "width"), ASCII: rapid.Bool().Draw(t, "ascii")}
		colored := style
		colored.Color = true
		s, key := newScene(style), values.Draw(t, "key")
		s.host = list.Host{MaxEntries: rapid.Int64Range(0, 60).Draw(t, "entries"), MaxValue: 1000, Trace: new(list.Trace)}
		for range rapid.IntRange(1, 5).Draw(t, "edits") {
			edit(t, s)
		}
		start := rapid.IntRange(0, s.list.Len()-1).Draw(t, "start")
		report, snapshot := s.host.Trace.Take(&s.host, &s.list), s.list.Snapshot(&s.host, start, s.list.Len()-1)
		draw := func(style Style) string { return List(key, snapshot, style) + Trace(key, report, style) }

		picture := draw(style)
		if stripped := colorCode.ReplaceAllString(draw(colored), ""); stripped != picture {
			t.Fatalf("colour changes the text:\n%s\n%s", stripped, picture)
		}
		if lines := strings.Count(List(key, snapshot, style), "\n"); style.Width >= 80 && lines > 32 {
			t.Fatalf("%d lines:\n%s", lines, picture)
		}
		for line := range strings.Lines(picture) {
			line = strings.TrimSuffix(line, "\n")
			unsafe := strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) || style.ASCII && r >= utf8.RuneSelf })
			if unsafe || !utf8.ValidString(line) || ruler.StringWidth(line) > style.Width {
				t.Fatalf("%q in\n%s", line, picture)
			}
		}
	})
}

func TestAnEmptyReportDrawsNothing(t *testing.T) {
	if got := Trace("k", list.Report{}, Style{}); got != "" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkTrace(b *testing.B) {
	for _, length := range []int{100, 100_000} {
		b.Run(strconv.Itoa(length), func(b *testing.B) {
			s := newScene(Style{Color: true})
			s.fill(length, "job:%06d")
			for b.Loop() {
				s.out.Reset()
				s.trace("", func() { s.list.Push(&s.host, list.Head, pop(&s.host, &s.list, list.Tail)) })
			}
		})
	}
}

func pop(h *list.Host, l *list.List, end list.End) (popped []byte) {
	l.Pop(h, end, func(value []byte) { popped = append(popped, value...) })
	return popped
}
