package script

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"prevlen/engine/resp"
)

func isCommand(name []byte) bool {
	return slices.ContainsFunc([]string{"rpush", "lpush", "lpop", "llen", "lrange", "set", "get", "del", "sort", "ping"},
		func(known string) bool { return is(name, known) })
}

var lenient = Options{IsCommand: isCommand, IsValid: func(args [][]byte) bool { return is(args[0], "rpush") }}

// summarize writes each line as "number:what", with the words of a command
// between bars.
func summarize(c *Chunk) (lines, hints []string) {
	for _, line := range c.Lines {
		what := string(line.Text)
		switch line.Kind {
		case Command:
			what = string(bytes.Join(c.Batch.Command(line.Command), []byte("|")))
			if line.Repeat != 1 {
				what += fmt.Sprint(" x", line.Repeat)
			}
		case Shell:
			what = "shell " + what
		case Faulty:
			what = line.Error
		case Note:
			what = "note"
		}
		lines = append(lines, fmt.Sprint(line.Number, ":", what))
		if line.Hint != "" {
			hints = append(hints, line.Hint)
		}
	}
	return lines, hints
}

func readAll(r *Reader) (lines, hints string, err error) {
	var allLines, allHints []string
	var c Chunk
	for err = r.Read(&c); err == nil; err = r.Read(&c) {
		lines, hints := summarize(&c)
		allLines, allHints = append(allLines, lines...), append(allHints, hints...)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return strings.Join(allLines, "; "), strings.Join(allHints, "\n"), err
}

// trickle is a file that gives one byte to each read.
type trickle struct{ *strings.Reader }

func (t trickle) Read(p []byte) (int, error) { return t.Reader.Read(p[:1]) }

// pipe gives all that it has to each read, and cannot seek.
type pipe struct{ io.Reader }

func TestLines(t *testing.T) {
	utf16 := func(order unicode.Endianness, text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	const invalid = "Invalid argument(s)"
	const badRepeat = "Invalid redis-cli repeat command option value."
	for _, test := range []struct{ name, input, lines, hint string }{
		{"empty", "", "", ""},
		{"comments", "# it's\n  // it's\n-- it's\n```redis\nPING\n```", "5:PING", ""},
		{"trailing hash", "RPUSH k a   # it's a note", "1:RPUSH|k|a", ""},
		{"comment that could be data", "2 RPUSH k a # b", "1:RPUSH|k|a x2", "redis-cli would store"},
		{"comment that could not", "LLEN k # b", "1:LLEN|k", ""},
		{"signs", "RPUSH ops + - // %", "1:RPUSH|ops|+|-|//|%", ""},
		{"tight comment", "RPUSH cart tea //add it", "1:RPUSH|cart|tea|//add|it", "from //add on are arguments"},
		{"tight Chinese comment", "RPUSH cart tea #加一个", "1:RPUSH|cart|tea|#加一个", "are arguments"},
		{"tight comment in quotes", "RPUSH cart 'tea //add it' x", "1:RPUSH|cart|tea //add it|x", ""},
		{"block comments", "PING\n/* off\nDEL k\nredis> DEL j\n*/\n/* a */ /* b */ LLEN k\nGET /*", "1:PING; 6:LLEN|k; 7:GET|/*", ""},
		{"open block comment", "PING\n/*/\nDEL k", "1:PING; 2:this /* is never closed, so nothing after it was run", ""},
		{"stray prompt", "RPUSH k a\nredis> LRANGE k 0 -1\n1) \"a\"\nRPSUH k b\nLLEN k", "1:RPUSH|k|a; 2:LRANGE|k|0|-1; 4:RPSUH|k|b; 5:LLEN|k", ""},
		{"heading", "> get started\nRPUSH j a\nRPUSH j b", "1:get|started; 2:RPUSH|j|a; 3:RPUSH|j|b", ""},
		{"a reply that is a command's name", "redis> GET k\nset", "1:GET|k", ""},
		{"other prompts", "myapp> GET a\nmysql> SET x\na-> GET b\nx> y\n>GET c", "1:GET|a; 5:GET|c", ""},
		{"full-width colon", "：show k", "1:shell ：show k", ""},
		{"setting", SettingLine("encodings", "8"), `1:ECHO "prevlen setting: encodings 8"`, ""},
		{"trailing slashes", "RPUSH k \"a # b\"\t// a note", "1:RPUSH|k|a # b", "from // on"},
		{"hash as data", "RPUSH t #go x\nRPUSH k \"#\" x\nRPUSH k #  \nRPUSH k c# //a http:// b",
			"1:RPUSH|t|#go|x; 2:RPUSH|k|#|x; 3:RPUSH|k|#; 4:RPUSH|k|c#|//a|http://|b", ""},
		{"sort", "SORT k GET # GET w_*\n2 sort k get # ALPHA", "1:SORT|k|GET|#|GET|w_*; 2:sort|k|get|#|ALPHA x2", ""},
		{"sort with a comment", "SORT k GET # # note\nRPUSH k get # note", "1:SORT|k|GET|#; 2:RPUSH|k|get", "comment"},
		{"line ends", "PING\r\n\r\n\tllen k \rGET a\nGET b", "1:PING; 3:llen|k; 4:GET|a; 5:GET|b", ""},
		{"BOM", "\ufeffPING\n\ufeff# joined\n\u00a0\u3000GET \xff\n", "1:PING; 3:note; 3:GET|\xff", "not UTF-8"},
		{"UTF-16LE", utf16(unicode.LittleEndian, "RPUSH k 队列😀\r\nPING\r\n"), "1:RPUSH|k|队列😀; 2:PING", ""},
		{"UTF-16BE", utf16(unicode.BigEndian, "Set it:\nredis> PING"), "2:PING", ""},
		{"not UTF-8", "RPUSH k \xb6\xd3\xc1\xd0 a\x00b", "1:note; 1:RPUSH|k|\xb6\xd3\xc1\xd0|a\x00b", "GBK"},
		{"notes", "Set up a list, it's easy\n\nredis> RPUSH k a\n(integer) 1\nGet it\n  127.0.0.1:6379>LLEN k\nredis>\n", "3:RPUSH|k|a; 6:LLEN|k", ""},
		{"prompts", "redis[1]> GET a\n127.0.0.1:6379(TX)> GET b\nalice@redis[2](TX)> GET c\nredis 127.0.0.1:6379> GET d\n" +
			"[::1]:7000[3]> GET e\n> redis>\u00a0GET f\nredis> :show k\nredis> NOPE",
			"1:GET|a; 2:GET|b; 3:shell :client alice; 3:GET|c; 4:shell :client main; 4:GET|d; 5:GET|e; 6:GET|f; 7:shell :show k; 8:NOPE", ""},
		{"named clients", "redis> :client a\na@redis> PING\na@redis> :client b\nredis> PING", "1:shell :client a; 2:PING; 3:shell :client b; 4:PING", ""},
		{"examples in help", "redis> help del\nDEL key\n    redis> DEL k\nredis> PING\n    redis> GET k", "1:shell help del; 4:PING; 5:GET|k", ""},
		{"bare prompt", "> A quote\n> Set up\n> :bulb: tip\n>>> get x\n> llen k\n> 2 PING\n> :show k", "5:llen|k; 6:PING x2; 7:shell :show k", ""},
		{"colour", "Prose\n\x1b[31;1mredis>\x1b[0m \x1b[36mPING\x1b[0m\nredis> GET \x1b[0m", "2:PING; 3:GET|\x1b[0m", ""},
		{"no prompt", "RPUSH k redis> a:1> >\n# redis> PING\nPING", "1:RPUSH|k|redis>|a:1>|>; 3:PING", ""},
		{"command among notes", "Try this:\nDEL k\nredis> PING", "2:note; 3:PING", "only its lines with a prompt run"},
		{"shell", ":show k # why\nhelp @list\nCLEAR\nexit\nquit\nexits", "1:shell :show k; 2:shell help @list; 3:shell CLEAR; 4:shell exit; 5:shell quit; 6:exits", ""},
		{"JSON", `RPUSH q {"id":1}`, "1:" + invalid, "must end its word:\n  RPUSH q {\"id\":1}\n               ^\ntry: RPUSH q '{\"id\":1}'"},
		{"JSON with blanks", `SET q {"a": [1, 2]} NX`, "1:" + invalid, `try: SET q '{"a": [1, 2]}' NX`},
		{"JSON in quotes", `SET q "{"a":1}"`, "1:" + invalid, `try: SET q '{"a":1}'`},
		{"commas", `RPUSH q "a", "b","c";`, "1:" + invalid, `try: RPUSH q "a" "b" "c"`},
		{"apostrophe", "RPUSH 队 it's x\nPING", "1:" + invalid + "; 2:PING", "\n             ^\ntry: RPUSH 队 \"it's\" x"},
		{"backslash", `SET k "C:\"`, "1:" + invalid, `write \\ for a backslash`},
		{"unclosed twice", "SET a \"x\nPING\nSET b \"y\nSET c z\"", "1:" + invalid + "; 2:PING; 3:" + invalid + "; 4:" + invalid, `try: SET a "x"`},
		{"spanning string", "RPUSH k \"one\nDEL \\\"k\nthree\" x\nPING", "1:" + invalid + "; 4:PING", "goes on to line 3"},
		{"spanning JSON", "RPUSH k '{\n \"a\": 1\n}'\nPING", "1:" + invalid + "; 4:PING", "goes on to line 3"},
		{"curly quotes", "RPUSH k “a b”", "1:RPUSH|k|“a|b”", "curly double quote (U+201C)"},
		{"full-width space", "RPUSH k a\u3000b", "1:RPUSH|k|a\u3000b", "full-width space (U+3000)"},
		{"no-break space", "RPUSH k a\u00a0", "1:RPUSH|k|a\u00a0", "no-break space (U+00A0)"},
		{"semicolon", "RPUSH k a;", "1:RPUSH|k|a;", "semicolon"},
		{"two commands", "RPUSH k a; LLEN k", "1:RPUSH|k|a;|LLEN|k", "a line of its own"},
		{"SQL comment", "RPUSH k a -- add it (once)", "1:RPUSH|k|a|--|add|it|(once)", "from -- on are arguments"},
		{"Chinese SQL comment", "RPUSH k a --添加", "1:RPUSH|k|a|--添加", "from --添加 on"},
		{"attached comment", "RPUSH k a#添加：左边", "1:RPUSH|k|a#添加：左边", "from #添加：左边 on"},
		{"full-width marker", "RPUSH k a ＃ 添加", "1:RPUSH|k|a|＃|添加", "from ＃ on"},
		{"markers but meant", `RPUSH k a; b --force a--b http://例子 -- "x -- y"`, "1:RPUSH|k|a;|b|--force|a--b|http://例子|--|x -- y", ""},
		{"redis-cli among notes", "$ redis-cli\n$ redis-cli -n 1 DEL k\nUse redis-cli to get it\nredis> PING", "2:note; 4:PING", "not run"},
		{"dash", "LRANGE k 0 –1", "1:LRANGE|k|0|–1", "dash (U+2013)"},
		{"odd but meant", "RPUSH k \"“a”;\" a;b 1–2 '\u3000'", "1:RPUSH|k|“a”;|a;b|1–2|\u3000", ""},
		{"repeat", "3 RPUSH k x\n+02 PING\n9223372036854775807 PING\n7\n1x PING",
			"1:RPUSH|k|x x3; 2:PING x2; 3:PING x9223372036854775807; 4:7; 5:1x|PING", ""},
		{"bad repeat", "0 PING\n-1 PING\n9223372036854775808 PING", "1:" + badRepeat + "; 2:" + badRepeat + "; 3:" + badRepeat, ""},
		{"RESP", "*2\r\n$3\r\nGET\r\n$4\r\n\x00\r\n#\r\nPING\r\n*0\r\n*1\r\n$4\r\nquit\r\n", "1:GET|\x00\r\n#; 7:PING; 9:quit", ""},
		{"bullet", "* a list\nredis> PING", "2:PING", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, input := range []io.Reader{strings.NewReader(test.input), trickle{strings.NewReader(test.input)}, pipe{iotest.DataErrReader(strings.NewReader(test.input))}} {
				lines, hint, err := readAll(NewReader(input, lenient))
				if err != nil || lines != test.lines {
					t.Errorf("%T: got %q, %v\nwant %q", input, lines, err, test.lines)
				}
				if !strings.Contains(hint, test.hint) || test.hint == "" && hint != "" {
					t.Errorf("%T: the hint is\n%s\nwant %q", input, hint, test.hint)
				}
			}
		})
	}
}

func TestStrictReadsAsRedisCli(t *testing.T) {
	input := "\ufeffPING\n# a\nredis> PING\n:show k\n2 RPUSH k a # b;\r\nGET a\rb\nGET \"a\nb\"\nGET a\x00b"
	lines, hints, err := readAll(NewReader(strings.NewReader(input), Options{Strict: true, IsCommand: isCommand}))
	want := "1:\ufeffPING; 2:#|a; 3:redis>|PING; 4::show|k; 5:RPUSH|k|a|#|b; x2; 6:GET|a|b; 7:Invalid argument(s); 8:Invalid argument(s); 9:GET|a"
	if lines != want || hints != "" || err != nil {
		t.Errorf("got %q, %q, %v", lines, hints, err)
	}
}

func TestErrorsFollowTheGoodLines(t *testing.T) {
	broken := errors.New("disk fault")
	for _, test := range []struct {
		input      io.Reader
		lines, err string
	}{
		{strings.NewReader("\x89PNG\r\n\x1a\n\x00\x00"), "", "binary data"},
		{strings.NewReader("P\x00I\x00N\x00G\x00"), "", "UTF-16"},
		{strings.NewReader("PING\n\x01\x00\nPING\n"), "1:PING", "line 2: binary data"},
		{strings.NewReader("PING\nGET " + strings.Repeat("k", 4*readSize) + "\nPING"), "1:PING", "line 2: longer than"},
		{strings.NewReader("*1\r\n$4\r\nPING\r\n*1\r\n\x1b4\r\n"), "1:PING", `line 4: Protocol error: expected '$', got '\x1b'`},
		{strings.NewReader("*1\r\n$4\r\nPING\r\n*1\r\n$4\r\nPI"), "1:PING", "line 4: the input ends"},
		{strings.NewReader("*1\n$4\nPING\n"), "", "needs CRLF"},
		{io.MultiReader(strings.NewReader("PING\nDEL k"), iotest.ErrReader(broken)), "1:PING", "disk fault"},
	} {
		r := NewReader(test.input, lenient)
		r.maxLine = 2 * readSize
		if lines, _, err := readAll(r); lines != test.lines || err == nil || !strings.Contains(err.Error(), test.err) {
			t.Errorf("got %q, %v; want %q, %s", lines, err, test.lines, test.err)
		}
	}
}

func TestPipeIsAnsweredLineByLine(t *testing.T) {
	for _, writes := range [][]string{
		{"NOPE k\n", "PING\r", "\nGET \"a\n", "redis> PING\nGET", " k\nredis> PING\n"},
		{"*1\r\n$4\r\nPING\r\n", "*1\r\n$4\r\nPING\r\n*1\r\n", "$4\r\nPING\r\n"},
	} {
		var arrived bytes.Buffer // reports an end, should the reader ask too soon
		r := NewReader(pipe{&arrived}, lenient)
		var c Chunk
		for _, write := range writes {
			arrived.WriteString(write)
			if err := r.Read(&c); err != nil || r.source.err != nil {
				t.Fatalf("after %q: %v, or it waited for more", write, err)
			}
		}
	}
}

func TestLongInputs(t *testing.T) {
	prose := strings.Repeat("Set aside a little time.\n", 20_000)
	if lines, _, _ := readAll(NewReader(strings.NewReader(prose+"redis> PING"), lenient)); lines != "20001:PING" {
		t.Errorf("prose ran: %.80s", lines)
	}
	value := strings.Repeat("v", 5*readSize)
	if lines, _, _ := readAll(NewReader(strings.NewReader("PING\nGET "+value+"\nPING"), lenient)); lines != "1:PING; 2:GET|"+value+"; 3:PING" {
		t.Errorf("a long line came as %.80s", lines)
	}
	spans := strings.Repeat("RPUSH k \"one\nDEL k\nthree\"\n", 10_000)
	if lines, _, _ := readAll(NewReader(strings.NewReader(spans), lenient)); strings.Contains(lines, "DEL") || strings.Count(lines, "Invalid") != 10_000 {
		t.Error("part of a string ran at the edge of a chunk")
	}
	_, hints, _ := readAll(NewReader(strings.NewReader(strings.Repeat("RPUSH k a; # b\n", 100)), lenient))
	if strings.Count(hints, "a comment here") != 10 || !strings.Contains(hints, "100 lines in all") || strings.Count(hints, "semicolon") != 5 {
		t.Errorf("hints:\n%s", hints)
	}
}

func TestChunksAlternate(t *testing.T) {
	var input strings.Builder
	for n := range 30_000 {
		fmt.Fprintf(&input, "GET \"\\x6b%d\"\n", n+1)
	}
	r := NewReader(strings.NewReader(input.String()), lenient)
	running, reading := new(Chunk), new(Chunk)
	seen := 0
	for err := r.Read(running); err == nil; running, reading = reading, running {
		err = r.Read(reading)
		for i, line := range running.Lines {
			seen++
			if key := running.Batch.Command(i)[1]; line.Number != seen || line.Command != i || string(key) != fmt.Sprint("k", seen) {
				t.Fatalf("line %d came as %+v", seen, line)
			}
		}
	}
	if seen != 30_000 || reading.Offset != int64(input.Len()) {
		t.Errorf("%d lines, to offset %d", seen, reading.Offset)
	}
}

func TestMostLinesDecide(t *testing.T) {
	bare, prompted := strings.Repeat("RPUSH k a\n", 1500), strings.Repeat("redis> PING\nPONG\n", 1200)
	for _, test := range []struct {
		input  string
		pushes int
	}{
		{bare + "redis> LLEN k\n" + bare, 3000},
		{prompted + bare, 1500},
		{prompted + prompted + bare, 0},
	} {
		lines, hints, _ := readAll(NewReader(strings.NewReader(test.input), lenient))
		if got := strings.Count(lines, "RPUSH"); got != test.pushes || strings.Contains(lines, "PONG") {
			t.Errorf("%d pushes ran, want %d", got, test.pushes)
		}
		if test.pushes == 0 && !strings.Contains(hints, "1,500 commands in all were not run") {
			t.Errorf("hints:\n%s", hints)
		}
	}
}

func TestTypedLines(t *testing.T) {
	var typed Lines
	for _, test := range []struct {
		typed, line string
		hints       int
	}{
		{"redis> LRANGE k 0 -1", "1:LRANGE|k|0|-1", 0},
		{`1) "a"`, "", 0},
		{`2) "b"`, "", 0},
		{"RPUSH k a # a", "1:RPUSH|k|a", 1},
		{"RPUSH k a # b", "1:RPUSH|k|a", 1},
		{"OK", "1:OK", 0},
		{"/* never closed", "", 0},
		{"  ", "", 0},
		{"help", "1:shell help", 0},
	} {
		lines, hints := summarize(typed.Parse(test.typed, true, lenient))
		if strings.Join(lines, "") != test.line || len(hints) != test.hints {
			t.Errorf("%q gave %q, %q", test.typed, lines, hints)
		}
	}
}

func TestDecode(t *testing.T) {
	for input, want := range map[string]string{
		"\ufeff队\r\n": "队\r\n", "\xff\xfe\x1f\x96": "队", "a\n\xb6\xd3": "line 2 is not UTF-8", "a\x00": "binary data",
	} {
		text, err := Decode([]byte(input))
		if string(text) != want && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%q gave %q, %v", input, text, err)
		}
	}
}

