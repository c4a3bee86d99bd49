package list

import (
	"reflect"
	"strings"
	"testing"
)

// changes spells a report's elements: W written, P and N links, V visited.
func changes(r Report) string {
	var words []string
	for _, e := range r.Outcome.Elements {
		word := string(e.Value.Bytes)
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
		edit            func(*Host, *List)
		ziplist, linked string
		walked          int
	}{
		{func(h *Host, l *List) { l.Push(h, Head, x) }, "xWPN aP b a c", "xWPN aP b a c", 0},
		{func(h *Host, l *List) { l.Pop(h, Tail, discard) }, "a b a", "a b aN", 0},
		{func(h *Host, l *List) { l.Insert(h, a, x, true) }, "aV xWPN bP a c", "aNV xWPN bP a c", 1},
		{func(h *Host, l *List) { l.Set(h, 2, x) }, "a b xWPN cP", "a b xW c", 1},
		{func(h *Host, l *List) { l.Remove(h, a, Head, 2) }, "bP cP", "bPN cP", 3},
		{func(h *Host, l *List) { l.Remove(h, a, Tail, 1) }, "a b cP", "a bN cP", 2},
	} {
		for entries, want := range map[int64]string{512: c.ziplist, 0: c.linked} {
			h := &Host{MaxEntries: entries, MaxValue: 64}
			l := filled(h, 4, func(i int) []byte { return []byte{"abac"[i]} })
			h.Trace = new(Trace)
			c.edit(h, l)
			if r := h.Trace.Take(h, l); changes(r) != want || r.Steps.Items[0].Walked != c.walked {
				t.Errorf("%s: got %q after walking %d, want %q after %d", l.Encoding(), changes(r), r.Steps.Items[0].Walked, want, c.walked)
			}
		}
	}
}

func TestTraceFollowsACascade(t *testing.T) {
	h := &Host{MaxEntries: 512, MaxValue: 1000}
	l := filled(h, 2, func(int) []byte { return make([]byte, 250) })
	h.Trace = new(Trace)
	l.Push(h, Head, make([]byte, 300))
	want := []Resize{{Index: 1, PrevSize: 303, From: 253, To: 257}, {Index: 2, PrevSize: 257, From: 253, To: 257}}
	if got := h.Trace.Take(h, l).Steps.Items[0].Cascade.Items; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTraceKeepsListsApart(t *testing.T) {
	h := newHost()
	h.Trace = new(Trace)
	touched := filled(h, 1, job)
	if !h.Trace.Take(h, new(List)).Empty() {
		t.Error("an untouched list has a report")
	}
	if h.Trace.Clear(); !h.Trace.Take(h, touched).Empty() {
		t.Error("a report outlives Clear")
	}
}

func TestReportsAndSnapshotsAreBounded(t *testing.T) {
	h := newHost()
	h.Trace = new(Trace)
	l := filled(h, 5000, func(i int) []byte { return make([]byte, 1000*(i%2)) })
	l.Remove(h, nil, Head, 0)
	for i := range 100 {
		l.Set(h, int64(20*i), make([]byte, 1000))
	}
	spans := len(h.Trace.of(l).highlights)
	r, s := h.Trace.Take(h, l), l.Snapshot(h, 0, l.Len()-1)
	if len(r.Steps.Items) > maxAbridged || spans > maxSpans || len(r.Outcome.Elements) > 2*keptAtEachEnd {
		t.Errorf("%d steps, %d spans and %d elements", len(r.Steps.Items), spans, len(r.Outcome.Elements))
	}
	if last := s.Elements[len(s.Elements)-1]; len(s.Elements) > 2*keptAtEachEnd || last.Index != l.Len()-1 || len(last.Value.Bytes) > excerptSize {
		t.Errorf("%d elements, ending at %d with %d bytes", len(s.Elements), last.Index, len(last.Value.Bytes))
	}
	if !h.Trace.Take(h, l).Empty() {
		t.Error("a snapshot was traced")
	}
}

func TestSnapshotPredictsTheOtherEncoding(t *testing.T) {
	value := func(i int) []byte { return append(make([]byte, i*7%400*(i%2)), job(i)[6:]...) }
	zipHost, linkedHost := &Host{MaxEntries: 512, MaxValue: 1000}, new(Host)
	zip := filled(zipHost, 100, value)
	if got := filled(linkedHost, 100, value).Snapshot(linkedHost, 0, 0).ZiplistSize; got != int64(len(zip.Ziplist())) {
		t.Errorf("predicted %d bytes, and the ziplist has %d", got, len(zip.Ziplist()))
	}
}
