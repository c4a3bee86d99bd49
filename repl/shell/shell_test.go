package shell_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/engine/layout"
	"prevlen/repl/local"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

// files is a file system in memory.
type files struct{ fstest.MapFS }

func (files) Resolve(dir, name string) string { return path.Join(dir, name) }

func (f files) Create(name string, replace bool, write func(io.Writer) error) error {
	if f.MapFS[name] != nil && !replace {
		return fs.ErrExist
	}
	var data bytes.Buffer
	err := write(&data)
	f.MapFS[name] = &fstest.MapFile{Data: data.Bytes()}
	return err
}

func newShell(options shell.Options) *shell.Shell { return shell.New(local.Fresh(), options) }

func pausedShell() *shell.Shell {
	return shell.New(local.New(commands.NewEngine(engine.Options{}), local.Paused), shell.Options{})
}

func eval(t *testing.T, s *shell.Shell, line string) *shell.Result {
	t.Helper()
	result, err := s.Eval(t.Context(), line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return result
}

// typed returns all that some lines print at the prompt.
func typed(t *testing.T, s *shell.Shell, lines ...string) (text string) {
	t.Helper()
	for _, line := range lines {
		text += printer.Render(eval(t, s, line).Items, *s.Settings(), 200)
	}
	return text
}

// replay returns all that a script prints, and whether it failed.
func replay(t *testing.T, s *shell.Shell, script io.Reader) (text string, failed bool) {
	t.Helper()
	var out strings.Builder
	p := printer.New(s.Settings(), printer.Stream{W: &out}, printer.Stream{W: &out})
	err := s.Replay(t.Context(), &shell.Source{Name: "s"}, script, p)
	if err == nil {
		err = s.Finish(t.Context(), p)
	}
	if err != nil && !errors.Is(err, shell.ErrFailed) {
		t.Fatal(err)
	}
	return out.String(), err != nil
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("no %q in\n%s", part, text)
	}
}

func TestScripts(t *testing.T) {
	pushes := func(n int) string { return strings.Repeat("RPUSH k a\n", n) }
	for _, test := range []struct {
		name, script, ending string
		fails                bool
	}{
		{"a stray prompt", pushes(1) + "redis> RPUSH k b\n" + pushes(1) + "LLEN k", "(integer) 3\n(integer) 3\n", false},
		{"a stray prompt in a long script", pushes(1500) + "redis> RPUSH k b\n" + pushes(1500) + "LLEN k", "(integer) 3001\n", false},
		{"a prompt at the end", pushes(500) + "redis> LLEN k\n(integer) 500", "(integer) 500\n(integer) 500\n", false},
		{"capitalized commands", "Set j v\nRpush k a\nredis> LLEN k", "OK\n(integer) 1\n(integer) 1\n", false},
		{"sentences that begin with a command", "Set up a list\nGet it:\nredis> PING", "PONG\n", false},
		{"a quoted heading", "> get started\n" + pushes(2), "(integer) 2\n", false},
		{"signs", "RPUSH ops + - // %", "(integer) 4\n", false},
		{"a tight comment", "RPUSH cart tea //add the first thing", "(integer) 5\ns:1: the words from //add on are arguments; a trailing comment begins with # or // and a space\n", false},
		{"a block comment", "RPUSH cart tea\n/* off for now\nDEL cart\n*/\nLLEN cart", "(integer) 1\n(integer) 1\n", false},
		{"a comment that cannot be arguments", "SET k v # the first\nLLEN j # none", "OK\n(integer) 0\n", false},
		{"many comments that could be", strings.Repeat("RPUSH k a # b\n", 12), "(integer) 11\n(integer) 12\ns:12: 12 lines in all have a trailing comment that could be arguments\n", false},
		{"an open MULTI", "PING\nMULTI\nRPUSH k a", "QUEUED\ns:2: this MULTI has no EXEC, so the commands after it were not run\n", true},
		{"another client's open MULTI", ":client a\nMULTI\n:client main\nPING", "s:2: this MULTI has no EXEC, so the commands after it were not run\n", true},
		{"a closed MULTI", "MULTI\nDISCARD\nMULTI\nEXEC", "(empty array)\n", false},
		{"an error inside EXEC", "SET k v\nMULTI\nLPOP k\nEXEC", "s:4: WRONGTYPE Operation against a key holding the wrong kind of value\n", true},
		{"a wait with no end", "BLPOP k 0\nPING", "s:1: BLPOP would wait for ever: no other client is left to act\nPONG\n", true},
		{"a timeout that is left", ":client a\nBLPOP k 5", "(a waits)\n[a] (nil)\n", false},
		{"a full-width colon", "：sleep 1\n：trace", "(trace is off)\n", false},
		{"a setting of another version", "CONFIG SET list-max-listpack-size 3", "is a setting of Redis 8; CONFIG SET encodings 8 switches to it\n", true},
		{"QUIT keeps the database", "SELECT 2\nSET k v\n1 QUIT\nGET k", "\"v\"\n", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			text, failed := replay(t, newShell(shell.Options{}), strings.NewReader(test.script))
			if !strings.HasSuffix(text, test.ending) || failed != test.fails {
				t.Errorf("failed: %v, and ends\n%s\nwant\n%s", failed, text[max(len(text)-300, 0):], test.ending)
			}
		})
	}
}

