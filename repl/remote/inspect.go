package remote

import (
	"context"

	"prevlen/engine/layout"
	"prevlen/repl/backend"
)

// Inspect refuses, since a server does not give a value's layout.
func (c *Conn) Inspect(context.Context, string, backend.Query) (layout.Value, error) {
	return layout.Value{}, backend.ErrNeedsEngine
}

// Compare refuses, as Inspect does.
func (c *Conn) Compare(context.Context, string, backend.Query) ([]layout.Generation, error) {
	return nil, backend.ErrNeedsEngine
}
