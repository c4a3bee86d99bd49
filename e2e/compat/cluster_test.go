//go:build compat

package compat

import (
	"strings"
	"testing"

	"prevlen/e2e/harness"
)

type node struct {
	harness.Server
	*wire
}

// startCluster gives three nodes with a password. The keys b, c and a live on them, in that order.
func startCluster(t *testing.T) (nodes [3]node) {
	var firstBus string
	for i, slots := range []string{"0 5460", "5461 10922", "10923 16383"} {
		bus := harness.FreePort(t)
		server := startRedis(t, "--cluster-enabled", "yes", "--cluster-port", bus, "--requirepass", "sesame")
		nodes[i] = node{server, dial(t, server)}
		nodes[i].ask("AUTH sesame", "+OK")
		nodes[i].ask("CLUSTER ADDSLOTSRANGE "+slots, "+OK")
		if i == 0 {
			firstBus = bus
		} else {
			nodes[i].ask("CLUSTER MEET 127.0.0.1 "+nodes[0].Port+" "+firstBus, "+OK")
		}
	}
	for _, n := range nodes {
		eventually(t, "the cluster is up", func() bool { return strings.Contains(n.text("CLUSTER INFO"), "cluster_state:ok") })
	}
	return nodes
}

func TestRemoteCluster(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t)
	play := func(lines string, args ...string) outcome {
		return run(t, lines+"\n", harness.Binary(), append(args, "-p", nodes[0].Port, "-a", "sesame")...)
	}
	contains(t, play("RPUSH a 1").stdout, "(error) MOVED 15495 "+nodes[2].Addr())

	result := play(strings.Repeat("RPUSH a x\nRPUSH b x\nRPUSH c x\n", 200), "-c")
	equal(t, "status", result.status, 0)
	contains(t, result.stderr, "-> Redirected to slot [15495] located at "+nodes[2].Addr())
	for i, key := range []string{"b", "c", "a"} {
		nodes[i].ask("LLEN "+key, ":200")
	}

	// Following a redirect would take the command out of its transaction.
	contains(t, play("MULTI\nDEL a\nEXEC", "-c").stdout, "EXECABORT")
	// Nor may a transaction run on another node than its WATCH.
	contains(t, play("WATCH b\nLLEN a\nMULTI\nDEL a\nEXEC", "-c").stdout, "EXECABORT")
	nodes[2].ask("LLEN a", ":200")
	contains(t, play("WATCH a\nMULTI\nLPOP a\nEXEC", "-c").stdout, `1) "x"`)

	// While the slot of a moves, its new keys are found only by ASK.
	nodes[1].ask("CLUSTER SETSLOT 15495 IMPORTING "+nodes[2].text("CLUSTER MYID"), "+OK")
	nodes[2].ask("CLUSTER SETSLOT 15495 MIGRATING "+nodes[1].text("CLUSTER MYID"), "+OK")
	result = play("RPUSH {a}new 1\nLLEN a\nRPUSH {a}new 2", "-c")
	equal(t, "output", result.stdout, "(integer) 1\n(integer) 199\n(integer) 2\n")
	nodes[1].ask("CLUSTER COUNTKEYSINSLOT 15495", ":1")
}
