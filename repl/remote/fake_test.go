package remote

import (
	"context"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"prevlen/engine/resp"
	"prevlen/repl/backend"
)

// A fake is a server that answers as a test tells it to, and notes what it hears.
type fake struct {
	port    string
	answers map[string]string // by command line; other commands get OK

	mu    sync.Mutex
	heard []string // with a bar for each new connection
	conns []net.Conn
}

// Parts of answers that are not replies.
const (
	hangUp     = "(hang up)"
	silence    = ""
	onceHungUp = "(once the client has hung up)"
)

func startFake(t *testing.T, answers map[string]string) *fake {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	f := &fake{answers: answers}
	_, f.port, _ = net.SplitHostPort(listener.Addr().String())
	t.Cleanup(func() { listener.Close(); f.dropAll() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			f.mu.Lock()
			f.heard, f.conns = append(f.heard, "|"), append(f.conns, conn)
			f.mu.Unlock()
			go f.serve(conn)
		}
	}()
	return f
}

// serve reads nothing while it writes, like a server with no output buffer.
func (f *fake) serve(conn net.Conn) {
	defer conn.Close()
	var late string
	for requests := resp.NewReader(conn); ; {
		request, err := requests.Read()
		if err != nil {
			_, _ = conn.Write([]byte(late))
			return
		}
		var batch resp.Batch
		_, _ = new(resp.Parser).Parse(request, &batch)
		answer := f.hear(string(resp.AppendLine(nil, batch.Command(0))))
		answer, late, _ = strings.Cut(answer, onceHungUp)
		reply, last := strings.CutSuffix(answer, hangUp)
		if _, err := conn.Write([]byte(reply)); err != nil || last {
			_ = conn.(*net.TCPConn).CloseWrite()
			for err == nil { // closing with input unread would reset the connection
				_, err = requests.Read()
			}
			return
		}
	}
}

func (f *fake) hear(line string) (answer string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.heard = append(f.heard, line)
	if answer, special := f.answers[line]; special {
		return answer
	}
	return "+OK\r\n"
}

func (f *fake) answer(line, reply string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.answers[line] = reply
}

func (f *fake) dropAll() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, conn := range f.conns {
		conn.Close()
	}
}

// expectHeard checks what has arrived since the last check.
func (f *fake) expectHeard(t *testing.T, want string) {
	t.Helper()
	f.mu.Lock()
	defer f.mu.Unlock()
	if got := strings.Join(f.heard, ", "); got != want {
		t.Errorf("the server heard %q, want %q", got, want)
	}
	f.heard = nil
}

func (f *fake) dial(t *testing.T, o Options) *Conn {
	t.Helper()
	o.Port = f.port
	c, err := Dial(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

func batchOf(lines ...string) *resp.Batch {
	var batch resp.Batch
	for _, line := range lines {
		_ = batch.Split([]byte(line))
	}
	return &batch
}

// play runs lines until one fails. A bar ends the replies of each call to Run.
func play(ctx context.Context, c *Conn, lines ...string) (transcript string) {
	batch := batchOf(lines...)
	for from := 0; from < batch.Len(); {
		replies, n, err := c.Run(ctx, batch, from, batch.Len())
		if transcript += strings.ReplaceAll(string(replies), "\r\n", " "); err != nil {
			return transcript + err.Error()
		}
		transcript, from = transcript+"| ", from+n
	}
	return transcript
}

// expect plays lines, which are separated by commas, and looks for each wanted part in turn.
func expect(t *testing.T, c *Conn, lines string, wanted ...string) {
	t.Helper()
	transcript := play(t.Context(), c, strings.Split(lines, ",")...)
	rest := transcript
	for _, part := range wanted {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%s: no %q in %q", lines, part, transcript)
		}
	}
}

// expectEvents takes the events, and checks how each begins. A number is how many replies came before.
func expectEvents(t *testing.T, c *Conn, want ...string) {
	t.Helper()
	var got []string
	for _, event := range c.Events() {
		place := strconv.Itoa(event.After)
		if event.Kind == backend.Late {
			place = "late"
		}
		got = append(got, place+": "+event.Text+strings.ReplaceAll(string(event.Reply), "\r\n", " "))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("events %q, want %q", got, want)
	}
}