func TestGettingASettingOfAnotherVersionNamesIt(t *testing.T) {
	s := newShell(shell.Options{})
	equal(t, typed(t, s, "CONFIG GET list-max-listpack-size"),
		"(empty array)\nlist-max-listpack-size is a setting of Redis 8; CONFIG SET encodings 8 switches to it\n")
	equal(t, typed(t, s, "CONFIG GET nope"), "(empty array)\n")
}

func TestBailRunsNothingAfterAFailure(t *testing.T) {
	for _, script := range []string{"LPOP", "SET s v\nLPOP s", "NOPE", "RPUSH k 'open", ":nope", "SET s v\nMULTI\nLPOP s\nEXEC"} {
		s := newShell(shell.Options{Bail: true})
		if _, failed := replay(t, s, strings.NewReader(script+"\nSET after 1\n")); !failed {
			t.Errorf("%q does not fail", script)
		}
		equal(t, typed(t, s, "EXISTS after"), "(integer) 0\n")
	}
}

func TestATypedLineAlwaysNamesItsTrailingComment(t *testing.T) {
	s := newShell(shell.Options{})
	for range 12 {
		contains(t, typed(t, s, "RPUSH k a # b"), "redis-cli would store them")
	}
}

// slowSink takes a second over every item.
type slowSink struct{ shell.Result }

func (s *slowSink) Write(item *shell.Item) error {
	time.Sleep(time.Second)
	return s.Result.Write(item)
}

func TestTheClockStandsStillWhileAScriptRuns(t *testing.T) {
	script := "SET lock me PX 100\n2000 INCR n\n" + strings.Repeat("ECHO "+strings.Repeat("x", 100)+"\n", 2000) + "GET lock\n"
	for _, input := range []io.Reader{strings.NewReader(script), struct{ io.Reader }{strings.NewReader(script)}} {
		synctest.Test(t, func(t *testing.T) {
			sink := new(slowSink)
			if err := pausedShell().Replay(t.Context(), &shell.Source{}, input, sink); err != nil {
				t.Fatal(err)
			}
			equal(t, string(sink.Items[len(sink.Items)-1].Reply), "$2\r\nme\r\n")
		})
	}
}

func TestTheClockRunsWhileInputIsAwaited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := pausedShell()
		input, feed := io.Pipe()
		go func() {
			fmt.Fprintln(feed, "SET lock me EX 10")
			time.Sleep(3 * time.Second)
			fmt.Fprintln(feed, "BLPOP none 2\nTTL lock")
			feed.Close()
		}()
		text, _ := replay(t, s, input)
		equal(t, text, "OK\n(nil)\n(integer) 5\n")

		eval(t, s, "PING")
		time.Sleep(4 * time.Second)
		equal(t, typed(t, s, "TTL lock"), "(integer) 1\n")
	})
}

func TestCancellingEndsAWaitOrALuaScript(t *testing.T) {
	for _, line := range []string{"BLPOP k 0", `EVAL "while true do end" 0`} {
		s := pausedShell()
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		result, err := s.Eval(ctx, line)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s gives %v", line, err)
		}
		if reply := result.Reply(); reply != nil {
			contains(t, string(reply), "interrupted")
		}
		equal(t, typed(t, s, "RPUSH k a", "LLEN k"), "(integer) 1\n(integer) 1\n")
	}
}

func TestPictures(t *testing.T) {
	s := newShell(shell.Options{})
	eval(t, s, `RPUSH "a b" x y z`)
	picture := eval(t, s, `:show "a b" 1 -1 --plain`).Find(shell.Picture)
	if picture.Value.Range != (layout.Range{Start: 1, Stop: 2}) || !picture.View.Plain || !picture.View.Open {
		t.Errorf("got %+v as %+v", picture.Value.Range, picture.View)
	}
	if n := len(eval(t, s, `:compare "a b"`).Find(shell.Comparison).Generations); n != 3 {
		t.Errorf("%d generations", n)
	}
	equal(t, eval(t, s, ":show none").Problem(), `cannot show "none": no such key`)
	contains(t, eval(t, s, ":show k 1").Problem(), "usage: :show key")
}

