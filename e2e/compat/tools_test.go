//go:build compat

package compat

import (
	"fmt"
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

func TestRedisCLI(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		cli := func(input string, args ...string) string {
			return succeed(t, input, "redis-cli", append([]string{"-p", server.Port, "-a", "sesame", "--no-auth-warning"}, args...)...)
		}
		equal(t, "push", cli("", "RPUSH", "k", "a b", "c"), "2\n")
		equal(t, "RESP3", cli("", "-3", "--no-raw", "CONFIG", "GET", "databases"), "1# \"databases\" => \"16\"\n")
		equal(t, "-x", cli("\x00\r\n", "-n", "2", "-x", "SET", "k"), "OK\n")
		equal(t, "-n", cli("", "-n", "2", "--no-raw", "GET", "k"), `"\x00\r\n"`+"\n")

		var requests strings.Builder
		for i := range 5000 {
			requests.WriteString(encode(t, fmt.Sprint("RPUSH list:", i%500, " ", i)) + "RPUSH k inline\r\n")
		}
		contains(t, cli(requests.String(), "--pipe"), "errors: 0, replies: 10000")
		equal(t, "--scan", len(strings.Fields(cli("", "--scan", "--pattern", "list:*"))), 500)
		contains(t, cli("", "--bigkeys"), `"k" has 5002 items`)
	}, "--requirepass", "sesame")
}

// At a terminal, redis-cli first builds its hints from COMMAND DOCS.
func TestRedisCLIAtATerminal(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		term := openTerminal(t, "redis-cli", "-p", server.Port)
		term.await(server.Addr() + "> ")
		term.press("LINSERT k ")
		term.await("BEFORE|AFTER pivot element")
		term.enter("BEFORE a b", "(integer) 0", "> ")
		term.enter("SELECT 1", "OK", "[1]> ")
		term.enter("MULTI", "OK", "(TX)> ")
		term.enter("RPUSH k a", "QUEUED", "> ")
		term.enter("EXEC", "1) (integer) 1")
	})
}

func TestRedisBenchmark(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		benchmark := func(tests string, args ...string) {
			result := run(t, "", "redis-benchmark", append([]string{"-p", server.Port, "-n", "2000", "-c", "10", "--csv", "-t", tests}, args...)...)
			equal(t, "warnings", result.stderr, "")
			equal(t, "status", result.status, 0)
			contains(t, result.stdout, `"`+strings.ToUpper(tests[:4]))
		}
		w := dial(t, server)
		benchmark("ping,set,get,incr,mset,lpush,rpush")
		w.ask("LLEN mylist", ":4000")
		benchmark("lpop,rpop", "-P", "20", "-3")
		w.ask("EXISTS mylist", ":0")
		benchmark("lrange_100", "-P", "4")
	})
}
