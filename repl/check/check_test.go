package check_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"prevlen/help/lang"
	"prevlen/repl/check"
	"prevlen/repl/local"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

func TestKindsOfText(t *testing.T) {
	want := map[string]struct{ verdicts, report, from, to string }{
		"fresh-blocks.md":     {verdicts: "right right right"},
		"carried-blocks.md":   {verdicts: "right right wrong", from: "LLEN cart\n(integer) 3", to: "LLEN cart\n(integer) 2"},
		"unshown-setup.md":    {verdicts: "unshown-data unshown-data", report: "lines 3, 6 are not checked"},
		"unprompted-setup.md": {verdicts: "missing right"},
		"lacking-command.md":  {verdicts: "cannot-run cannot-run right wrong", from: "7", to: "1"},
		"time-passes.md":      {verdicts: "right right right"},
		"newer-redis.md":      {verdicts: "right right right", report: "encodings of Redis 8"},
		"other-client.md":     {verdicts: "other-client"},
		"server-specific.md":  {verdicts: "server server right server"},
		"asides.md":           {verdicts: "right right right right"},
		"blank-line.md":       {verdicts: "right wrong", from: "1) \"tea\"\n2) \"jam\"", to: "1) \"jam\"\n2) \"tea\""},
		"tight-prompt.md":     {verdicts: "right wrong", from: "9", to: "3"},
		"other-prompt.md":     {verdicts: "right right"},
		"comment-replies.md":  {verdicts: "right wrong", from: "2", to: "1"},
		"sentence-below.md":   {verdicts: "missing right missing"},
		"quoted-prose.md":     {verdicts: "right right"},
		"unprompted-multi.md": {verdicts: "missing missing missing missing right", report: ":3: RPUSH jobs a has no prompt"},
		"page.html":           {verdicts: "right right wrong", from: "4", to: "3"},
		"line-numbers.txt":    {verdicts: "right right wrong right", from: "(integer) 3", to: "(integer) 2"},
		"decorated.md":        {verdicts: "right right right right wrong", from: "**(integer) 6**", to: "**(integer) 5**"},
		"unread-prompt.md":    {verdicts: "right", report: ":3: "},
		"typo.md":             {verdicts: "missing right", report: ":2: LPUHS cart tea fails, and the text prints no reply: ERR unknown command"},
	}
	for _, file := range archive(t, "kinds.txtar") {
		t.Run(file.Name, func(t *testing.T) {
			text, want := string(file.Data), want[file.Name]
			if got := verdicts(t, file.Name, text); got != want.verdicts {
				t.Errorf("verdicts %q, want %q", got, want.verdicts)
			}
			if r := run(t, file.Name, text, check.Options{}); r.failed() != (want.from != "") || !strings.Contains(r.report, want.report) {
				t.Errorf("%v after:\n%s", r.err, r.report)
			}
			if r := run(t, file.Name, text, check.Options{Fix: true}); r.err != nil || r.text != strings.Replace(text, want.from, want.to, 1) {
				t.Errorf("--fix gives %v and:\n%s", r.err, r.text)
			}
		})
	}
}

// expand makes a text of "COMMAND = REPLY; ...". A bar parts the lines of a
// reply. Anything without an equals sign is prose between two blocks.
func expand(short string) string {
	text := "```\n"
	for part := range strings.SplitSeq(short, "; ") {
		command, reply, isCommand := strings.Cut(part, " =")
		switch {
		case !isCommand:
			text += "```\n" + part + "\n```\n"
		case strings.Contains(command, "> "):
			text += command
		default:
			text += "redis> " + command
		}
		if isCommand {
			text += strings.TrimSuffix("\n"+strings.ReplaceAll(strings.TrimPrefix(reply, " "), "|", "\n"), "\n") + "\n"
		}
	}
	return text + "```\n"
}

