package engine

import "bytes"

// A replyError is the text of an error reply, beginning with its code.
type replyError string

func (e replyError) Error() string { return string(e) }

// Errors that several commands share. Their wording is protocol.
const (
	errWrongType  replyError = "WRONGTYPE Operation against a key holding the wrong kind of value"
	errSyntax     replyError = "ERR syntax error"
	errNotInteger replyError = "ERR value is not an integer or out of range"
	errNoSuchKey  replyError = "ERR no such key"
	errNoSuchDB   replyError = "ERR DB index is out of range"
	errSameObject replyError = "ERR source and destination objects are the same"
	errNoAuth     replyError = "NOAUTH Authentication required."
	errOOM        replyError = "OOM command not allowed when used memory > 'maxmemory'."

	errMonitorReads replyError = "ERR Replica can't interact with the keyspace"
)

// Errors for this engine's own limits.
const (
	errTransactionTooBig replyError = "OOM too many queued commands and watched keys: they may take maxmemory, and 1 GB at most"
	errListTooLong       replyError = "ERR a list may hold 250,000,000 elements at most"
	errReplyTooBig       replyError = "ERR the reply would exceed 1 GB"
	errPatternTooSlow    replyError = "ERR the pattern needs too much backtracking"
)

func wrongArity(name string) error {
	return replyError("ERR wrong number of arguments for '" + name + "' command")
}

// clip is a client's word as an error repeats it: Redis stops at a zero byte.
func clip(word []byte, limit int) string {
	word, _, _ = bytes.Cut(word[:min(len(word), limit)], []byte{0})
	return string(word)
}
