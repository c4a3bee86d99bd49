package remote

import (
	"bytes"

	"prevlen/engine/resp"
)

// A transaction mirrors the server's MULTI and WATCH state, which does not
// outlive a link.
type transaction struct {
	open, watching bool
	broken         bool // the server has forgotten the MULTI or the WATCH

	queued  int
	changes []change
}

// A change is a queued command that alters the login if EXEC runs it.
type change struct {
	position int
	role     role
	args     [][]byte
}

func (t *transaction) lose() { t.broken = t.open || t.watching }

// queue counts a command that the server has queued.
func (t *transaction) queue(role role, args [][]byte) {
	if role == selects || role == authenticates || role == greets {
		kept := make([][]byte, len(args))
		for i, arg := range args {
			kept[i] = bytes.Clone(arg)
		}
		t.changes = append(t.changes, change{t.queued, role, kept})
	}
	t.queued++
}

// commit applies the queued changes that EXEC's reply shows to have succeeded.
func (t *transaction) commit(reply []byte, to *login) {
	header, results := resp.Next(reply)
	position := 0
	for _, change := range t.changes {
		if change.position >= header.Items {
			break
		}
		results, position = resp.Skip(results, change.position-position), change.position
		if !resp.IsError(results) {
			to.follow(change.role, change.args)
		}
	}
}

// standIn answers for the server during a broken transaction, whose commands
// would otherwise run at once, or without the guard of their WATCH.
func (t *transaction) standIn(role role, reply *resp.Writer) (answered bool) {
	switch {
	case !t.broken || role == resets || role == quits || !t.open && role != begins:
		return false
	case !t.open:
		t.open = true
		reply.Error("ERR the WATCH was lost with its connection, so this transaction cannot run; DISCARD ends it")
	case role == executes:
		*t = transaction{}
		reply.Error("EXECABORT Transaction discarded because its connection was lost.")
	case role == discards:
		*t = transaction{}
		reply.OK()
	default:
		reply.Error("ERR not sent: the transaction was lost with its connection; DISCARD ends it")
	}
	return true
}

// interrupt updates the state after a command that got no reply.
func (t *transaction) interrupt(role role) {
	switch role {
	case begins:
		t.open = true
	case watches:
		t.watching = true
	case executes, discards:
		*t = transaction{}
	}
	t.lose()
}