func TestVerdicts(t *testing.T) {
	for short, want := range map[string]string{
		// Each key may go on, or start again.
		`RPUSH a x = 1; RPUSH b x = 1; And; RPUSH a y = 1; RPUSH b y = 2; LLEN a = 1`:     "right right right right right",
		`SADD s a = 1; And; SADD s b = 1; And; SMEMBERS s = 1) "b"`:                       "right right right",
		`RPUSH k a = 1; And; RPUSH k b = 2; And; RPUSH k c = 3; And; LLEN k = 2`:          "right right right wrong",
		`RPUSH k a b = 2; And; RPUSH k c = 1; LRANGE k 0 -1 = 1) "a"|2) "b"|3) "c"`:       "right wrong right",
		`SELECT 1 = OK; SET k v = OK; redis[2]> GET k = (nil); redis[1]> GET k = "other"`: "right right right wrong",

		// Ignorance follows the key, until it is set anew.
		`LLEN k = 2; RPOPLPUSH k d = "a"; LLEN d = 1; DEL k = 1; RPUSH k a = 2`: "unshown-data unshown-data unshown-data unshown-data wrong",
		`SETBIT k 7 1 = 0; GET k = "a"; SET k v = OK; GET k = "w"`:              "cannot-run cannot-run right wrong",
		`RPUHS k a =; LLEN k = 1`:                     "missing failed-command",
		`RPUSH k a b = 3`:                             "unshown-data",
		`RPUSH k a b = 1`:                             "wrong",
		`RPUSH k a b = 3; LLEN k = 2`:                 "wrong right",
		`RPUSH k a = 1; # Lengths; LLEN k = 2`:        "right unshown-data",
		`RPUSH k a = 1; Run LPUSH k too.; LLEN k = 2`: "right unshown-data",
		`SET a 1 = OK; DBSIZE = 2`:                    "right unshown-data",
		`FLUSHALL = OK; SET a 1 = OK; DBSIZE = 2`:     "right right wrong",

		// A slip is made once. Replies that agree with each other show commands that were left out.
		`SET n 5 = OK; DECRBY n 2 = 4; GET n = "4"`:                                                                   "right unshown-data unshown-data",
		`SET n 5 = OK; DECRBY n 2 = 4; GET n = "3"`:                                                                   "right wrong right",
		`MSET a x b y = OK; MGET a b = 1) "li"|2) "y"; GET a = "li"`:                                                  "right unshown-data unshown-data",
		`INCR n = 1; Ten hits on:; GET n = "11"`:                                                                      "right unshown-data",
		`SET k v = OK; GET k = "v"; GET k  # if it is gone = (nil)`:                                                   "right right unshown-data",
		`RPUSH k a b c d = 4; LPOP k 2 = a|b; Or take them with this command:; LTRIM k 0 1 = OK; LRANGE k 0 -1 = a|b`: "right right right unshown-data",
		`INCR n = 1; INCR n = 5`:                                                                                      "right unshown-data",
		`RPUSH q a = 1; RPUSH q b = 1; BLPOP q 0 = q|a`:                                                               "right other-client other-client",
		`RPUSH k a = 1; **LLEN** counts; LLEN k = 2`:                                                                  "right unshown-data",

		// What is printed may not be meant as the reply.
		`SET k v = OK; SETNX k w = (integer) 1|(integer) 0`:                          "right unclear",
		`SET k v  # "v" =; GET k = "v"`:                                              "unclear right",
		`SADD s a = 1; I would like this:; SCARD s = 2`:                              "right unclear",
		`RPUSH k a b c = 3; LRANGE k 0 2 = 1) "a"|etc.; LRANGE k 0 2 = 1) "a"|# ...`: "right right unclear",
		`RPUSH k a      It returns the length = 1; LLEN k = 1`:                       "unclear unclear",
		`HSET h a 1 = 1; HMGET h a b a = 1||1`:                                       "right unclear",
		`HSET h a 1 = 1; HGETALL h = 1) "a" "1"`:                                     "right unclear",
		`RPUSH k a b (integer) 2 =; LLEN k = 2`:                                      "right right",

		// The author's console and server.
		`SET k 中文 = OK; STRLEN k = 2; STRLEN k = 4`:                                             "right wrong server",
		`SET k 你好 = OK; GET k = "浣犲ソ"`:                                                          "right server",
		`RPUSH a x = OK; RPUSH b x = 1; RPUSH b y = OK`:                                         "version right wrong",
		`SETRANGE k 1 a = 2; GET k = "\u0000a"`:                                                 "right right",
		`ZADD z 1 a 2 b = 2; ZRANGE z 0 1 WITHSCORES = 1) 1) "a"|   2) "1"|2) 1) "b"|   2) "2"`: "right right",
		`MULTI = OK; INCR n = QUEUED; b> GET n = (nil); EXEC = 1) 1; GET n = "1"`:               "right right other-client other-client other-client",

		// Time, chance, order and other clients.
		`SET k v EX 9 = OK; TTL k = 10; GET k = "w"; GET k = (nil)`:        "right wrong wrong time",
		`SET k v = OK; GET k = (nil)`:                                      "right wrong",
		`SADD s a b = 2; SMEMBERS s = 1) "b"|2) "a"; SMEMBERS s = 1) "b"`:  "right right wrong",
		`SADD s a b = 2; SPOP s = "b"; SISMEMBER s a = 1`:                  "right chance chance",
		`HSET h a 1 b 2 = 2; HGETALL h = 1) "b"|2) "2"|3) "a"|4) "1"`:      "right right",
		`HSET h a 1 b 2 = 2; HGETALL h = 1) "b"|2) "1"|3) "a"|4) "2"`:      "right wrong",
		`BLPOP q 0 =; RPUSH q a = 1; LLEN q = 0`:                           "missing right other-client",
		`ann@redis> BLPOP q 0 = (ann waits); RPUSH q a = 1|[ann] 1) "q"`:   "wrong right",
		`MULTI = OK; INCRBY n 2 = QUEUED; DEL n = OK; EXEC = 1) 2|2) 1`:    "right right wrong right",
		`MULTI = OK; SET a 1 = QUEUED; Next; SET b 1 = OK; GET b = "1"`:    "right right right right",
		`MULTI = OK; SET n 1 = QUEUED; INCR n = QUEUED; EXEC = 1) OK|2) 3`: "right right right wrong",

		// One example has one version.
		`RPUSH k a = 1; OBJECT ENCODING k = "quicklist"`:                                    "right right",
		`RPUSH k a = 1; OBJECT ENCODING k = "linkedlist"`:                                   "right wrong",
		`RPUSH k a = 1; OBJECT ENCODING k = "ziplist"; OBJECT ENCODING k = "listpack"`:      "right right wrong",
		`RPUSH k a = 1; OBJECT ENCODING k = "ziplist"; Now; OBJECT ENCODING k = "listpack"`: "right right version",

		// Replies are compared by meaning.
		`RPUSH k 队 = 1; LINDEX k 0 = 队; LINDEX k 0 = “队”; LINDEX k 0 = "\xe9\x98\x9f"; LINDEX k 0 = 1) "队"`: "right right right right wrong",
		`RPUSH k a = 1; LLEN k = "1"; LRANGE k 1 1 = []; LRANGE k 1 1 = (nil)`:                              "right wrong right wrong",
		`RPUSH k a b 加两个 = 2; LLEN k = 2`:                                                                   "unclear unclear",
	} {
		if got := verdicts(t, "notes.md", expand(short)); got != want {
			t.Errorf("%s\n gives %s\n  want %s", short, got, want)
		}
	}
}

