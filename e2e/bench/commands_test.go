//go:build bench

package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// Each cycle leaves the data as it found it. k is a list, s a string.
var (
	listCycles = []string{
		"LPUSH k x ; LPOP k", "RPUSH k x ; RPOP k", "LPUSHX k x ; RPUSHX k x ; LTRIM k 1 -2", "RPUSH k a b c d ; LPOP k 4",
		"RPUSH k a b c d ; LMPOP 1 k RIGHT COUNT 4", "LLEN k", "LINDEX k 60", "LSET k 60 x", "LRANGE k 40 60", "LPOS k none",
		"LINSERT k AFTER 7919 x ; LREM k -1 x", "LMOVE k k LEFT RIGHT ; RPOPLPUSH k k",
		"RPUSH k x x x ; BLPOP k 0 ; BRPOP k 0 ; BLMPOP 0 1 k LEFT", "BLMOVE k k LEFT RIGHT 0 ; BRPOPLPUSH k k 0",
		"SORT_RO k LIMIT 0 10", "SORT k BY key:* GET key:* STORE j", "COPY k j REPLACE", "DUMP k", "OBJECT ENCODING k ; MEMORY USAGE k",
	}
	otherCycles = []string{
		"RPUSH q job ; LPOP q", "SET s v ; GET s ; GETSET s w ; STRLEN s", "SET t v NX EX 100 ; GETDEL t", "SETNX t v ; APPEND t w ; DEL t",
		"SETEX t 100 v ; PSETEX t 100000 v ; GETEX t PERSIST", "MSET a 1 b 2 ; MSETNX a 1 b 2 ; MGET a b", "INCR n ; DECR n ; INCRBY n 5 ; DECRBY n 5",
		"EXISTS s ; TYPE s ; DBSIZE ; RANDOMKEY ; UNLINK none", "KEYS key:99*", "SCAN 0 COUNT 100", "RENAME s t ; RENAMENX t s",
		"MULTI ; MOVE s 1 ; SELECT 1 ; MOVE s 0 ; SELECT 0 ; EXEC", "SELECT 2 ; SET s v ; SWAPDB 2 3 ; FLUSHDB",
		"EXPIRE s 100 ; PEXPIRE s 100000 ; TTL s ; PTTL s ; PERSIST s",
		"EXPIREAT s 4102444800 ; PEXPIREAT s 4102444800000 ; EXPIRETIME s ; PEXPIRETIME s",
		"WATCH s ; UNWATCH ; MULTI ; DISCARD", "PING ; ECHO a ; TIME", "HELLO 2 ; AUTH default x ; RESET",
		"CLIENT ID ; CLIENT SETNAME a ; CLIENT GETNAME ; CLIENT LIST", "CONFIG GET maxmemory ; CONFIG SET maxmemory 0", "INFO", "COMMAND INFO lpush",
		"SETRANGE s 0 v ; GETRANGE s 0 0 ; TOUCH s", "INCRBYFLOAT f 0.25 ; INCRBYFLOAT f -0.25", "SET t v ; SET t w IFEQ v",
		`EVAL "return 1" 0`, `EVAL "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0" 1 s token`,
		`EVAL "local n = 0 for i = 1, 1000 do n = n + i end return n" 0`,
	}
)

// cycleRows gives only the ratio per second of server CPU, in a column for each setup.
func cycleRows(b *testing.B, s servers, heading string, cycles []string, setups ...string) {
	for _, cycle := range cycles {
		b.Run(cycle, func(b *testing.B) {
			clients := 4
			if strings.HasPrefix(cycle, "RENAME") { // they would take each other's key
				clients = 1
			}
			work := load{clients: clients, pipeline: 16, lines: always(cycle), duration: 60 * time.Millisecond}.trial(b)
			cells := []string{"`" + cycle + "`"}
			for _, setup := range setups {
				cells = append(cells, s.race(b, setup, work).lead("cpu"))
			}
			addRow(heading, cells...)
		})
	}
}

func BenchmarkListCommands(b *testing.B) {
	cycleRows(b, startServers(b, everyEncoding), "| List commands | 100 elements | 10,000 elements |", listCycles,
		keys(1000)+fill("k", 100, shuffled), keys(1000)+fill("k", 10_000, shuffled))
}

func BenchmarkOtherCommands(b *testing.B) {
	cycleRows(b, startServers(b, byDefault), "| Other commands | 1,000 keys | 100,000 keys |", otherCycles,
		keys(1000)+"SET s v", keys(100_000)+"SET s v")
}

func keys(n int) string {
	var lines strings.Builder
	lines.WriteString("MSET")
	for i := range n {
		fmt.Fprintf(&lines, " key:%d %[1]d", i)
	}
	return lines.String() + " ; "
}
