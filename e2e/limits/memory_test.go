//go:build limits

package limits

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"prevlen/e2e/harness"
	"prevlen/engine/resp"
)

const (
	maxMemory   = 200 * megabyte
	mostAllowed = maxMemory*5/2 + 64*megabyte
)

// A memoryCase fills the engine until it refuses, and then runs the commands
// that need the most memory. Any of them may be refused.
type memoryCase struct {
	name, settings string
	command, item  string // an item has a serial number for each #
	lines          []string
}

var listLines = []string{
	"LRANGE k 0 -1", "SORT k", "SORT k ALPHA LIMIT 0 1", "SORT_RO k BY nosort GET # GET #", "DUMP k", "LPOS k 1 COUNT 0", "DEBUG OBJECT k",
	`EVAL "return #redis.call('LRANGE','k',0,-1)" 0`, "CONFIG SET encodings 8", "CONFIG SET encodings 3.0",
	"LTRIM k 200000 -1", "SORT k STORE d", "DEL d", "COPY k d", "LRANGE d 0 -1", "DEL d",
	"MULTI", "LRANGE k 0 -1", "LRANGE k 0 -1", "LRANGE k 0 -1", "COPY k d", "COPY k e", "COPY k f", "EXEC", "LPOP k 999999999",
}

var memoryCases = []memoryCase{
	{"linkedlist", "encodings 3.0", "RPUSH k", "1#", listLines},
	{"quicklist", "encodings 8", "RPUSH k", "1#", listLines},
	{"one ziplist", "list-max-ziplist-entries 999999999", "RPUSH k", "1#", append([]string{"DEBUG ZIPLIST k"}, listLines...)},
	{"long elements", "encodings 6.2", "RPUSH k", "1#." + strings.Repeat("0", 1000), listLines},
	{"hash", "encodings 8", "HSET k", "# #", []string{
		"HGETALL k", "HRANDFIELD k 999999999 WITHVALUES", "HRANDFIELD k 1000000", "HRANDFIELD k -999999999", "HSCAN k 0 COUNT 999999999",
		"DUMP k", "MEMORY USAGE k", "CONFIG SET encodings 3.0",
	}},
	{"set", "encodings 8", "SADD k", "#", []string{
		"SMEMBERS k", "SUNION k k", "SINTER k k", "SDIFF k none", "SORT k", "SRANDMEMBER k -999999999", "DUMP k", "SPOP k 1000000",
		"SUNIONSTORE d k k", "SMEMBERS d", "DEL d", "ZUNION 1 k WITHSCORES", "ZUNIONSTORE d 1 k", "DEL d", "SPOP k 999999999",
	}},
	{"sorted set", "encodings 8", "ZADD k", "# #", []string{
		"ZRANGE k 0 -1 WITHSCORES", "ZUNION 2 k k WITHSCORES", "ZINTER 2 k k", "ZDIFF 1 k", "ZRANDMEMBER k -999999999 WITHSCORES", "SORT k", "DUMP k",
		"ZPOPMIN k 100000", "ZRANGESTORE d k 0 -1", "DEL d", "ZUNIONSTORE d 2 k k", "DEL d", "CONFIG SET encodings 6.2", "ZPOPMAX k 999999999",
	}},
	{"keys", "encodings 3.0", "MSET", "key:# #", []string{"KEYS *", "SCAN 0 COUNT 999999999", "CONFIG SET encodings 8"}},
	{"one string", "encodings 3.0", "APPEND k", strings.Repeat("#", 5000), []string{
		"GET k", "MGET k k k k", "GETRANGE k 1 -1", "DUMP k", "MULTI", "GETEX k", "GETEX k", "GETEX k", "GETEX k", "EXEC",
		"GETDEL k", "SETRANGE k 536870000 x", "SETRANGE k 190000000 x", "COPY k d", "GET k", "APPEND k x",
	}},
}

// fill gives add lines of about 20 KB that add items, until it wants no more.
func (m memoryCase) fill(add func(line string) (more bool)) {
	for serial := 0; ; {
		line := []byte(m.command)
		for first := true; first || len(line) < 20_000 && m.command != "APPEND k"; first = false {
			serial++
			line = append(append(line, ' '), strings.ReplaceAll(m.item, "#", strconv.Itoa(serial))...)
		}
		if !add(string(line) + "\r\n") {
			return
		}
	}
}

func TestNoCommandTakesTheServerPastItsBudget(t *testing.T) {
	for _, m := range memoryCases {
		t.Run(m.name, func(t *testing.T) {
			server := harness.Prevlen(t, "--maxmemory", strconv.Itoa(maxMemory))
			c := dial(t, server).send("CONFIG SET " + m.settings + "\r\n").expect("+OK")
			m.fill(func(line string) bool { return !strings.HasPrefix(c.send(line).skipReply(), "-OOM") })
			for _, line := range m.lines {
				reply := c.send(line + "\r\n").skipReply()
				checkPeak(t, server.Process, line, reply)
			}
		})
	}
}

