//go:build compat

package compat

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

// TestTheCommandLineIsRedisCLIs gives both programs the same data, flags and input.
func TestTheCommandLineIsRedisCLIs(t *testing.T) {
	dir, err := os.MkdirTemp("", "cli") //nolint:usetesting // t.TempDir is too long for a socket
	check(t, err)
	defer os.RemoveAll(dir)
	socket, lua := filepath.Join(dir, "s"), filepath.Join(dir, "script.lua")
	check(t, os.WriteFile(lua, []byte("return {#KEYS, KEYS[1], ARGV[1], ARGV[2]}"), 0o600))
	redis := startRedis(t, "--unixsocket", socket)
	w := dial(t, redis)
	w.ask(`ACL SETUSER ann on >a^{|队 ">b c" ~* +@all`, "+OK")
	words := strings.NewReplacer("SOCKET", socket, "LUA", lua, "ADDR", redis.Addr(), "CLOSED", harness.FreePort(t), "_", " ")

	for _, test := range []struct{ args, input string }{
		{"LRANGE k 0 -1", ""}, {"GET none", ""}, {"LRANGE none 0 -1", ""}, {"ECHO --raw", ""}, {"QUIT", ""}, {"3 PING", ""},
		{"MULTI", ""}, {"BLPOP none 0.01", ""}, {"BLPOP k 0", ""}, {"-n 2 DBSIZE", ""}, {"-3 HGETALL h", ""},
		{"GET k", ""}, {"NOPE", ""}, {"-e GET k", ""}, {"-e LLEN k", ""}, {"-e -r 3 LSET k 9 x", ""},
		{"--raw LRANGE k 0 -1", ""}, {"--no-raw LRANGE k 0 -1", ""}, {"--no-raw GET k", ""}, {"--csv HGETALL h", ""},
		{"--json HGETALL h", ""}, {"--json -2 HGETALL h", ""}, {"--json ZRANGE z 0 -1 WITHSCORES", ""},
		{"-x ECHO", "a\x00b\n"}, {"-x RPUSH k", ""}, {"-r 4 LPOP k", ""}, {"-r 0 PING", ""}, {"-r 2 -i 0.01 INCR n", ""},
		{"--scan", ""}, {"--scan --pattern k", ""}, {"--scan --pattern h --no-raw", ""}, {"--scan --count 1 -i 0.001", ""}, {"--scan --count 0", ""},
		{"--pipe", ""}, {"--pipe", "*1\r\n$4\r\nPING\r\nRPUSH k a\nLLEN k"}, {"--pipe", "GET k\nPING\n"}, {"-n 3 --pipe", "GET k\n"},
		{"--eval LUA", ""}, {"--eval LUA a b , c -1", ""}, {"--eval LUA.none", ""},
		{"-u redis://ADDR/1 -n 0 DBSIZE", ""}, {"-n 0 -u redis://ADDR/1 DBSIZE", ""}, {"-u redis://ADDR -p CLOSED PING", ""},
		{"-t 0.5 PING", ""}, {"-p CLOSED PING", ""}, {"-s SOCKET PING", ""}, {"-s SOCKET.none PING", ""},
		{"-a wrong PING", ""}, {"--user ann -a b_c ACL WHOAMI", ""}, {"--user ann --askpass ACL WHOAMI", "b c\n"},
		{"--no-auth-warning -u redis://ann:a^{|队@ADDR/1 ACL WHOAMI", ""}, {"--no-auth-warning -u redis://ann:b_c@ADDR ACL WHOAMI", ""},
	} {
		t.Run(test.args, func(t *testing.T) {
			args := []string{"-p", redis.Port}
			for word := range strings.FieldsSeq(test.args) {
				args = append(args, words.Replace(word))
			}
			try := func(program string) outcome {
				for _, command := range []string{"FLUSHALL", `RPUSH k a 队 "b\n"`, "HSET h f v", "ZADD z 1.5 m"} {
					w.do(command)
				}
				return run(t, test.input, program, args...)
			}
			got, want := try(harness.Binary()), try("redis-cli")
			equal(t, "output", got.stdout, want.stdout)
			equal(t, "status", got.status, want.status)
			equal(t, "lines of diagnostics in "+got.stderr, strings.Count(got.stderr, "\n"), strings.Count(want.stderr, "\n"))
		})
	}
	equal(t, "unix://", succeed(t, "", harness.Binary(), "-u", "unix://"+socket, "PING"), "PONG\n")
	equal(t, "VALKEYCLI_AUTH", succeed(t, "", "env", "VALKEYCLI_AUTH=b c", harness.Binary(), "-p", redis.Port, "--user", "ann", "ACL", "WHOAMI"), "ann\n")
}

func TestEveryFlagOfRedisCLIIsKnown(t *testing.T) {
	usage, _ := exec.Command("redis-cli", "--help").CombinedOutput()
	ours := strings.Fields(strings.ReplaceAll(succeed(t, "", harness.Binary(), "--help"), ",", " "))
	count := 0
	for line := range strings.Lines(string(usage)) {
		if !strings.HasPrefix(line, "  -") {
			continue
		}
		count++
		if flag := strings.Fields(line)[0]; !slices.Contains(ours, flag) {
			contains(t, run(t, "", harness.Binary(), flag).stderr, flag+" is a flag of redis-cli")
		}
	}
	if count < 50 {
		t.Errorf("redis-cli lists only %d flags", count)
	}
}

func TestACommandNeverLandsInTheWrongPlace(t *testing.T) {
	redis := startRedis(t)
	for flags, status := range map[[2]string]int{{"-u", ""}: 2, {"-h", ""}: 2, {"-s", ""}: 2, {"-n", "99"}: 1, {"--cluster", "info"}: 2} {
		result := run(t, "", harness.Binary(), "-p", redis.Port, flags[0], flags[1], "SET:", "k", "v")
		equal(t, flags[0], result.status, status)
		equal(t, "output", result.stdout, "")
	}
}

func TestPushesStayOutOfPipedOutput(t *testing.T) {
	output := succeed(t, "CLIENT TRACKING ON\nGET k\nSET k v\nPING\n", harness.Binary(), "-p", startRedis(t).Port, "--json")
	equal(t, "output", output, "\"OK\"\nnull\n\"OK\"\n\"PONG\"\n")
}

func TestAServersKeysCanBeTakenHome(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		w, path := dial(t, server), filepath.Join(t.TempDir(), "home.redis")
		for _, command := range []string{"RPUSH q:jobs a b", "HSET q:user f v", "SADD q:tags 1", "ZADD q:ranks 1.5 m", "SET q:lock me EX 1000", "SET other 1"} {
			w.do(command)
		}
		hasStreams := !strings.HasPrefix(w.do("XADD q:events * f v"), "-")
		hasFieldTTLs := !strings.HasPrefix(w.do("HEXPIRE q:user 1000 FIELDS 1 f"), "-")
		term := openTerminal(t, harness.Binary(), "-p", server.Port)
		term.await("> ")
		term.enter(":save "+path+" q:*", "(saved 5 keys")
		if hasStreams {
			term.await(`"q:events" (stream)`)
		}
		if hasFieldTTLs {
			term.await(`"q:user")`)
		}
		const questions = "DBSIZE\nLRANGE q:jobs 0 -1\nHGETALL q:user\nSMEMBERS q:tags\nZSCORE q:ranks m\nPERSIST q:lock\n"
		equal(t, "at home", succeed(t, questions, harness.Binary(), "--load", path, "--csv"), "5\n\"a\",\"b\"\n\"f\",\"v\"\n\"1\"\n\"1.5\"\n1\n")
	})
}
