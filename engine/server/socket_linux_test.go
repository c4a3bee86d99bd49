package server

import (
	"testing"

	"prevlen/engine"
)

func TestAPushRightAfterAHangUpLosesNoJob(t *testing.T) {
	s := start(t, engine.Options{})
	pusher := dial(t, s)
	for range 300 {
		waiter := dial(t, s)
		waiter.send("PING\r\nBLPOP q 0\r\n").expect("+PONG\r\n")
		waiter.Close()
		pusher.send("RPUSH q job\r\nLPOP q\r\n").expect(":1\r\n$3\r\njob\r\n")
	}
}
