package resp

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// parseAll feeds input to a parser in pieces of the given size, as a server would.
func parseAll(parser Parser, input []byte, piece int) (commands string, err error) {
	var batch Batch
	for start, end := 0, 0; err == nil; {
		var size int
		size, err = parser.Parse(input[start:end], &batch)
		if size == 0 && end == len(input) {
			break
		}
		start += size
		if size == 0 {
			end = min(end+piece, len(input))
		}
	}
	return show(&batch), err
}

func show(batch *Batch) (commands string) {
	for i := range batch.Len() {
		commands += fmt.Sprintf("%q", batch.Command(i))
	}
	return commands
}

var requests = []struct {
	input, commands string
	err             error
}{
	{"*2\r\n$4\r\nECHO\r\n$0\r\n\r\n", `["ECHO" ""]`, nil},
	{"*1\r\n$12\r\n\r\n3456789012\r\nPING\n", `["\r\n3456789012"]["PING"]`, nil},
	{"*0\r\n*-1\r\n\r\n  \nRPUSH k 'a b'\r\n", `["RPUSH" "k" "a b"]`, nil},
	{"PING\r\n*2\r\n$1\r\na\r\n$1\r\n", `["PING"]`, nil},
	{"*1\r\n$536870912\r\n", "", nil},
	{"PING\r\n*x\r\nPING\r\n", `["PING"]`, ProtocolError("invalid multibulk length")},
	{"*01\r\n", "", ProtocolError("invalid multibulk length")},
	{"*33554433\r\n", "", ProtocolError("invalid multibulk length")},
	{"*2\r\n$1\r\na\r\n:1\r\n", "", ProtocolError("expected '$', got ':'")},
	{"*1\r\n$-1\r\n", "", ProtocolError("invalid bulk length")},
	{"*1\r\n$536870913\r\n", "", ProtocolError("invalid bulk length")},
	{"ECHO \"open\n", "", ProtocolError("unbalanced quotes in request")},
}

func TestParseAtAnySplit(t *testing.T) {
	for _, want := range requests {
		for piece := 1; piece <= len(want.input); piece++ {
			if got, err := parseAll(Parser{}, []byte(want.input), piece); got != want.commands || !errors.Is(err, want.err) {
				t.Errorf("%q in pieces of %d: %s, %v", want.input, piece, got, err)
			}
		}
	}
}

func TestParseLimits(t *testing.T) {
	long := strings.Repeat("1", MaxInline+1)
	for _, want := range []struct {
		needsAuth bool
		input     string
		err       error
	}{
		{false, long[1:], nil},
		{false, long, ProtocolError("too big inline request")},
		{false, "*" + long, ProtocolError("too big mbulk count string")},
		{false, "*1\r\n$" + long, ProtocolError("too big bulk count string")},
		{true, "*10\r\n$16384\r\n", nil},
		{true, "*11\r\n", ProtocolError("unauthenticated multibulk length")},
		{true, "*1\r\n$16385\r\n", ProtocolError("unauthenticated bulk length")},
	} {
		if _, err := parseAll(Parser{NeedsAuth: want.needsAuth}, []byte(want.input), 1000); !errors.Is(err, want.err) {
			t.Errorf("%.20q gives %v, want %v", want.input, err, want.err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, request := range requests {
		f.Add([]byte(request.input), uint8(0), false)
	}
	f.Fuzz(func(t *testing.T, input []byte, piece uint8, needsAuth bool) {
		input = input[:min(len(input), MaxInline)] // past that, an overlong line fails once it is seen unfinished
		whole, wholeErr := parseAll(Parser{NeedsAuth: needsAuth}, input, len(input))
		split, splitErr := parseAll(Parser{NeedsAuth: needsAuth}, input, 1+int(piece))
		if whole != split || !errors.Is(wholeErr, splitErr) {
			t.Fatalf("whole: %s, %v; split: %s, %v", whole, wholeErr, split, splitErr)
		}

		var written Writer
		args := [][]byte{input, nil, input[len(input)/2:]}
		written.Command(args)
		if got, err := parseAll(Parser{}, written.Buf, 1+int(piece)); got != fmt.Sprintf("%q", args) || err != nil {
			t.Fatalf("%q comes back as %s, %v", args, got, err)
		}
	})
}
