package shell

import (
	"context"

	"prevlen/engine/commands"
	"prevlen/engine/resp"
	"prevlen/repl/local"
)

// A validator tries commands on an empty engine, since only a command's handler
// knows all its syntax.
type validator struct {
	engine *local.Backend // made at first use
}

func (v *validator) isValid(args [][]byte) bool {
	cmd := commands.Table().Lookup(args[0])
	switch {
	case cmd == nil:
		return IsCommand(args[0]) // a real server might take it
	case cmd.Arity > 0:
		return len(args) == cmd.Arity
	case cmd.Group == "script":
		return true // any words will do, and the script may never end
	case v.engine == nil:
		v.engine = local.Fresh()
	}
	var batch resp.Batch
	batch.Add(args...)
	batch.AddStrings("FLUSHALL")
	replies, err := v.engine.Ask(context.Background(), 0, &batch)
	return err != nil || !resp.IsError(replies) // an error means that it blocked
}