func TestCompleteFailsOnWhatIsNotVerified(t *testing.T) {
	for short, fails := range map[string]bool{`PING = PONG`: false, `PING =`: true, `LLEN k = 1`: true, `PING = PONG|(integer) 1`: true} {
		if r := run(t, "a.md", expand(short), check.Options{Complete: true}); r.failed() != fails {
			t.Errorf("%s gives %v:\n%s", short, r.err, r.report)
		}
		if r := run(t, "a.md", expand(short), check.Options{}); r.err != nil {
			t.Errorf("%s gives %v without --complete", short, r.err)
		}
	}
}

func TestEncodingsCanBeChosen(t *testing.T) {
	text := expand(`RPUSH k a = 1; OBJECT ENCODING k = "listpack"`)
	if r := run(t, "a.md", text, check.Options{Encodings: "6.2", Fix: true}); !strings.Contains(r.text, `"quicklist"`) {
		t.Error(r.report)
	}
}

// session returns what a terminal would show of some lines.
func session(t *testing.T, settings shell.Settings, width int, lines ...string) string {
	sh := shell.New(local.Fresh(), shell.Options{Announce: true})
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(sh.Prompt() + " " + line + "\n")
		result, err := sh.Eval(t.Context(), line)
		if err != nil {
			t.Fatal(err)
		}
		text.WriteString(printer.Render(result.Items, settings, width))
	}
	return "```\n" + text.String() + "```\n"
}

func TestCompleteVerifiesPictures(t *testing.T) {
	lines := []string{
		"CONFIG SET list-max-ziplist-entries 2", "RPUSH k hello 7", ":show k", "RPUSH k x", ":compare k", ":trace on", "LPOP k", ":show k --plain",
	}
	texts := []string{session(t, shell.Settings{}, 80, lines...), session(t, shell.Settings{ASCII: true}, 60, lines...)}
	lang.Set(lang.Chinese)
	texts = append(texts, session(t, shell.Settings{}, 100, lines...))
	lang.Set(lang.English)
	for _, text := range texts {
		if r := run(t, "a.md", text, check.Options{Complete: true}); r.err != nil || !strings.Contains(r.report, "5 pictures") {
			t.Errorf("%v:\n%s\n%s", r.err, r.report, text)
		}
		damaged := strings.Replace(text, "68 65", "68 66", 1)
		if r := run(t, "a.md", damaged, check.Options{Complete: true}); !r.failed() || !strings.Contains(r.report, "1 wrong") {
			t.Errorf("a damaged picture gives:\n%s", r.report)
		}
		if r := run(t, "a.md", damaged, check.Options{}); r.err != nil || !strings.Contains(r.report, "only with --complete") {
			t.Errorf("without --complete:\n%s", r.report)
		}
	}
}

