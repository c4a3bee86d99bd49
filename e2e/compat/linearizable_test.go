//go:build compat

package compat

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"prevlen/e2e/harness"
)

// queues is the model's state: two lists, with one letter for each element.
type queues struct{ jobs, taken string }

// queueModel takes a command line and the scalars of its reply, joined by blanks.
var queueModel = porcupine.Model{
	Init: func() any { return queues{} },
	Step: func(state, input, output any) (bool, any) {
		next, reply := state.(queues).apply(strings.Fields(input.(string)))
		return reply == output, next
	},
}

// apply treats a wait as a pop at some moment of it, which finds nothing if it times out.
func (q queues) apply(command []string) (next queues, reply string) {
	name, last := command[0], command[len(command)-1]
	switch {
	case name == "RPUSH":
		q.jobs += strings.Join(command[2:], "")
		return q, fmt.Sprint(len(q.jobs))
	case name == "LPUSH":
		q.jobs = last + q.jobs
		return q, fmt.Sprint(len(q.jobs))
	case name == "LRANGE":
		return q, strings.Join(strings.Split(q.jobs, ""), " ")
	case name == "BRPOP" && q.taken != "":
		return queues{q.jobs, q.taken[:len(q.taken)-1]}, "taken " + q.taken[len(q.taken)-1:]
	case name == "BRPOP" || q.jobs == "":
		return q, ""
	case name == "BLMOVE":
		return queues{q.jobs[1:], q.jobs[:1] + q.taken}, q.jobs[:1]
	case name == "BLPOP":
		return queues{q.jobs[1:], q.taken}, "jobs " + q.jobs[:1]
	}
	return queues{q.jobs[1:], q.taken}, q.jobs[:1]
}

// recordHistory has clients race with timeouts so short that they often meet a push.
func recordHistory(clients []*wire, round uint64) []porcupine.Operation {
	commands := []string{
		"RPUSH jobs ?", "RPUSH jobs ? ?", "LPUSH jobs ?", "LRANGE jobs 0 -1", "LPOP jobs", "BLPOP jobs 0.001", "BLPOP jobs 0.002",
		"BLMOVE jobs taken LEFT LEFT 0.001", "BLMOVE jobs taken LEFT LEFT 0.003", "BRPOP taken 0.001", "BRPOP taken 0.002",
	}
	histories, start := make([][]porcupine.Operation, len(clients)), time.Now()
	var running sync.WaitGroup
	for id, client := range clients {
		running.Go(func() {
			random := rand.New(rand.NewPCG(*seed+round, uint64(id)))
			for range 40 {
				line := commands[random.IntN(len(commands))]
				for range 2 {
					line = strings.Replace(line, "?", string(rune('a'+random.IntN(26))), 1)
				}
				call := time.Since(start)
				reply := strings.Join(scalars(client.do(line)), " ")
				histories[id] = append(histories[id], porcupine.Operation{
					ClientId: id, Input: line, Call: int64(call), Output: reply, Return: int64(time.Since(start)),
				})
			}
		})
	}
	running.Wait()
	return slices.Concat(histories...)
}

func TestQueueHistoriesAreLinearizable(t *testing.T) {
	onBoth(t, func(t *testing.T, server harness.Server) {
		var clients []*wire
		for range 6 {
			clients = append(clients, dial(t, server))
		}
		var history []porcupine.Operation
		for round := range uint64(40) {
			clients[0].do("DEL jobs taken")
			history = recordHistory(clients, round)
			equal(t, fmt.Sprint("round ", round), porcupine.CheckOperationsTimeout(queueModel, history, patience), porcupine.Ok)
		}

		// The check can fail: here a pop returns what nobody pushed.
		history[slices.IndexFunc(history, func(op porcupine.Operation) bool { return op.Input == "LPOP jobs" })].Output = "!"
		equal(t, "a forged history", porcupine.CheckOperationsTimeout(queueModel, history, patience), porcupine.Illegal)
	})
}
