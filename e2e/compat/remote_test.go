//go:build compat

package compat

import (
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

// shell pipes lines through prevlen, which must not fail.
func shell(t *testing.T, lines string, args ...string) string {
	t.Helper()
	return succeed(t, lines+"\n", harness.Binary(), args...)
}

// refused expects prevlen to fail with a message that holds cause.
func refused(t *testing.T, cause string, args ...string) (message string) {
	t.Helper()
	result := run(t, "PING\n", harness.Binary(), args...)
	if contains(t, result.stdout+result.stderr, cause); result.status == 0 {
		t.Errorf("%q succeeds", args)
	}
	return result.stderr
}

// everyShape gives replies of every type that redis-cli can print, nested in many ways.
var everyShape = []string{
	"DEBUG PROTOCOL string", "DEBUG PROTOCOL integer", "DEBUG PROTOCOL double", "DEBUG PROTOCOL null", "DEBUG PROTOCOL array",
	"DEBUG PROTOCOL set", "DEBUG PROTOCOL map", "DEBUG PROTOCOL verbatim", "DEBUG PROTOCOL true", "DEBUG PROTOCOL false",
	`HSET h f v "a b" "\"\\\n"`, "HGETALL h", "HGETALL none", "SMEMBERS none", "SADD s 1 2 3 4 5 6 7 8 9 10 11", "SMEMBERS s",
	"ZADD z 1.5 a inf b", "ZRANGE z 0 -1 WITHSCORES", "XADD x 1-1 f v", "XADD x 2-1 g w", "XREAD STREAMS x 0", "LPOP none 1",
	"COMMAND INFO sort", "COMMAND DOCS set", "ACL GETUSER default", "LPUSH h a",
	`EVAL "return {{}, {{}}, {1, {2, {3, 4}}}, {map={k={{7}}}}, {map={k={map={a={1,2}}}}}, {map={k={set={}}}}, {err='E no'}, {ok='yes'}}" 0`,
}

func TestRemoteRepliesPrintAsInRedisCLI(t *testing.T) {
	redis := startRedis(t)
	for _, mode := range []string{"--no-raw", "--raw", "--csv"} {
		var trials []trial
		for _, line := range everyShape {
			trials = append(trials, trial{lines: []string{line}})
		}
		if mode != "--csv" { // where redis-cli prints these as lines that are no CSV
			trials = append(trials, trial{lines: []string{"INFO cluster", "LATENCY DOCTOR"}})
		}
		for _, protocol := range []string{"-2", "-3"} {
			t.Run(mode+protocol, func(t *testing.T) {
				dialEmpty(t, redis)
				want := printedByRedisCLI(t, trials, "-p", redis.Port, mode, protocol)
				dialEmpty(t, redis)
				args := strings.NewReplacer("--no-raw", "", "-2", "").Replace(mode + " " + protocol)
				compare(t, trials, printed(t, trials, harness.Binary(), append(strings.Fields(args), "--strict", "-p", redis.Port)...), want, nil)
			})
		}
	}
}

// redis-cli gives up on these.
func TestRemoteBigNumbersAttributesAndPushes(t *testing.T) {
	output := shell(t, "DEBUG PROTOCOL bignum\nDEBUG PROTOCOL attrib\nDEBUG PROTOCOL push\nUNSUBSCRIBE a b\nPING", "-3", "-p", startRedis(t).Port)
	equal(t, "output", strings.ReplaceAll(output, "\n", "|"), "(big number) 1234567999999999999999999999999999999|"+
		`"Some real reply following the attribute"|"Some real reply following the push reply"|1) "server-cpu-usage"|2) (integer) 42|`+
		`1) "unsubscribe"|2) "a"|3) (integer) 0|1) "unsubscribe"|2) "b"|3) (integer) 0|PONG|`)
}

func TestRemotePipeliningKeepsTheMeaning(t *testing.T) {
	t.Parallel()
	trials := newGenerator(3000, listRules, stringRules, keyRules).trials(10_000)
	want := printedByRedisCLI(t, trials, "--no-raw", "-p", startRedis(t).Port)
	compare(t, trials, printed(t, trials, harness.Binary(), "--strict", "-p", startRedis(t).Port), want, printedTexts)
}

func TestRemoteBailSendsNothingAfterAFailure(t *testing.T) {
	redis := startRedis(t)
	result := run(t, "SET k v\nLPUSH k a\nDEL k\n", harness.Binary(), "--bail", "-p", redis.Port)
	equal(t, "status", result.status, 1)
	dial(t, redis).ask("EXISTS k", ":1")
}

func TestRemoteLogin(t *testing.T) {
	redis := startRedis(t, "--requirepass", "p@ss/word", "--user", "reader", "on", ">secret", "+@all", "~*")
	const whoAmI = "ACL WHOAMI"
	equal(t, "-a", shell(t, whoAmI, "-h", "127.0.0.1", "-p", redis.Port, "-a", "p@ss/word"), "\"default\"\n")
	equal(t, "--user", shell(t, whoAmI, "-p", redis.Port, "--user", "reader", "-a", "secret"), "\"reader\"\n")
	equal(t, "a URL", shell(t, whoAmI, "-u", "redis://:p%40ss%2Fword@"+redis.Addr()), "\"default\"\n")
	contains(t, shell(t, "CLIENT INFO", "-3", "-u", "redis://reader:secret@"+redis.Addr()+"/5"), " db=5 ")
	equal(t, "a typed AUTH", shell(t, "AUTH reader secret\n"+whoAmI, "-p", redis.Port), "OK\n\"reader\"\n")

	refused(t, "NOAUTH", "-p", redis.Port)
	refused(t, "DB index is out of range", "-p", redis.Port, "-a", "p@ss/word", "-n", "16")
	refused(t, "could not connect", "-p", harness.FreePort(t))
	if message := refused(t, "WRONGPASS", "-u", "redis://reader:mistaken@"+redis.Addr()); strings.Contains(message, "mistaken") {
		t.Errorf("%q shows the password", message)
	}
	t.Setenv("REDISCLI_AUTH", "p@ss/word")
	contains(t, shell(t, "CLIENT INFO", "-p", redis.Port, "-n", "2"), " db=2 ")
}

func TestRemotePromptSurvivesALostConnection(t *testing.T) {
	redis := startRedis(t, "--requirepass", "sesame")
	admin := dial(t, redis)
	admin.ask("AUTH sesame", "+OK")
	term := openTerminal(t, harness.Binary(), "-p", redis.Port)
	term.await(redis.Addr() + "> ")
	term.enter("HELLO 3 AUTH default sesame", "modules", "> ")
	term.enter("SELECT 4", "OK", "[4]> ")

	term.enter("BLPOP q 0")
	awaitBlocked(admin, 1)
	admin.ask("CLIENT KILL TYPE normal", ":1")
	term.await("lost the connection", "[4]> ")
	term.enter("CLIENT INFO", "reconnected", " db=4 ", " resp=3 ", "> ")
	awaitBlocked(admin, 0)

	term.enter("MULTI", "OK", "(TX)> ")
	admin.ask("CLIENT KILL TYPE normal", ":1")
	term.enter("RPUSH k a", "lost", "(TX)> ")
	term.enter("RPUSH k b", "not sent", "(TX)> ")
	term.enter("EXEC", "EXECABORT", "[4]> ")
	term.enter("LLEN k", "(integer) 0")
}

func TestRemoteCtrlCEndsWaitsAndStreams(t *testing.T) {
	redis := startRedis(t)
	other := dial(t, redis)
	term := openTerminal(t, harness.Binary(), "-p", redis.Port)
	term.await("> ")
	interrupt := func() {
		term.press("\x03")
		term.await(redis.Addr() + "> ")
	}
	term.enter("BLPOP q 0", "\n")
	awaitBlocked(other, 1)
	interrupt()
	other.ask("RPUSH q job", ":1")
	term.enter("LLEN q", "(integer) 1", "> ")

	term.enter("SUBSCRIBE news sport", `"sport"`, "(integer) 2")
	other.ask("PUBLISH news hello", ":1")
	term.await(`3) "hello"`)
	interrupt()
	term.enter("MONITOR", "OK")
	other.ask("LPOP q", "$3 job")
	term.await(`"LPOP" "q"`)
	interrupt()
	term.enter("PING", "PONG")
}
