package help

import (
	"strings"
	"testing"

	"prevlen/engine/resp"
)

func TestFromDocs(t *testing.T) {
	list := func(items ...[]byte) []byte {
		var w resp.Writer
		w.Array(len(items))
		for _, item := range items {
			w.Buf = append(w.Buf, item...)
		}
		return w.Buf
	}
	s := func(text string) []byte {
		var w resp.Writer
		w.BulkString(text)
		return w.Buf
	}
	argument := func(kind, name string, more ...[]byte) []byte {
		return list(append([][]byte{s("type"), s(kind), s("name"), s(name)}, more...)...)
	}
	token := func(name string) []byte { return argument("pure-token", name, s("token"), s(name)) }
	docs := list(
		s("zadd"), list(s("summary"), s("Adds\x1b."), s("group"), s("sorted-set"), s("arguments"), list(
			argument("key", "destination"),
			argument("oneof", "condition", s("flags"), list(s("optional")), s("arguments"), list(token("nx"), token("xx"))),
			argument("block", "data", s("flags"), list(s("multiple")), s("arguments"), list(argument("double", "score"), argument("string", "member"))),
		)),
		s("config"), list(s("subcommands"), list(s("config|rewrite"), list())),
		s("bad\x1bname"), list(),
	)
	g := Guide{Server: AskServer(func(args ...string) []byte {
		if args[0] == "COMMAND" {
			return docs
		}
		return list()
	})}
	for line, want := range map[string]string{
		"zadd ":      "destination [NX | XX] score member [score member ...]",
		"zadd k xx ": "score member [score member ...]",
		"config ":    "REWRITE",
	} {
		if got := g.Hint(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	if got := AskServer(func(...string) []byte { return []byte("-NOAUTH Authentication required.\r\n") }); got != nil {
		t.Errorf("an error gave %v", got)
	}
}

func TestAServerWithoutCommandDocs(t *testing.T) {
	replies := map[string]string{
		"CONFIG GET *": "*2\r\n+list-max-ziplist-size\r\n+-2\r\n",
		"INFO server":  "+redis_version:6.2.14\r\n",
		"COMMAND DOCS": "-ERR Unknown subcommand\r\n",
		"COMMAND": "*4\r\n" +
			"*5\r\n+xlen\r\n:2\r\n*0\r\n:1\r\n:1\r\n" + "*5\r\n+expire\r\n:3\r\n*0\r\n:1\r\n:1\r\n" +
			"*5\r\n+lindex\r\n:3\r\n*0\r\n:1\r\n:1\r\n" + "*5\r\n+slowlog\r\n:-2\r\n*0\r\n:0\r\n:0\r\n",
		"SLOWLOG HELP": "*4\r\n+SLOWLOG has these:\r\n+GET [<count>]\r\n+    Gives entries.\r\n+LEN -- Counts them.\r\n",
	}
	g := Guide{Server: AskServer(func(args ...string) []byte { return []byte(replies[strings.Join(args, " ")]) })}
	for line, want := range map[string]string{"xlen ": "key", "expire k ": "seconds", "slowlog ": "GET|LEN", "slowlog get ": "[count]", "lmpop ": ""} {
		if got := g.Hint(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	page, err := g.Page([]string{"lindex"}, Style{Width: 80, Reply: func(Exchange) string { return "" }})
	if err != nil || strings.Count(page, "Cost on") != 1 || !strings.Contains(page, "Cost on quicklist:") {
		t.Errorf("the page should give the cost on a quicklist alone: %q, %v", page, err)
	}
}
