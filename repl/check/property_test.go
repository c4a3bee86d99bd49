package check_test

import (
	"fmt"
	"html"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"prevlen/repl/check"
	"prevlen/repl/local"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

// In a command, K stands for a key and V for a value.
var templates = []string{
	"RPUSH l:K V V", "LPUSH l:K V", "LPOP l:K", "RPOP l:K 2", "LLEN l:K", "LRANGE l:K 0 -1", "LINDEX l:K 1", "LREM l:K 0 V",
	"RPOPLPUSH l:K l:K", "LSET l:K 0 V", "DEL l:K", "SET K V", "GET K", "INCR n:K", "APPEND K V", "SADD s:K V V", "SMEMBERS s:K",
	"SINTER s:K s:K", "HSET h:K V V", "HGETALL h:K", "ZADD z:K 2 V", "ZRANGE z:K 0 -1 WITHSCORES", "TYPE l:K", "LLEN K",
}

// These resemble commands, prompts or replies.
var sentences = []string{
	"This pushes two jobs, in that order.", "Get the length next.", "del on l:a removes the whole queue, so take care.",
	"1) First, note the order.", "2. Second, note the quotes.", "OK, so far so good.", `"Done", you may think.`,
	"接下来看看结果：", "（注意顺序）", "## Next", "$ echo back in the system shell", "> keys expire by themselves, and a plain\n> set does not keep that.",
	"The redis> prompt waits for more.", "3 of them are left.", "Type carefully.", "(integer) replies have no quotes.",
}

// An article is a random session with prose woven in, in a random format.
type article struct {
	*rand.Rand
	name     string
	mistakes float64 // the chance of one in a reply

	text   strings.Builder
	others []string // the lines that are no part of a reply, in order
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func newArticle(t *testing.T, seed uint64, mistakes float64) *article {
	a := &article{Rand: rand.New(rand.NewPCG(seed, 1)), mistakes: mistakes}
	a.name = pick(a.Rand, "fenced.md", "indented.md", "plain.txt", "literal.rst", "page.html")
	opening, margin, closing := map[string]string{"fenced.md": "```sh", "literal.rst": "::\n", "page.html": "<pre>"}[a.name], "", ""
	switch a.name {
	case "fenced.md":
		closing = "```"
	case "page.html":
		closing = "</pre>"
	case "indented.md", "literal.rst":
		margin = "    "
	}
	prompt := pick(a.Rand, "redis> ", "127.0.0.1:6379> ", "redis 127.0.0.1:6379> ", "valkey> ")
	sh := shell.New(local.Fresh(), shell.Options{Settings: shell.Settings{NoHints: true}})
	for range 1 + a.IntN(6) {
		if a.IntN(3) == 0 {
			sh = shell.New(local.Fresh(), shell.Options{Settings: shell.Settings{NoHints: true}})
		}
		a.writeOther("\n" + opening)
		for range 1 + a.IntN(6) {
			a.writeExchange(t, sh, margin, prompt)
		}
		if a.name != "plain.txt" {
			a.writeOther(closing)
		}
		for range 1 + a.IntN(2) {
			a.writeOther(a.escape(pick(a.Rand, sentences...)) + "\n")
		}
	}
	return a
}

func (a *article) escape(text string) string {
	if a.name == "page.html" {
		return html.EscapeString(text)
	}
	return text
}

func (a *article) writeOther(lines string) {
	a.text.WriteString(lines + "\n")
	a.others = append(a.others, strings.Split(lines, "\n")...)
}

func (a *article) writeExchange(t *testing.T, sh *shell.Shell, margin, prompt string) {
	command := pick(a.Rand, templates...)
	for strings.Contains(command, "K") || strings.Contains(command, " V") {
		command = strings.Replace(command, "K", pick(a.Rand, "a", "b"), 1)
		command = strings.Replace(command, " V", " "+pick(a.Rand, "x", "y", "7", `"two words"`, `"甲"`), 1)
	}
	result, err := sh.Eval(t.Context(), command)
	if err != nil {
		t.Fatal(err)
	}
	reply := strings.TrimSuffix(printer.Render(result.Items, *sh.Settings(), 80), "\n")
	if a.Float64() < a.mistakes {
		reply = pick(a.Rand, "(integer) 9", `"y"`, "(nil)", "1) \"y\"\n2) \"x\"\n3) \"7\"")
	}
	a.writeOther(margin + a.escape(prompt+command+pick(a.Rand, "", "", "  # a remark", " //说明")))
	for line := range strings.SplitSeq(reply, "\n") {
		a.text.WriteString(margin + a.escape(line) + "\n")
	}
}

func TestRightTextIsLeftAlone(t *testing.T) {
	for seed := range uint64(150) {
		a := newArticle(t, seed, 0)
		if r := run(t, a.name, a.text.String(), check.Options{Fix: true}); r.err != nil || r.text != a.text.String() {
			t.Fatalf("seed %d gives %v:\n%s\n%s", seed, r.err, r.report, &a.text)
		}
	}
}

func TestFixKeepsAllButRepliesAndEnds(t *testing.T) {
	changed := 0
	for seed := range uint64(150) {
		a := newArticle(t, seed, 0.2)
		first := run(t, a.name, a.text.String(), check.Options{Fix: true})
		if first.text != a.text.String() {
			changed++
		}
		if got := withoutReplies(first.text, a.others); !slices.Equal(got, a.others) {
			t.Fatalf("seed %d changes more than replies:\n%s\nbecomes\n%s", seed, &a.text, first.text)
		}
		if second := run(t, a.name, first.text, check.Options{Fix: true}); second.text != first.text {
			t.Fatalf("seed %d: a second run changes more:\n%s\n%s\n%s", seed, first.report, second.report, &a.text)
		}
	}
	if changed < 50 {
		t.Errorf("only %d texts were fixed", changed)
	}
}

// withoutReplies drops the lines that are printed as replies, unless they are the author's own.
func withoutReplies(text string, own []string) []string {
	return slices.DeleteFunc(strings.Split(strings.TrimSuffix(text, "\n"), "\n"), func(line string) bool {
		return !slices.Contains(own, line) && replyLine.MatchString(html.UnescapeString(line))
	})
}

var replyLine = regexp.MustCompile(`^ *(\d+\) )?(".*"|\(integer\) \d+|\(nil\)|\(empty array\)|\(error\) .*|OK|list|none)$`)

// A long text is read in parts, which must not show.
func TestLongLog(t *testing.T) {
	var right, mistaken strings.Builder
	for i := 1; i <= 3000; i++ {
		round := "redis> MULTI\nOK\nredis> RPUSH k v%d\nQUEUED\nredis> LRANGE k -1 -1\nQUEUED\nredis> EXEC\n1) (integer) %d\n2) 1) \"v%[1]d\"\n"
		fmt.Fprintf(&right, round, i, i)
		fmt.Fprintf(&mistaken, round, i, i+1-min(i%7, 1))
	}
	if r := run(t, "log", right.String(), check.Options{Complete: true}); r.report != "log: 12,000 commands, 12,000 replies, 0 wrong\n" {
		t.Error(r.report)
	}
	if r := run(t, "log", mistaken.String(), check.Options{Fix: true}); r.text != right.String() || !strings.HasSuffix(r.report, " 428 wrong, 428 fixed\n") {
		t.Error(r.report[len(r.report)-500:])
	}
}

func FuzzFix(f *testing.F) {
	for _, name := range []string{"kinds.txtar", "tutorials.txtar"} {
		for _, file := range archive(f, name) {
			f.Add(file.Name, string(file.Data[:min(len(file.Data), 600)]))
		}
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		if !fs.ValidPath(name) || name == "." || name == "-" || slow.MatchString(text) {
			t.Skip()
		}
		first := run(t, name, text, check.Options{Fix: true})
		if strings.ContainsAny(first.report, "\x1b\r\x07") {
			t.Errorf("a control character is in the report %q", first.report)
		}
		if second := run(t, name, first.text, check.Options{Fix: true}); second.text != first.text {
			t.Errorf("a second run changes more:\n%s\n%s", first.report, second.report)
		}
	})
}

// slow knows the texts that ask for much work.
var slow = regexp.MustCompile(`(?i)> *\d{4}|eval|setrange|debug`)

func BenchmarkManyBlocks(b *testing.B) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "Next:\n```\nredis> RPUSH k%d a b\n(integer) 2\nredis> LPOP k%[1]d\n\"a\"\n```\n", i%10)
	}
	for b.Loop() {
		if r := run(b, "a.md", text.String(), check.Options{}); r.err != nil {
			b.Fatal(r.report)
		}
	}
}
