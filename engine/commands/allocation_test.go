// The race detector makes sync.Pool drop items at random, which then allocate.

//go:build !race

package commands

import (
	"strings"
	"testing"

	"prevlen/engine"
	"prevlen/engine/encoding"
	"prevlen/engine/resp"
)

func TestWarmCommandsDoNotAllocate(t *testing.T) {
	for _, version := range encoding.Versions {
		t.Run(version.String(), func(t *testing.T) { checkNoAllocations(t, NewEngine(engine.Options{Encodings: version})) })
	}
}

func checkNoAllocations(t *testing.T, e *engine.Engine) {
	c := e.NewClient(engine.Peer{})
	do(c, "RPUSH short a b c 1 2 3")
	do(c, "RPUSH long "+strings.Repeat("element ", 2000))
	var batch resp.Batch
	for _, line := range []string{
		"RPUSH swing job", "LPOP swing", "LMOVE long long LEFT RIGHT", "RPUSH short 7", "RPOP short", "LRANGE short 0 -1",
		"LRANGE long 900 910", "LINDEX long 1000", "LPOS long none", "LREM short 0 none", "SET s value", "GET s", "INCR n",
		"MULTI", "set s other", "EXEC", "SET lock v NX EX 9", "DELEX lock IFEQ v", "MGET s n none", "GETRANGE s 1 2", "SETRANGE s 1 x",
	} {
		batch.Add(request(line)...)
	}
	replies := make([]byte, 0, 4096)
	if allocations := testing.AllocsPerRun(100, func() { runAll(c, replies, &batch) }); allocations > 0 {
		t.Errorf("%v allocations per batch", allocations)
	}
}
