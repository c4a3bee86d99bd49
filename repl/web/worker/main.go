//go:build js

// Command worker runs package web in the page's worker, as WebAssembly.
package main

import (
	"context"
	"encoding/json"
	"syscall/js"
	"time"

	"prevlen/repl/web"
)

var version = "dev"

func main() {
	app := web.New(version, func(update web.Update) {
		text, _ := json.Marshal(update) // it holds nothing that can fail
		js.Global().Call("postMessage", string(text))
	})
	var queue []web.Request // one thread runs every goroutine, so it needs no lock
	arrived, stop := make(chan struct{}, 1), func() {}
	js.Global().Set("receive", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if request := decode(args[0], args[1]); request.Do == "stop" {
			stop()
		} else {
			queue = append(queue, request)
		}
		select {
		case arrived <- struct{}{}:
		default:
		}
		return nil
	}))
	for {
		select {
		case <-app.Ready():
			app.Drain(context.Background())
		case <-arrived:
		}
		for len(queue) > 0 {
			request := queue[0]
			queue = queue[1:]
			ctx, cancel := context.WithCancel(context.Background())
			stop = cancel
			app.Handle(&yielding{ctx, app, time.Now()}, request)
			cancel()
		}
	}
}

func decode(text, data js.Value) (request web.Request) {
	_ = json.Unmarshal([]byte(text.String()), &request) // damaged progress is left out, and the rest is the page's own
	request.Data = make([]byte, data.Length())
	js.CopyBytesToGo(request.Data, data)
	return request
}

// A worker hears nothing while Go is running. So now and then, when a long
// command asks whether it is cancelled, this context sleeps to let a Stop in.
type yielding struct {
	context.Context
	app  *web.App
	last time.Time
}

func (y *yielding) Err() error {
	if time.Since(y.last) > 100*time.Millisecond {
		y.app.Flush()
		time.Sleep(time.Millisecond)
		y.last = time.Now()
	}
	return y.Context.Err()
}
