package remote

import "bytes"

// A role is what a command does to the connection that carries it. Only
// ordinary commands share a pipeline.
type role uint8

const (
	ordinary role = iota
	blocks
	manages // CLIENT, which may pause or end the connection
	selects
	authenticates
	greets
	resets
	quits
	shutsDown
	begins
	executes
	discards
	watches
	unwatches
	monitors
	subscribes
	unsubscribes // gets one reply for each channel
	unanswered   // gets no reply, or something other than RESP
)

func roleOf(args [][]byte) role {
	var lower [len("punsubscribe")]byte
	if len(args[0]) > len(lower) {
		return ordinary
	}
	for i, letter := range args[0] {
		lower[i] = letter | 0x20
	}
	switch string(lower[:len(args[0])]) {
	case "blpop", "brpop", "blmove", "brpoplpush", "blmpop", "bzpopmin", "bzpopmax", "bzmpop",
		"xread", "xreadgroup", "wait", "waitaof":
		return blocks
	case "client":
		if len(args) == 3 && is(args[1], "reply") && (is(args[2], "off") || is(args[2], "skip")) {
			return unanswered
		}
		return manages
	case "sync", "psync", "replconf":
		return unanswered
	case "select":
		return selects
	case "auth":
		return authenticates
	case "hello":
		return greets
	case "reset":
		return resets
	case "quit":
		return quits
	case "shutdown":
		return shutsDown
	case "multi":
		return begins
	case "exec":
		return executes
	case "discard":
		return discards
	case "watch":
		return watches
	case "unwatch":
		return unwatches
	case "monitor":
		return monitors
	case "subscribe", "psubscribe", "ssubscribe":
		return subscribes
	case "unsubscribe", "punsubscribe", "sunsubscribe":
		return unsubscribes
	}
	return ordinary
}

// logsIn reports whether the command can mend a login that was refused.
func (r role) logsIn() bool {
	return r == authenticates || r == greets || r == selects || r == resets || r == quits
}

func is(word []byte, name string) bool { return bytes.EqualFold(word, []byte(name)) }
