package draw

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"prevlen/engine/list"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// scene edits a list, and keeps the pictures of it.
type scene struct {
	host  list.Host
	list  list.List
	style Style
	out   strings.Builder
}

func newScene(style Style) *scene {
	return &scene{host: list.Host{MaxEntries: 512, MaxValue: 64}, style: style}
}

func (s *scene) push(end list.End, values ...string) {
	for _, value := range values {
		s.list.Push(&s.host, end, []byte(value))
	}
}

func (s *scene) fill(count int, format string) {
	for i := range count {
		s.push(list.Tail, fmt.Sprintf(format, i))
	}
}

func (s *scene) showRange(start, stop int) {
	fmt.Fprintln(&s.out, List("k", s.list.Snapshot(&s.host, start, stop), s.style))
}

func (s *scene) show() { s.showRange(0, s.list.Len()-1) }

func (s *scene) trace(caption string, command func()) {
	s.host.Trace = new(list.Trace)
	command()
	fmt.Fprintf(&s.out, "> %s\n%s", caption, Trace("k", s.host.Trace.Take(&s.host, &s.list), s.style))
	s.host.Trace = nil
}

func (s *scene) traceRange(caption string, start, count int) {
	s.trace(caption, func() {
		s.list.Range(&s.host, start, count, list.Head)(func([]byte) bool { return true })
	})
}

func (s *scene) traceEdits() {
	h, l := &s.host, &s.list
	s.trace("LPUSH k A B C", func() { s.push(list.Head, "A", "B", "C") })
	s.trace("RPUSH k D E A F", func() { s.push(list.Tail, "D", "E", "A", "F") })
	s.trace("LPOP k", func() { pop(h, l, list.Head) })
	s.trace("RPOP k", func() { pop(h, l, list.Tail) })
	s.trace("LINSERT k AFTER D 1000", func() { l.Insert(h, []byte("D"), []byte("1000"), true) })
	s.trace("LINSERT k AFTER none x", func() { l.Insert(h, []byte("none"), []byte("x"), true) })
	s.trace("LSET k 0 Z", func() { l.Set(h, 0, []byte("Z")) })
	s.trace("LSET k -2 队列", func() { l.Set(h, -2, []byte("队列")) })
	s.traceRange("LINDEX k 5", 5, 1)
	s.traceRange("LRANGE k 1 2", 1, 2)
	s.trace("LREM k 0 A", func() { l.Remove(h, []byte("A"), list.Head, 0) })
	s.trace("RPOPLPUSH k k", func() { l.Push(h, list.Head, pop(h, l, list.Tail)) })
	s.trace("LTRIM k 1 -2", func() { l.Trim(h, 1, 1) })
	s.trace("LPOP k 2", func() { pop(h, l, list.Head); pop(h, l, list.Head); l.Reset(h) })
}

var awkward = []string{"队列", "🙂 ❤\ufe0f", "\x1b[31m\n\xff", "", strings.Repeat("long value ", 5)}

var scenes = map[string]func(*scene){
	"ziplist": func(s *scene) {
		s.push(list.Tail, "X", "hello", "7", "-100", "1000", "007")
		s.show()
	},
	"ziplist-values": func(s *scene) {
		s.push(list.Tail, awkward...)
		s.show()
	},
	"ziplist-long": func(s *scene) {
		s.fill(512, "job:%06d")
		s.show()
		s.showRange(100, 102)
	},
	"linked": func(s *scene) {
		s.push(list.Tail, "a", "b", strings.Repeat("x", 65))
		s.show()
		s.push(list.Tail, awkward...)
		s.show()
	},
	"linked-long": func(s *scene) {
		s.fill(20_000, "%d")
		s.show()
		s.showRange(5000, 5002)
		s.traceRange("LINDEX k 9000", 9000, 1)
	},
	"trace-ziplist": (*scene).traceEdits,
	"trace-linked": func(s *scene) {
		s.host.MaxEntries = 2
		s.traceEdits()
	},
	"cascade": func(s *scene) {
		s.host.MaxValue = 1000
		s.fill(12, "%0250d")
		s.trace("LPUSH k (300 bytes)", func() { s.push(list.Head, strings.Repeat("y", 300)) })
		s.showRange(0, 2)
		s.trace("LPOP k", func() { pop(&s.host, &s.list, list.Head) })
	},
}

var styles = []Style{{Width: 80}, {Width: 120}, {Width: 40}, {Width: 80, ASCII: true}}

func TestGolden(t *testing.T) {
	for name, play := range scenes {
		var got strings.Builder
		for _, style := range styles {
			s := newScene(style)
			play(s)
			fmt.Fprintf(&got, "== %+v\n%s", style, &s.out)
		}
		compare(t, name, got.String())
	}
}

func TestGoldenColors(t *testing.T) {
	s := newScene(Style{Color: true})
	s.push(list.Tail, "a", "1")
	s.show()
	s.trace("LPUSH k b", func() { s.push(list.Head, "b") })
	s.host.MaxEntries = 3
	s.trace("RPUSH k c", func() { s.push(list.Tail, "c") })
	s.show()
	compare(t, "colors", s.out.String())
}

func compare(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("%s differs (%v); -update accepts this:\n%s", path, err, got)
	}
}
