//go:build terminal

package terminal

import (
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"prevlen/e2e/harness"
)

func connect(term terminal, port string) *redis.Client {
	client := redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + port})
	term.Cleanup(func() { client.Close() })
	return client
}

// listening opens a prompt, and a real client of the same data.
func listening(t *testing.T) (terminal, *redis.Client) {
	term, port := shell(t, 80, 40), harness.FreePort(t)
	term.start("prevlen --listen " + port)
	return term, connect(term, port)
}

func waitUntilBlocked(term terminal, client *redis.Client) {
	term.Helper()
	term.until("a blocked client", func() bool {
		return strings.Contains(client.Info(term.Context(), "clients").Val(), "blocked_clients:1")
	})
}

func TestABlockedClientIsParked(t *testing.T) {
	term := prompt(t)
	term.enter(":client worker\rBLPOP jobs 0")
	term.ends("worker@redis> BLPOP jobs 0", "(worker waits)", "worker@redis>")
	term.enter(":client main\rRPUSH jobs a")
	term.ends("(integer) 1", `[worker] 1) "jobs"`, `         2) "a"`, "redis>")
}

func TestALateReplyAppearsAboveTheLineBeingTyped(t *testing.T) {
	term, client := listening(t)
	term.enter(":client worker\rBLPOP jobs 0\r:client main")
	term.ends("redis>")
	term.press("C-r", "w", "o")
	term.ends("redis> :client worker", "search history: wo_")
	client.RPush(t.Context(), "jobs", "a")
	term.ends("worker@redis> :client main", `[worker] 1) "jobs"`, `         2) "a"`, "redis> :client worker", "search history: wo_")
}

func TestTraceFollowsARealClient(t *testing.T) {
	term, client := listening(t)
	term.enter(":trace on")
	term.write("LLEN jo")
	term.ends("redis> LLEN jo")
	client.RPush(t.Context(), "jobs", "resize")
	term.shows(`(?si)127\.0\.0\.1:\d+> rpush jobs resize\n.*resize.*\nredis> LLEN jo$`)
	term.enter("bs")
	term.shows(`redis> LLEN jobs\n\(integer\) 1\n`)
}

func TestThePromptOnAServer(t *testing.T) {
	term, server := shell(t, 80, 24), harness.Prevlen(t)
	name := server.Addr() + ">"
	connect(term, server.Port).RPush(t.Context(), "jobs[1]", "a")
	term.enter("prevlen -u redis://" + server.Addr())
	term.ends(name)
	term.completes("lpop jobs[", name+" lpop jobs[1] [count]")
}

func TestAFailedLoginLeavesAPrompt(t *testing.T) {
	term, server := shell(t, 80, 24), harness.Prevlen(t, "--requirepass", "right")
	name := server.Addr() + ">"
	term.enter("prevlen -a wrong -p " + server.Port)
	term.shows(`(?s)WRONGPASS.*type AUTH.*\n` + name + `$`)
	term.enter("AUTH right\rRPUSH jobs a")
	term.ends("OK", name+" RPUSH jobs a", "(integer) 1", name)
	term.completes("llen j", name+" llen jobs")
}
