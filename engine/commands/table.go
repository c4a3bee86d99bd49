// Package commands is the command table: a file for each group of commands,
// with their rows at the top and their handlers below. A new command is one
// row and one handler.
package commands

import (
	"slices"
	"sync"

	"prevlen/engine"
)

// NewEngine returns an empty engine that runs these commands.
func NewEngine(options engine.Options) *engine.Engine { return engine.New(Table(), options) }

// Table returns all the commands, in the order of help's pages.
func Table() *engine.Table { return table() }

var table = sync.OnceValue(func() *engine.Table {
	return engine.NewTable(slices.Concat(
		group("list", listCommands(), queueCommands(), sortCommands()),
		group("string", stringCommands(), counterCommands(), substringCommands()),
		group("hash", hashCommands()),
		group("set", setCommands(), setAlgebraCommands()),
		group("zset", zsetCommands(), zrangeCommands(), zpopCommands(), zsetAlgebraCommands()),
		group("key", keyCommands(), dumpCommands(), databaseCommands()),
		group("expiry", expiryCommands()),
		group("transaction", transactionCommands()),
		group("script", scriptCommands()),
		group("connection", connectionCommands(), clientCommands()),
		group("server", debugCommands(), configCommands(), commandCommands(), infoCommands()),
	), inRedis)
})

// group puts rows under a name, and adds HELP to those that have subcommands.
func group(name string, rows ...[]*engine.Command) []*engine.Command {
	commands := slices.Concat(rows...)
	for _, cmd := range commands {
		cmd.Group = name
		if cmd.Subcommands != nil {
			cmd.Subcommands = append(cmd.Subcommands, helpSubcommand(cmd))
		}
		for _, sub := range cmd.Subcommands {
			sub.Group = name
		}
	}
	return commands
}

// Short names for the flags, which keep the rows narrow.
const (
	write           = engine.Write
	readOnly        = engine.ReadOnly
	denyOOM         = engine.DenyOOM
	admin           = engine.Admin
	noScript        = engine.NoScript
	blocking        = engine.Blocking
	stale           = engine.Stale
	skipMonitor     = engine.SkipMonitor
	skipSlowlog     = engine.SkipSlowlog
	fast            = engine.Fast
	noAuth          = engine.NoAuth
	noMandatoryKeys = engine.NoMandatoryKeys
	allowBusy       = engine.AllowBusy
	movableKeys     = engine.MovableKeys
	immediate       = engine.Immediate
	mayGrow         = engine.MayGrow

	anyTime       = engine.Loading | stale
	perConnection = noScript | anyTime
)

var (
	oneKey        = keySpan(1, 1, 1)
	twoKeys       = keySpan(1, 2, 1)
	allKeys       = keySpan(1, -1, 1)
	subcommandKey = keySpan(2, 2, 1)
)

func keySpan(first, last, step int) engine.KeySpan {
	return engine.KeySpan{First: first, Last: last, Step: step}
}