func TestFixChangesOnlyTheReply(t *testing.T) {
	const setup = "redis> RPUSH k a <b> \"c\"\n(integer) 3\n"
	for _, test := range []struct{ name, before, after string }{
		{"note.md", setup + "redis> LLEN k\n(integer) 2   # two\n", setup + "redis> LLEN k\n(integer) 3   # two\n"},
		{"longer.md", "> redis> RPUSH k a b\n> (integer) 2\n> redis> LRANGE k 0 -1\n> 1) \"a\"\n\nEnd.",
			"> redis> RPUSH k a b\n> (integer) 2\n> redis> LRANGE k 0 -1\n> 1) \"a\"\n> 2) \"b\"\n\nEnd."},
		{"shorter.rst", "::\r\n\r\n  > RPUSH k a\r\n  1\r\n  > LRANGE k 0 -1\r\n  1) \"a\"\r\n  2) \"a\"  # again\r\nEnd.",
			"::\r\n\r\n  > RPUSH k a\r\n  1\r\n  > LRANGE k 0 -1\r\n  1) \"a\"  # again\r\nEnd."},
		{"escaped.html", "<pre>redis&gt; ECHO a&lt;b\n<b>\"a\"</b></pre>", "<pre>redis&gt; ECHO a&lt;b\n<b>\"a&lt;b\"</b></pre>"},
		{"pasted.md", "redis>\u00a0ECHO\u00a0\"a\u00a0b\"\n\x1b[32m\"a\u00a0c\"\x1b[0m", "redis>\u00a0ECHO\u00a0\"a\u00a0b\"\n\x1b[32m\"a\u00a0b\"\x1b[0m"},
		{"breaks.html", "<p>redis> RPUSH k a b<br>2<br>redis> LPOP k 2<br>1) \"a\"</p>", "<p>redis> RPUSH k a b<br>2<br>redis> LPOP k 2<br>1) \"a\"<br>2) \"b\"</p>"},
		{"fewer.html", "<pre>redis> RPUSH k a\n1\nredis> LPOP k 2\n1) \"a\"\n<i>2) \"a\"</i></pre>", "<pre>redis> RPUSH k a\n1\nredis> LPOP k 2\n1) \"a\"<i></i></pre>"},
		{"inline.md", "```\nSET k ab\nSTRLEN k  # => 3\n```", "```\nSET k ab\nSTRLEN k  # => (integer) 2\n```"},
		{"command is at fault.md", "redis> RPUHS k a\n(integer) 1\n", "redis> RPUHS k a\n(integer) 1\n"},
	} {
		r := run(t, test.name, test.before, check.Options{Fix: true})
		if r.text != test.after || r.failed() != (test.before == test.after) {
			t.Errorf("%s gives %v and %q:\n%s", test.name, r.err, r.text, r.report)
		}
	}
}

func TestEncodingsOfFiles(t *testing.T) {
	const before, after = "列表\nredis> RPUSH k 甲 乙\n(integer) 1\n", "列表\nredis> RPUSH k 甲 乙\n(integer) 2\n"
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		stored, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(before)
		want, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(after)
		if r := run(t, "a.txt", stored, check.Options{Fix: true}); r.text != want {
			t.Errorf("UTF-16 gives %v and %q", r.err, r.text)
		}
	}
	if r := run(t, "a.txt", "\ufeff"+before, check.Options{Fix: true}); r.text != "\ufeff"+after {
		t.Errorf("UTF-8 with a mark gives %v and %q", r.err, r.text)
	}
	stored, _ := simplifiedchinese.GBK.NewEncoder().String(before)
	if r := run(t, "a.txt", stored, check.Options{Fix: true}); r.err == nil || !strings.Contains(r.err.Error(), "not UTF-8") || r.text != stored {
		t.Errorf("GBK gives %v", r.err)
	}
}

func TestReportInChinese(t *testing.T) {
	lang.Set(lang.Chinese)
	defer lang.Set(lang.English)
	const want = `a.md:2: RPUSH k a b
  文中：   1
  实际：   (integer) 2
a.md: 第 4 行未检查：文中没有交代这个键的数据从何而来
a.md: 2 条命令，2 条回复，1 条未检查，1 处有误
`
	if r := run(t, "a.md", expand(`RPUSH k a b = 1; LLEN q = 1`), check.Options{}); r.report != want {
		t.Errorf("got:\n%s", r.report)
	}
}
