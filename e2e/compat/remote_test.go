//go:build compat

package compat

import (
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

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
		`"Some real reply following the attribute"|"Some real reply following the push reply"|`+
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
	admin.do("CLIENT KILL TYPE normal")
	term.await("lost the connection", "[4]> ")
	term.enter("CLIENT INFO", "reconnected", " db=4 ", " resp=3 ", "> ")
	awaitBlocked(admin, 0)

	term.enter("MULTI", "OK", "(TX)> ")
	admin.do("CLIENT KILL TYPE normal")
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

// The push and the hang-up reach a busy server together.
func TestRemoteCtrlCLosesNoJob(t *testing.T) {
	redis := startRedis(t)
	sleeper, producer := dial(t, redis), dial(t, redis)
	term := openTerminal(t, harness.Binary(), "-p", redis.Port)
	term.await("> ")
	term.enter("CLIENT SETNAME worker", "OK", "> ")
	for i := range 5 {
		job := "job" + strconv.Itoa(i)
		term.enter("BLPOP q 0", "\n")
		awaitBlocked(producer, 1)
		sleeper.send("DEBUG SLEEP 0.3")
		time.Sleep(50 * time.Millisecond)
		producer.send("RPUSH q " + job)
		term.press("\x03")
		term.await(`2) "`+job+`"`, "> ")
		sleeper.expect("+OK")
		producer.expect(":1")
	}
	term.enter("BLPOP q 0", "\n")
	awaitBlocked(producer, 1)
	term.press("\x03")
	term.await(redis.Addr() + "> ")
	term.enter("CLIENT GETNAME", `"worker"`) // the connection is still the same
}

func TestRemoteCtrlCWithoutTheRightToUnblock(t *testing.T) {
	redis := startRedis(t, "--user", "app", "on", ">secret", "+@all", "-@admin", "~*")
	other := dial(t, redis)
	term := openTerminal(t, harness.Binary(), "-p", redis.Port, "--user", "app", "-a", "secret")
	term.await("> ")
	term.enter("BLPOP q 0", "\n")
	awaitBlocked(other, 1)
	term.press("\x03")
	term.await("did not take CLIENT UNBLOCK", "> ")
	awaitBlocked(other, 0)
	term.enter("ACL WHOAMI", `"app"`)
}

func TestRemoteRefusedLoginLeavesAPrompt(t *testing.T) {
	redis := startRedis(t, "--requirepass", "first")
	admin := dial(t, redis)
	admin.ask("AUTH first", "+OK")
	term := openTerminal(t, harness.Binary(), "-p", redis.Port, "-a", "mistaken", "-n", "3")
	term.await("WRONGPASS", "> ")
	term.enter("PING", "NOAUTH", "> ")
	term.enter("AUTH first", "OK", "> ")
	term.enter("CLIENT INFO", " db=3 ", "> ")

	admin.ask("CONFIG SET requirepass second", "+OK")
	admin.do("CLIENT KILL TYPE normal")
	time.Sleep(200 * time.Millisecond) // a link that has been idle is probed before use
	term.enter("PING", "WRONGPASS", "NOAUTH", "> ")
	term.enter("AUTH second", "OK", "> ")
	term.enter("CLIENT INFO", " db=3 ", "> ")
}

func TestRemotePushes(t *testing.T) {
	redis := startRedis(t, "--user", "app", "on", ">secret", "+@all", "~*", "resetchannels")
	login := []string{"-3", "-u", "redis://app:secret@" + redis.Addr()}
	const lines = "CLIENT TRACKING on\nGET k\nSET k v\nECHO next\nGET k\nSET k w\nSUBSCRIBE news\nECHO last"
	for _, format := range []string{"--json", "--no-raw"} {
		result := run(t, lines+"\n", harness.Binary(), append(login, format)...)
		if contains(t, result.stdout, "NOPERM"); strings.Contains(result.stdout, "invalidate") || strings.Count(result.stdout, "\n") != 8 {
			t.Errorf("%s prints:\n%s", format, result.stdout)
		}
	}
	script := filepath.Join(t.TempDir(), "tracking.redis")
	check(t, os.WriteFile(script, []byte(lines), 0o600))
	term := openTerminal(t, harness.Binary(), append([]string{"run", script}, login...)...)
	term.await("SET k v", "OK", "invalidate", `"next"`, "SET k w", "OK", "invalidate", "NOPERM", `"last"`)
}

func TestRemoteAddresses(t *testing.T) {
	const password = "a^b{c|d 密码"
	socket := filepath.Join(t.TempDir(), "r.sock")
	redis := startRedis(t, "--requirepass", password, "--unixsocket", socket)
	for _, args := range [][]string{
		{"-u", "redis://default:" + password + "@" + redis.Addr() + "/2"},
		{"-s", socket, "-a", password, "-n", "2", "-t", "1.5"},
	} {
		contains(t, succeed(t, "CLIENT INFO\n", "redis-cli", args...), " db=2 ")
		contains(t, shell(t, "CLIENT INFO", args...), " db=2 ")
	}
	contains(t, shell(t, "CLIENT INFO", "-u", "unix://:"+password+"@"+socket+"?db=2"), " flags=U db=2 ")
	refused(t, "empty", "-p", redis.Port, "-a", password, "-u", "")

	silent, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer silent.Close()
	refused(t, "no answer in time", "-u", "redis://:pw@"+silent.Addr().String(), "-t", "0.1")
}

func TestRemotePicturesAreThoseOfTheSameVersion(t *testing.T) {
	const fill = "CONFIG SET list-max-ziplist-size 3\nRPUSH k a b 7 d e f g\nHSET h f v\nSADD s 1 2\n"
	for version, server := range map[string]harness.Server{"8": startRedis(t), "6.2": harness.Redis62(t)} {
		shell(t, fill, "-p", server.Port)
		for _, line := range []string{":show k", ":show k 2 3", ":show k --plain", ":show h", ":show s", ":compare k"} {
			remote := shell(t, line, "-p", server.Port)
			local := strings.SplitAfterN(shell(t, fill+line, "--encodings", version), "(integer) 2\n", 2)[1]
			for drawn := range strings.Lines(local) {
				if strings.ContainsAny(drawn, "│┃[") {
					contains(t, remote, drawn)
				}
			}
			equal(t, version+" "+line, strings.SplitN(remote, "\n", 2)[0], strings.SplitN(local, "\n", 2)[0])
		}
	}
}

func TestRemotePicturesThatAreRefused(t *testing.T) {
	redis := startRedis(t, "--user", "app", "on", ">secret", "+@all", "-dump", "~*")
	admin := dial(t, redis)
	admin.do(`EVAL "for i = 1, 40 do redis.call('RPUSH', 'big', string.rep('x', 2^20)) end" 0`)
	admin.ask("RPUSH k a", ":1")
	admin.do("XADD stream * f v")
	admin.ask("CONFIG RESETSTAT", "+OK")
	for _, test := range []struct{ line, user, message string }{
		{":show big", "", "--force"}, {":compare big", "", "--force"}, {":show k", "app:secret@", "needs DUMP, which the server refused: NOPERM"},
	} {
		result := run(t, test.line+"\n", harness.Binary(), "-u", "redis://"+test.user+redis.Addr())
		contains(t, result.stderr, test.message)
		equal(t, "status", result.status, 1)
	}
	contains(t, admin.do("INFO commandstats"), "cmdstat_dump:calls=0")
	contains(t, shell(t, ":show big --force", "-p", redis.Port), "40 ")
	contains(t, run(t, ":show stream\n", harness.Binary(), "-p", redis.Port).stderr, "stream")
	contains(t, run(t, ":show none\n", harness.Binary(), "-p", redis.Port).stderr, "no such key")
}

func TestCheckOnARealServer(t *testing.T) {
	const text = `redis> PFADD visits ann
(integer) 1
redis> PFCOUNT visits
(integer) 2
redis> BLPOP inbox 0
1) "inbox"
2) "memo"
redis> CLIENT TRACKING on
OK
redis> GET n
(nil)
redis> INCR n
(integer) 1
redis> INCR n
(integer) 3
`
	result := run(t, text, harness.Binary(), "check", "-3", "-p", startRedis(t).Port, "-")
	contains(t, result.stdout, "stdin:14: INCR n\n  printed: (integer) 3\n  real:    (integer) 2\n")
	contains(t, result.stdout, "7 replies, 1 not checked, 2 wrong")
}