func mixedLines(n int) []byte {
	var input []byte
	for i := range n / 4 {
		input = fmt.Appendf(input, "RPUSH queue:%d job-%d\nLPUSH log \"user %d logged in\"\nLRANGE log 0 9\nLPOP queue:%[1]d\n", i%100, i, i)
	}
	return input
}

func TestReadingDoesNotAllocate(t *testing.T) {
	input := strings.Repeat("RPUSH k \"a\\nb\" 队列， #go http://x <b>;x\r\n", 50_000)
	r := NewReader(strings.NewReader(input), lenient)
	var c Chunk
	read := func() {
		if err := r.Read(&c); err != nil {
			t.Fatal(err)
		}
	}
	read()
	if allocations := testing.AllocsPerRun(20, read); allocations > 0 {
		t.Errorf("%v allocations for each chunk", allocations)
	}
}

func BenchmarkRead(b *testing.B) {
	const lines = 200_000
	input := mixedLines(lines)
	var c Chunk
	for b.Loop() {
		for r := NewReader(bytes.NewReader(input), lenient); r.Read(&c) == nil; {
			continue
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/lines, "ns/line")
}

func FuzzReader(f *testing.F) {
	for _, seed := range []string{
		"RPUSH k a # b\r\n3 GET 'a\nb'\n", "x\nredis> SET {\"a\":1};\n", "*1\r\n$1\r\na\r\n", "*0\r00", "\xff\xfeG\x00\n\x00", "SET “a”\u00a0–1 \"\x1b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		lines, hints, err := readAll(NewReader(strings.NewReader(input), lenient))
		for hint := range strings.SplitSeq(hints, "\n") {
			if resp.Text(hint) != hint {
				t.Errorf("the hint %q is not escaped", hint)
			}
		}
		if err != nil || strings.Contains(input, "\x00") { // how soon binary data is noticed depends on the reads
			return
		}
		if trickled, _, _ := readAll(NewReader(trickle{strings.NewReader(input)}, lenient)); trickled != lines {
			t.Errorf("whole: %q\nbyte by byte: %q", lines, trickled)
		}
	})
}
