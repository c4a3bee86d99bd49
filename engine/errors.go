package engine

import "bytes"

// An Error is the text of an error reply, beginning with its code.
type Error string

func (e Error) Error() string { return string(e) }

// These are Redis's, and their wording is protocol.
const (
	ErrOOM          Error = "OOM command not allowed when used memory > 'maxmemory'."
	ErrWrongType    Error = "WRONGTYPE Operation against a key holding the wrong kind of value"
	errNoAuth       Error = "NOAUTH Authentication required."
	errMonitorReads Error = "ERR Replica can't interact with the keyspace"
)

// These are for this engine's own limits.
const (
	ErrReplyTooBig       Error = "OOM the reply would take more memory than 'maxmemory' allows; ask for it in parts"
	ErrNoRoom            Error = "OOM the command would take more memory than 'maxmemory' allows"
	errTransactionTooBig Error = "OOM too many queued commands and watched keys: they may take half of maxmemory, and 1 GB at most"
	errEmptyRequest      Error = "ERR empty command"
	errStillBlocked      Error = "ERR this client is still waiting for an earlier reply"
)

// WrongArity is Redis's error for a command with too few or too many arguments.
func WrongArity(name string) error {
	return Error("ERR wrong number of arguments for '" + name + "' command")
}

// MaxQuoted is how much of a client's own words an error repeats.
const MaxQuoted = 128

// Clip is a client's word as an error repeats it: Redis stops at a zero byte.
func Clip(word []byte, limit int) string {
	word, _, _ = bytes.Cut(word[:min(len(word), limit)], []byte{0})
	return string(word)
}
