package server

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"prevlen/engine"
	"prevlen/engine/commands"
)

func start(t *testing.T, options engine.Options) *Server {
	t.Helper()
	s, err := Listen(commands.NewEngine(options), "127.0.0.1", 0)
	if err != nil {
		t.Fatal(err)
	}
	s.Start()
	t.Cleanup(s.Close)
	return s
}

type peer struct {
	*net.TCPConn
	t *testing.T
}

func dial(t *testing.T, s *Server) peer {
	t.Helper()
	conn, err := net.DialTCP("tcp", nil, s.Addr())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	if err := conn.SetDeadline(time.Now().Add(2 * time.Minute)); err != nil {
		t.Fatal(err)
	}
	return peer{conn, t}
}

func (p peer) send(text string) peer {
	p.t.Helper()
	if _, err := io.WriteString(p, text); err != nil {
		p.t.Fatal(err)
	}
	return p
}

func (p peer) expect(want string) {
	p.t.Helper()
	got := make([]byte, len(want))
	if n, err := io.ReadFull(p, got); err != nil || string(got) != want {
		p.t.Fatalf("got %.200q (%v), want %.200q", got[:n], err, want)
	}
}

func (p peer) expectLast(want string) {
	p.t.Helper()
	if got, _ := io.ReadAll(p); string(got) != want { // a reset is an end too
		p.t.Fatalf("got %.200q before the end, want %.200q", got, want)
	}
}

func TestARequestMayBeSplitAtAnyByte(t *testing.T) {
	c := dial(t, start(t, engine.Options{}))
	for _, b := range []byte("*3\r\n$5\r\nRPUSH\r\n$1\r\nk\r\n$4\r\na\r\nb\r\nRPUSH k 'c d'\nLLEN k\r\n") {
		c.send(string(b))
		time.Sleep(time.Millisecond)
	}
	c.expect(":1\r\n:2\r\n:2\r\n")
}

func TestAProtocolErrorFollowsTheRepliesBeforeIt(t *testing.T) {
	s := start(t, engine.Options{})
	dial(t, s).send("PING\r\n*1\r\n+x\r\nPING\r\n").expectLast("+PONG\r\n-ERR Protocol error: expected '$', got '+'\r\n")
	dial(t, s).send("QUIT\r\nPING\r\n").expectLast("+OK\r\n")
}

func TestHTTPRunsNothing(t *testing.T) {
	s := start(t, engine.Options{})
	for _, opening := range []string{"POST / HTTP/1.1\r\n", "GET /x HTTP/1.0\r\n", "host: localhost\r\n"} {
		dial(t, s).send(opening + "\r\nSET k v\r\n").expectLast("")
	}
	dial(t, s).send("EXISTS k\r\n").expect(":0\r\n")
}

func TestTheLimitsBeforeAuthEndWithIt(t *testing.T) {
	s := start(t, engine.Options{Password: "secret"})
	big := "*2\r\n$6\r\nEXISTS\r\n$20000\r\n" + strings.Repeat("x", 20000) + "\r\n"
	dial(t, s).send("PING\r\n" + big[:30]).expectLast("-NOAUTH Authentication required.\r\n-ERR Protocol error: unauthenticated bulk length\r\n")
	dial(t, s).send("AUTH secret\r\n" + big).expect("+OK\r\n:0\r\n")
}

func TestOtherAddressesNeedAPassword(t *testing.T) {
	for _, host := range []string{"0.0.0.0", "::", ""} {
		if _, err := Listen(commands.NewEngine(engine.Options{}), host, 0); err == nil || !strings.Contains(err.Error(), "password") {
			t.Errorf("%q: %v", host, err)
		}
	}
}

func TestATakenPortIsNamed(t *testing.T) {
	port := start(t, engine.Options{}).Addr().Port
	if _, err := Listen(commands.NewEngine(engine.Options{}), "127.0.0.1", port); err == nil || !strings.Contains(err.Error(), "choose another") {
		t.Error(err)
	}
}

func TestABlockedClientGetsEarlierRepliesAndKeepsLaterCommands(t *testing.T) {
	s := start(t, engine.Options{})
	waiter := dial(t, s)
	waiter.send("PING\r\nBLPOP q 0\r\nECHO a\r\n").expect("+PONG\r\n")
	waiter.send(strings.Repeat("ECHO b\r\n", 20_000))
	dial(t, s).send("RPUSH q 1\r\n").expect(":1\r\n")
	waiter.expect("*2\r\n$1\r\nq\r\n$1\r\n1\r\n$1\r\na\r\n" + strings.Repeat("$1\r\nb\r\n", 20_000))
}

func TestAClientMaySendAWholePipelineBeforeItReads(t *testing.T) {
	s := start(t, engine.Options{})
	var requests, replies strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&requests, "ECHO %01000d\r\n", i)
		fmt.Fprintf(&replies, "$1000\r\n%01000d\r\n", i)
	}
	c := dial(t, s).send(requests.String())
	dial(t, s).send("PING\r\n").expect("+PONG\r\n")
	if err := c.CloseWrite(); err != nil {
		t.Fatal(err)
	}
	c.expectLast(replies.String())
}

func TestKillAndCloseDisconnect(t *testing.T) {
	s := start(t, engine.Options{})
	victim := dial(t, s)
	victim.send("PING\r\nBLPOP q 0\r\n").expect("+PONG\r\n")
	killer := dial(t, s)
	killer.send("CLIENT KILL ID 1\r\n").expect(":1\r\n")
	victim.expectLast("")
	s.Close()
	killer.expectLast("")
}

func TestAnIPv4AddressLeavesOutIPv6(t *testing.T) {
	s, err := Listen(commands.NewEngine(engine.Options{Password: "secret"}), "0.0.0.0", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if s.Addr().IP.To4() == nil {
		t.Errorf("it listens on %s", s.Addr())
	}
}
