package commands

import (
	"fmt"
	"strings"
	"testing"

	"prevlen/engine"
)

func TestEachVersionHasItsOwnSettings(t *testing.T) {
	for name, versions := range map[string]string{
		"list-max-ziplist-entries":  "[3.0]",
		"list-max-ziplist-size":     "[6.2 8]",
		"list-max-listpack-size":    "[8]",
		"list-compress-depth":       "[6.2 8]",
		"hash-max-ziplist-value":    "[3.0 6.2 8]",
		"ZSET-max-listpack-entries": "[8]",
		"set-max-listpack-value":    "[8]",
		"set-max-intset-entries":    "[3.0 6.2 8]",
		"nosuch":                    "[]",
	} {
		if got := fmt.Sprintf("%v", SettingVersions(name)); got != versions {
			t.Errorf("%s is in %s, want %s", name, got, versions)
		}
		for _, version := range []string{"3.0", "6.2", "8"} {
			c := stillEngine().NewClient(engine.Peer{})
			do(c, "CONFIG SET encodings "+version)
			set, get := "-ERR Unknown option or number of arguments for CONFIG SET - '"+name+"'", "*0"
			if strings.Contains(versions, version) {
				set, get = "+OK", fmt.Sprintf("*2 $%d %s $1 5", len(name), name)
			}
			expect(t, c, "CONFIG SET "+name+" 5", set)
			expect(t, c, "CONFIG GET "+name, get)
		}
	}
}

func TestConfigSetChangesAllOrNothing(t *testing.T) {
	c := stillEngine().NewClient(engine.Peer{})
	const failed = "-ERR CONFIG SET failed (possibly related to argument "
	expect(t, c, "CONFIG SET encodings 8 rdbcompression maybe", failed+"'rdbcompression') - argument must be 'yes' or 'no'")
	expect(t, c, "CONFIG SET encodings 7", failed+"'encodings') - argument(s) must be one of the following: 3.0, 6.2, 8")
	expect(t, c, "CONFIG GET encodings", "*2 $9 encodings $3 3.0")
	expect(t, c, "CONFIG SET list-max-ziplist-size 2 encodings 8 rdbcompression no", "+OK")
	expect(t, c, "CONFIG SET encodings 8", "+OK")
	expect(t, c, "CONFIG GET list-max-listpack-size", "*2 $22 list-max-listpack-size $1 2")
	expect(t, c, "CONFIG SET encodings 6.2", "+OK")
	expect(t, c, "CONFIG GET list-max-* rdbc*", "*4 $21 list-max-ziplist-size $2 -2 $14 rdbcompression $2 no")
}

func TestANewQuicklistTakesThePresentFill(t *testing.T) {
	c := stillEngine().NewClient(engine.Peer{})
	for _, line := range []string{"CONFIG SET encodings 6.2", "RPUSH a 1", "DEL a", "CONFIG SET list-max-ziplist-size 1", "RPUSH b 1 2 3"} {
		do(c, line)
	}
	if reply := do(c, "DEBUG OBJECT b"); !strings.Contains(reply, " ql_nodes:3 ") {
		t.Error(reply)
	}
}

func TestMaxMemoryStaysUnderACeiling(t *testing.T) {
	c := NewEngine(engine.Options{MemoryCeiling: 1000}).NewClient(engine.Peer{})
	for _, size := range []string{"0", "1001"} {
		expect(t, c, "CONFIG SET maxmemory "+size,
			"-ERR CONFIG SET failed (possibly related to argument 'maxmemory') - argument must be between 1 and 1000 inclusive")
	}
	expect(t, c, "CONFIG GET maxmemory", "*2 $9 maxmemory $4 1000")
	expect(t, c, "CONFIG SET maxmemory 1k", "+OK")
}

// The figures are those of real servers.
func TestStringsAreStoredAsEachVersionWould(t *testing.T) {
	for _, want := range []struct {
		version                string
		maxEmbstr              int
		integer, short, longer string
	}{{"6.2", 44, ":48", ":70", ":160"}, {"8", 36, ":24", ":48", ":136"}} {
		c := stillEngine().NewClient(engine.Peer{})
		do(c, "CONFIG SET encodings "+want.version)
		ask := func(value, command, reply string) {
			t.Helper()
			do(c, "SET mykey "+value)
			expect(t, c, command+" mykey", reply)
		}
		ask(strings.Repeat("v", want.maxEmbstr), "OBJECT ENCODING", "$6 embstr")
		ask(strings.Repeat("v", want.maxEmbstr+1), "OBJECT ENCODING", "$3 raw")
		ask("5", "MEMORY USAGE", want.integer)
		ask(strings.Repeat("v", 20), "MEMORY USAGE", want.short)
		ask(strings.Repeat("v", 100), "MEMORY USAGE", want.longer)
	}
}