// Redis allows EXPIRE past maxmemory, but here a key with a deadline takes more room.
func TestLifetimesDoNotTakeTheServerPastItsBudget(t *testing.T) {
	server := harness.Prevlen(t, "--maxmemory", strconv.Itoa(maxMemory))
	c := dial(t, server)
	memoryCase{command: "MSET", item: "# 1"}.fill(func(line string) bool { return c.send(line).skipReply() == "+OK" })
	reply := ":1"
	for key := 1; reply == ":1"; {
		var lines strings.Builder
		for range 1000 {
			fmt.Fprintf(&lines, "EXPIRE %d 9999\r\n", key)
			key++
		}
		c.send(lines.String())
		for range 1000 {
			reply = c.skipReply()
		}
	}
	checkPeak(t, server.Process, "EXPIRE", reply)
}

func TestAHugeRequestDoesNotTakeTheServerPastItsBudget(t *testing.T) {
	for _, command := range []string{"RPUSH", "SADD", "HSET", "ZADD", "MGET", "SUNION", "WATCH"} {
		server := harness.Prevlen(t, "--maxmemory", strconv.Itoa(maxMemory))
		for _, words := range []int{2_000_000, 4_000_000, 20_000_000} {
			request := resp.Writer{}
			request.Array(2 + words)
			request.BulkString(command)
			for i := range 1 + words {
				request.BulkString(strconv.Itoa(i))
			}
			c := dial(t, server)
			_, _ = c.Write(request.Buf) // it fails if the request is refused half way
			reply, _ := c.replies.ReadString('\n')
			checkPeak(t, server.Process, fmt.Sprint(command, " of ", words), reply)
			c.Close()
		}
	}
}

func TestNoCommandTakesTheShellPastItsBudget(t *testing.T) {
	for _, m := range memoryCases {
		t.Run(m.name, func(t *testing.T) {
			input, script := io.Pipe()
			go func() {
				fmt.Fprintln(script, "CONFIG SET", m.settings)
				written := 0
				m.fill(func(line string) bool {
					_, err := io.WriteString(script, line)
					written += len(line)
					return err == nil && written < 2*maxMemory
				})
				fmt.Fprintln(script, ":show k\n:compare k\n"+strings.Join(m.lines, "\n"))
				script.Close()
			}()
			checkShellPeak(t, exec.CommandContext(t.Context(), harness.Binary(), "--maxmemory", strconv.Itoa(maxMemory)), input)
		})
	}
}

func TestTheDefaultLimitFitsAUlimit(t *testing.T) {
	for _, ulimit := range []string{"-d 500000", "-v 2000000"} {
		c := dial(t, serve(t, ulimit))
		memoryCases[0].fill(func(line string) bool { return !strings.HasPrefix(c.send(line).skipReply(), "-OOM") })
		for _, line := range listLines {
			c.send(line + "\r\n").skipReply()
		}
	}
}

// checkShellPeak pipes a script to a shell, and returns the end of its output. It
// reads the peak while the shell lives, since a child's Maxrss includes its parent's.
func checkShellPeak(t *testing.T, cmd *exec.Cmd, script io.Reader) (out tail) {
	t.Helper()
	rest, end := io.Pipe()
	cmd.Stdin = io.MultiReader(script, strings.NewReader("ECHO finished\n"), rest)
	output, err := cmd.StdoutPipe()
	check(t, errors.Join(err, cmd.Start()))
	for buffer := make([]byte, 64<<10); !bytes.Contains(out, []byte("finished")); {
		n, err := output.Read(buffer)
		check(t, err)
		_, _ = out.Write(buffer[:n])
	}
	checkPeak(t, cmd.Process, "the script", "finished")
	end.Close()
	_ = cmd.Wait() // some lines are refused
	return out
}

func checkPeak(t *testing.T, process *os.Process, line, reply string) {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
	check(t, err)
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int
	_, err = fmt.Sscan(rest, &kilobytes)
	check(t, err)
	t.Logf("%4d MB after %s: %.40q", kilobytes>>10, line, reply)
	if kilobytes<<10 > mostAllowed {
		t.Fatalf("%s took the process to %d MB", line, kilobytes>>10)
	}
}

// skipReply reads a whole reply, and returns its first line.
func (p peer) skipReply() (first string) {
	p.t.Helper()
	for left := 1; left > 0; left-- {
		line, err := p.replies.ReadBytes('\n')
		check(p.t, err)
		line = bytes.TrimSpace(line)
		if first == "" {
			first = string(line)
		}
		n, _ := strconv.Atoi(string(line[1:]))
		if line[0] == '*' {
			left += max(n, 0)
		} else if line[0] == '$' && n >= 0 {
			_, err = p.replies.Discard(n + 2)
			check(p.t, err)
		}
	}
	return first
}
