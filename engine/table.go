package engine

// The command table is the rows in the table_*.go files. A new command is one
// row there and one handler in a cmd_*.go file.

type group struct {
	name     string
	commands []*Command
}

func groups() []group {
	return []group{
		{"list", listCommands()},
		{"string", stringCommands()},
		{"key", keyCommands()},
		{"expiry", expiryCommands()},
		{"transaction", transactionCommands()},
		{"connection", connectionCommands()},
		{"server", serverCommands()},
	}
}

// Words that many rows share.
const (
	anyTime       = loading | stale
	perConnection = noScript | anyTime

	ziplistEndCost = "O(1) per element, amortized: the bytes have slack at both ends"
	linkedEndCost  = "O(1) per element"
	deadlineCost   = "O(log N) in the keys with a lifetime"
)

var (
	oneKey        = keySpan{1, 1, 1}
	twoKeys       = keySpan{1, 2, 1}
	allKeys       = keySpan{1, -1, 1}
	subcommandKey = keySpan{2, 2, 1}
)
