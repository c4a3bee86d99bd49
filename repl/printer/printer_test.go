package printer

import (
	"errors"
	"strings"
	"testing"

	"prevlen/repl/format"
	"prevlen/repl/shell"
)

func everyKind() *shell.Result {
	at := shell.Place{Source: &shell.Source{Name: "f"}, Line: 7}
	return &shell.Result{Items: []shell.Item{
		{Kind: shell.Echo, Prompt: "redis>", Input: []byte("PING")},
		{Kind: shell.Reply, Reply: []byte("+PONG\r\n")},
		{Kind: shell.Push, Reply: []byte(">1\r\n+push\r\n")},
		{Kind: shell.Late, Client: "a", Labelled: true, Reply: []byte("*2\r\n:1\r\n:2\r\n")},
		{Kind: shell.Fault, Text: "fault"},
		{Kind: shell.Remark, Text: "remark"},
		{Kind: shell.Problem, Place: at, Text: "problem"},
	}}
}

func TestEachItemGoesToItsStream(t *testing.T) {
	const late = "[a] 1) (integer) 1\n    2) (integer) 2\n"
	for _, test := range []struct {
		mode      format.Mode
		terminal  bool
		out, errs string
	}{
		{format.Text, true, "redis> PING\nPONG\n1) push\n" + late + "fault\nremark\n", "f:7: problem\n"},
		{format.Text, false, "redis> PING\nPONG\n" + late + "fault\nremark\n", "f:7: problem\n"},
		{format.JSON, true, "\"PONG\"\n[1,2]\n{\"error\":\"fault\"}\n", "[a] is served\nremark\nf:7: problem\n"},
	} {
		var out, errs strings.Builder
		p := New(&shell.Settings{Format: test.mode}, Stream{W: &out, Terminal: test.terminal}, Stream{W: &errs})
		if err := p.Print(everyKind()); err != nil || out.String() != test.out || errs.String() != test.errs {
			t.Errorf("%s, terminal %v: %q and %q, %v", test.mode, test.terminal, &out, &errs, err)
		}
	}
}

func TestQuietPrintsOnlyDiagnostics(t *testing.T) {
	var errs strings.Builder
	if err := Quiet(&shell.Settings{Format: format.JSON}, Stream{W: &errs}).Print(everyKind()); err != nil || errs.String() != "f:7: problem\n" {
		t.Errorf("%q, %v", &errs, err)
	}
}

func TestAHintBreaksBetweenWordsOnlyAtATerminal(t *testing.T) {
	for terminal, want := range map[bool]string{true: "one two\nthree\n", false: "one two three\n"} {
		var errs strings.Builder
		p := Quiet(&shell.Settings{}, Stream{W: &errs, Terminal: terminal, Width: func() int { return 10 }})
		if err := p.Print(&shell.Result{Items: []shell.Item{{Kind: shell.Hint, Text: "one two three"}}}); err != nil || errs.String() != want {
			t.Errorf("terminal %v: %q, %v", terminal, &errs, err)
		}
	}
}

// meter counts what is written, and then fails if it is full.
type meter struct {
	largest, total int
	err            error
}

func (m *meter) Write(text []byte) (int, error) {
	m.largest, m.total = max(m.largest, len(text)), m.total+len(text)
	return len(text), m.err
}

func TestAHugeReplyIsPrintedInPieces(t *testing.T) {
	var out meter
	reply := shell.Item{Kind: shell.Reply, Reply: []byte("*500000\r\n" + strings.Repeat("$1\r\nx\r\n", 500_000))}
	err := New(&shell.Settings{}, Stream{W: &out}, Stream{W: &out}).Print(&shell.Result{Items: []shell.Item{reply}})
	if err != nil || out.total != 500_000*len("500000) \"x\"\n") || out.largest > 2*flushSize {
		t.Errorf("%+v, %v", out, err)
	}
}

func TestAFailureToWriteRepliesIsAnError(t *testing.T) {
	full := errors.New("no space left")
	if err := New(&shell.Settings{}, Stream{W: &meter{err: full}}, Stream{W: new(meter)}).Print(everyKind()); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
