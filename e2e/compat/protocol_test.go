//go:build compat

package compat

import (
	"slices"
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

// untilClosed sends bytes, and returns every reply up to the server's hang-up.
func untilClosed(t *testing.T, server harness.Server, input string) string {
	w := dial(t, server)
	w.write(input)
	var replies []string
	for !slices.Contains(replies, closed) {
		replies = append(replies, w.read())
	}
	return strings.Join(replies, "")
}

func sameUntilClosed(t *testing.T, prevlen, redis harness.Server, inputs []string) {
	for _, input := range inputs {
		if got, want := untilClosed(t, prevlen, input), untilClosed(t, redis, input); got != want {
			t.Errorf("%.80q\nprevlen %.200q\n  redis %.200q", input, got, want)
		}
	}
}

func TestInlineAndUnusualRequests(t *testing.T) {
	inputs := []string{
		"RPUSH k 'a b'\nLPOP k 9\n",
		"RPUSH k 'a b'\r\nLPOP k 9\r\n",
		"  echo \t \"a\\x41\\n\"  \r\n",
		"\r\n\n   \r\n",
		"ECHO a\"b c\"\n",
		"ECHO \"\"\n",
		"ECHO a\rb\n",
		"$4\r\nPING\r\n",
		"*0\r\n*-1\r\n*-5\r\n",
		"*2\r\n$4\r\nECHO\r\n$0\r\n\r\n",
		"*2\r\n$4\r\nECHO\r\n$4\r\n\r\n\r\n\r\n",
		"*1\r\n$4\r\nPINGxx",
		"*1\r\n$0\r\n\r\n",
		"PING\r\n*1\r\n$4\r\nPING\r\nPING\n",
	}
	for i := range inputs {
		inputs[i] += "QUIT\r\nPING\r\n"
	}
	sameUntilClosed(t, harness.Prevlen(t), startRedis(t), inputs)
}

func TestProtocolErrors(t *testing.T) {
	const overlong = 64<<10 + 16
	sameUntilClosed(t, harness.Prevlen(t), startRedis(t), []string{
		"*x\r\n", "*\r\n", "*01\r\n", "*+1\r\n", "*1 \r\n", "*2147483648\r\n", "*99999999999999999999\r\n",
		"*1\r\nPING\r\n", "*1\r\n:1\r\n", "*1\r\n*1\r\n", "*1\r\n\r\n", "*1\r\n\xff\r\n",
		"*1\r\n$x\r\n", "*1\r\n$\r\n", "*1\r\n$-1\r\n", "*1\r\n$04\r\n", "*1\r\n$536870913\r\n",
		"PING\r\n*2\r\n$4\r\nECHO\r\n$-\r\nPING\r\n",
		"ECHO \"open\r\n", "ECHO 'a'b\r\n",
		"MULTI\r\nPING\r\n*x\r\n",
		strings.Repeat("a", overlong),
		"*" + strings.Repeat("1", overlong),
		"POST / HTTP/1.1\r\nHost: localhost\r\n\r\nSET k v\r\n",
		"Host: localhost\r\nSET k v\r\n",
		"EXISTS k\r\nQUIT\r\n",
	})
}

func TestLimitsBeforeAuth(t *testing.T) {
	sameUntilClosed(t, harness.Prevlen(t, "--requirepass", "sesame"), startRedis(t, "--requirepass", "sesame"), []string{
		"*11\r\n",
		"*2\r\n$4\r\nAUTH\r\n$16385\r\n",
		encode(t, "AUTH sesame", "EXISTS 1 2 3 4 5 6 7 8 9 10 11", "QUIT"),
	})
}

func TestRequestsOneByteAtATime(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		w, bystander := dial(t, server), dial(t, server)
		for _, b := range []byte(encode(t, `RPUSH k "a\r\nb" 0123456789`) + "LPOP k 2\r\n") {
			w.write(string([]byte{b}))
			bystander.ask("PING", "+PONG") // time for the server to read that byte alone
		}
		w.expect(":2", "*2 $4 a b $10 0123456789")
	})
}
