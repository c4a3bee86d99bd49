package list

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"prevlen/engine/encoding"
	"prevlen/engine/layout"
)

func traced(l *List, edit func(*List)) layout.Trace {
	l.config.Trace = new(Trace)
	edit(l)
	return l.config.Trace.Take(l)
}

func letters(c *Config, text string) *List {
	return filled(c, len(text), func(i int) []byte { return []byte{text[i]} })
}

// changes spells an outcome's elements: W written, P and N links, V visited.
func changes(trace layout.Trace) string {
	var words []string
	for _, e := range trace.Outcome.Elements() {
		word := string(e.Value.Head)
		for i, letter := range "WPNV" {
			if e.Change&(1<<i) != 0 {
				word += string(letter)
			}
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestTraceMarksWhatChanged(t *testing.T) {
	a, x := []byte("a"), []byte("x")
	for _, c := range []struct {
		edit                      func(*List)
		ziplist, linked, listpack string
		moved                     int
	}{
		{func(l *List) { l.Push(Head, x) }, "xWPN aP b a c", "xWPN aP b a c", "xWPN a b a c", 12},
		{func(l *List) { l.Pop(Tail, discard) }, "a b a", "a b aN", "a b a", 0},
		{func(l *List) { l.Insert(a, x, true) }, "aV xWPN bP a c", "aNV xWPN bP a c", "aV xWPN b a c", 9},
		{func(l *List) { l.Remove(a, Head, 2) }, "bP cP", "bPN cP", "b c", 9 + 3},
		{func(l *List) { l.Remove(a, Tail, 1) }, "a b cP", "a bN cP", "a b c", 3},
		{func(l *List) { l.Remove(a, Tail, 0) }, "bP cP", "bPN cP", "b c", 3 + 6},
		{func(l *List) { l.Index(-2) }, "a b aV c", "a b aV c", "a b aV c", 0},
	} {
		for config, want := range map[*Config]string{
			defaults(encoding.Redis30): c.ziplist, defaults(encoding.Redis62): c.ziplist, defaults(encoding.Redis8): c.listpack, {}: c.linked,
		} {
			l, wantMoved := letters(config, "abac"), c.moved
			if l.Encoding() == "linkedlist" {
				wantMoved = 0
			}
			trace := traced(l, c.edit)
			if moved := trace.Steps.Items[len(trace.Steps.Items)-1].Moved; changes(trace) != want || moved != wantMoved {
				t.Errorf("%s: got %q and %d bytes moved, want %q and %d", l.Encoding(), changes(trace), moved, want, wantMoved)
			}
		}
	}
}

// Until Redis 7, the sign of an index says which end the walk starts from.
func TestTraceGivesTheWalkOfRedis(t *testing.T) {
	type walk struct {
		from            End
		skipped, walked int
	}
	for _, c := range []struct {
		config Config
		index  int64
		want   walk
	}{
		{Defaults(encoding.Redis30), 8, walk{Head, 0, 8}},
		{Config{}, -9, walk{Tail, 0, 8}},
		{Config{Version: encoding.Redis62, Fill: 4}, 7, walk{Head, 1, 3}},
		{Config{Version: encoding.Redis8, Fill: 4}, 7, walk{Tail, 1, 0}},
		{Defaults(encoding.Redis8), 8, walk{Tail, 0, 1}},
	} {
		step := traced(letters(&c.config, "abcdefghij"), func(l *List) { l.Index(c.index) }).Steps.Items[0]
		if got := (walk{step.End, step.Skipped, step.Walked}); got != c.want {
			t.Errorf("%v %s: index %d gives %v, want %v", c.config.Version, step.Encoding, c.index, got, c.want)
		}
	}
}

func TestOnlyAZiplistCascades(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c *Config) {
		c.MaxValue = 1000
		step := traced(filled(c, 3, ofLength(250)), func(l *List) { l.Push(Head, make([]byte, 300)) }).Steps.Items[0]
		want := []layout.Resize{{Index: 1, PrevSize: 303, From: 253, To: 257}, {Index: 2, PrevSize: 257, From: 253, To: 257}, {Index: 3, PrevSize: 257, From: 253, To: 257}}
		if c.Version == encoding.Redis8 {
			want = nil
		}
		if moved := []int{2*253 + 253, 2 * 253, 0}[c.Version]; !reflect.DeepEqual(step.Cascade.Items, want) || step.CascadeMoved != moved {
			t.Errorf("got %+v and %d bytes moved, want %+v and %d", step.Cascade.Items, step.CascadeMoved, want, moved)
		}
	})
}

func TestTraceFollowsTheNodes(t *testing.T) {
	names := map[layout.Action]string{
		layout.Pushed: "push", layout.Trimmed: "trim", layout.Inserted: "insert", layout.Searched: "search", layout.Converted: "convert",
		layout.Opened: "open", layout.Split: "split", layout.Merged: "merge", layout.Dropped: "drop",
		layout.Compressed: "compress", layout.Decompressed: "decompress",
	}
	value := func(i int) []byte { return fmt.Appendf(nil, "%050dx", i) }
	for want, edit := range map[string]func(*List){
		"open:0 push compress:1":                                func(l *List) { l.Push(Head, value(99)) },
		"decompress:1 search split:2 insert merge:3 compress:2": func(l *List) { l.Insert(value(10), value(99), true) },
		"trim drop:0 decompress:0":                              func(l *List) { l.Trim(9, 0) },
		"trim drop:1 convert":                                   func(l *List) { l.Trim(0, 12) },
	} {
		var got []string
		for _, step := range traced(filled(&Config{Version: encoding.Redis8, Fill: 4, Depth: 1}, 14, value), edit).Steps.Items {
			if step.Action > layout.Converted {
				got = append(got, fmt.Sprint(names[step.Action], ":", step.Node))
			} else {
				got = append(got, names[step.Action])
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTraceKeepsListsApart(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c *Config) {
		c.Trace = new(Trace)
		touched := filled(c, 1, job)
		if !c.Trace.Take(New(c)).Empty() {
			t.Error("an untouched list has a trace")
		}
		c.Trace.Clear()
		touched.Layout(0, 0)
		touched.Compare()
		if !c.Trace.Take(touched).Empty() {
			t.Error("a trace outlives Clear, or a picture was traced")
		}
	})
}

func TestTracesAndLayoutsAreBounded(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c *Config) {
		const kept = 2 * layout.KeptAtEachEnd
		c.Trace = new(Trace)
		l := filled(c, 5000, func(i int) []byte { return make([]byte, 1000*(i%2)) })
		l.Remove(nil, Head, 0)
		for i := range 100 {
			l.Set(int64(20*i), make([]byte, 1000))
		}
		spans, trace, v := len(c.Trace.of(l).elements), c.Trace.Take(l), l.Layout(0, l.Len()-1)
		if steps, elements := len(trace.Steps.Items), len(trace.Outcome.Elements()); steps > kept || spans > maxSpans || elements > kept {
			t.Errorf("%d steps, %d spans and %d elements", steps, spans, elements)
		}
		if all := v.Elements(); len(all) > kept || all[len(all)-1].Index != l.Len()-1 {
			t.Errorf("%d elements, ending at %d", len(all), all[len(all)-1].Index)
		}
	})
}
