package help

import (
	"strings"
	"time"

	"prevlen/engine"
	"prevlen/engine/commands"
	"prevlen/engine/resp"
)

// An Exchange is a line of an example, with the engine's reply.
type Exchange struct {
	Line  string
	Args  [][]byte
	Reply []byte // RESP
}

// Play runs an example on an engine of its own. The clock stands still, so the
// replies are always the same.
func Play(example string) (exchanges []Exchange) {
	moment := time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)
	scratch := commands.NewEngine(engine.Options{Clock: func() time.Time { return moment }})
	scratch.HoldClock()
	client := scratch.NewClient(engine.Peer{})
	defer client.Close()
	for line := range strings.Lines(example) {
		exchange := Exchange{Line: strings.TrimSpace(line)}
		words, _ := resp.Words([]byte(exchange.Line)) // a test checks the quoting
		for _, word := range words {
			exchange.Args = append(exchange.Args, word.Value)
		}
		exchange.Reply = client.Do(exchange.Args)
		exchanges = append(exchanges, exchange)
	}
	return exchanges
}