func TestAConversionIsToldOnce(t *testing.T) {
	for _, test := range []struct {
		options            shell.Options
		traces, converteds int
	}{
		{shell.Options{}, 0, 0},
		{shell.Options{Announce: true}, 0, 1},
		{shell.Options{Announce: true, Trace: true}, 1, 0},
	} {
		s := newShell(test.options)
		eval(t, s, "RPUSH k a")
		counts := map[shell.Kind]int{}
		for _, item := range eval(t, s, "RPUSH k "+strings.Repeat("x", 65)).Items {
			counts[item.Kind]++
		}
		if counts[shell.Trace] != test.traces || counts[shell.Converted] != test.converteds {
			t.Errorf("%+v gives %v", test.options, counts)
		}
	}
}

func TestChangedKeysCarryTheirLayouts(t *testing.T) {
	s := newShell(shell.Options{Changes: true})
	eval(t, s, "RPUSH from a")
	eval(t, s, "RPUSH to b")
	result := eval(t, s, "LMOVE from to LEFT RIGHT")
	var seen string
	for _, item := range result.Items {
		if item.Kind != shell.Changed {
			continue
		}
		seen += item.Key + " "
		for _, element := range item.Value.Elements() {
			seen += fmt.Sprintf("%s:%v ", element.Value.Head, element.Change != 0)
		}
	}
	equal(t, seen, "to b:false a:true from ")
	if !eval(t, s, "FLUSHDB").Find(shell.Changed).Flushed {
		t.Error("FLUSHDB changed nothing")
	}
}

func TestSet(t *testing.T) {
	s := newShell(shell.Options{})
	equal(t, typed(t, s, ":set output pretty", ":set nohints", ":set ascii on", `ECHO '{"a":1}'`, ":set"),
		"{\n  \"a\": 1\n}\nhints off\ncolor off\nascii on\noutput pretty\n")
	contains(t, eval(t, s, ":set output yaml").Problem(), "usage: :set")
}

func TestSaveReplacesAFileOnlyByForce(t *testing.T) {
	disk := files{fstest.MapFS{}}
	s := newShell(shell.Options{Files: disk})
	equal(t, typed(t, s, "MSET a 1 b 2", ":save f", ":save f", ":save f a* --force", "FLUSHALL", ":load f", "KEYS *"),
		"OK\n(saved 2 keys to f)\nf exists; add --force to replace it\n(saved 1 key to f)\nOK\nOK\n1) \"a\"\n")
}

func TestWhatWasSavedAtTheMemoryLimitLoadsWhole(t *testing.T) {
	disk := files{fstest.MapFS{}}
	limited := func() *shell.Shell {
		return shell.New(local.New(commands.NewEngine(engine.Options{MaxMemory: 1 << 20}), local.Frozen), shell.Options{Files: disk})
	}
	s := limited()
	var fill strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&fill, "RPUSH k%d 0123456789012345678901234567890123456789\n", i%4000)
	}
	if text, _ := replay(t, s, strings.NewReader(fill.String())); !strings.Contains(text, "OOM") {
		t.Fatal("the engine is not full")
	}
	eval(t, s, "CONFIG SET maxmemory 900kb")
	eval(t, s, ":save f")
	if bytes.Contains(disk.MapFS["f"].Data, []byte("maxmemory")) {
		t.Error("maxmemory was saved")
	}

	loaded := limited()
	eval(t, loaded, "CONFIG SET maxmemory 500kb")
	text, _ := replay(t, loaded, strings.NewReader(":load f\nRPUSH k0 x\n"))
	if strings.Count(text, "(error)") != 1 || !strings.Contains(text, "s:2: OOM") {
		t.Errorf("only the line after the file should fail:\n%s", text[len(text)-300:])
	}
	equal(t, typed(t, loaded, "DBSIZE", "LLEN k0", "LLEN k3999"), typed(t, s, "DBSIZE", "LLEN k0", "LLEN k3999"))
}

func TestASavedFileChoosesTheEncodingsUnlessTheUserHas(t *testing.T) {
	disk := files{fstest.MapFS{}}
	typed(t, newShell(shell.Options{Files: disk}), "CONFIG SET encodings 8", "RPUSH k a", ":save f")
	for keep, want := range map[bool]string{false: "listpack", true: "ziplist"} {
		contains(t, typed(t, newShell(shell.Options{Files: disk, KeepEncodings: keep}), ":load f", "OBJECT ENCODING k"), want)
	}
}

func TestATimeoutFiresWhileThePromptIsIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := pausedShell(), time.Now()
		typed(t, s, ":client a", "BLPOP k 2", ":client main")
		var result shell.Result
		for result.Find(shell.Late) == nil {
			<-s.Ready()
			if err := s.Drain(&result); err != nil {
				t.Fatal(err)
			}
		}
		equal(t, time.Since(start).String(), "2s")
	})
}
