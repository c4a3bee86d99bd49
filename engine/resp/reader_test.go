package resp

import (
	"bytes"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

var wellFormed = []string{
	"+OK\r\n", "+\r\n", "-ERR no\r\n", ":-9223372036854775808\r\n", "$0\r\n\r\n", "$4\r\n\r\n\r\n\r\n", "$-1\r\n", "*-1\r\n", "*0\r\n",
	"*2\r\n*1\r\n*0\r\n$1\r\na\r\n", "_\r\n", "#t\r\n", ",1.5e-3\r\n", ",-inf\r\n", ",nan\r\n", "(-123456789012345678901234567890\r\n",
	"!5\r\nERR\r\n\r\n", "=6\r\ntxt:hi\r\n", "%1\r\n+k\r\n~1\r\n:1\r\n", ">2\r\n+message\r\n_\r\n", "|1\r\n+ttl\r\n:3\r\n$1\r\nv\r\n",
	"*2\r\n|0\r\n:1\r\n:2\r\n", strings.Repeat("*1\r\n", MaxNesting) + ":1\r\n",
}

func readAll(source io.Reader) (replies []string, err error) {
	for reader := NewReader(source); ; {
		reply, err := reader.Read()
		if err != nil {
			return replies, err
		}
		replies = append(replies, string(reply))
	}
}

func TestReaderFindsEachReply(t *testing.T) {
	large := "$200000\r\n" + strings.Repeat("x", 200_000) + "\r\n"
	want := slices.Concat(wellFormed, []string{large, "+" + strings.Repeat("y", 200_000) + "\r\n"}, wellFormed)
	stream := strings.Join(want, "")
	for _, source := range []io.Reader{
		strings.NewReader(stream), iotest.OneByteReader(strings.NewReader(stream)), iotest.DataErrReader(strings.NewReader(stream)),
	} {
		if got, err := readAll(source); !slices.Equal(got, want) || !errors.Is(err, io.EOF) {
			t.Errorf("%T: %d of %d replies, then %v", source, len(got), len(want), err)
		}
	}
}

func TestReaderRefusesMalformedReplies(t *testing.T) {
	for _, stream := range []string{
		"HTTP/1.1 400", "\r\n", "+a\rb\r\n", ":\r\n", ":1x\r\n", ":\x1b[2J\r\n", "$\r\n", "$-2\r\n", "$1\r\nab\r\n", "$99999999999999999999\r\n",
		"*?\r\n", "%-1\r\n", "%4611686018427387904\r\n", "=-1\r\n", "=3\r\ntxt\r\n", "#\r\n", "#x\r\n", "_x\r\n", ",\r\n", ",1,2\r\n", "(\r\n", "(1.5\r\n",
		strings.Repeat("*1\r\n", MaxNesting+1), strings.Repeat("|0\r\n", MaxNesting+1),
	} {
		_, err := readAll(strings.NewReader(stream))
		if _, refused := errors.AsType[ProtocolError](err); !refused {
			t.Errorf("%.40q gives %v", stream, err)
		}
	}
}

func TestReaderIgnoresAnnouncedSizes(t *testing.T) {
	for _, stream := range []string{"$2000000000\r\nabc", "*2000000000\r\n:1\r\n"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readAll(strings.NewReader(stream))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 || !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%q takes %d bytes and gives %v", stream, used, err)
		}
	}
}

// stutter times out before every byte.
type stutter struct {
	rest  string
	ready bool
}

func (s *stutter) Read(buf []byte) (int, error) {
	s.ready = !s.ready
	if s.ready {
		return 0, os.ErrDeadlineExceeded
	}
	buf[0], s.rest = s.rest[0], s.rest[1:]
	return 1, nil
}

func TestReaderResumesAfterATimeout(t *testing.T) {
	reader := NewReader(&stutter{rest: strings.Join(wellFormed, "")})
	for _, want := range wellFormed {
		got, err := reader.Read()
		for errors.Is(err, os.ErrDeadlineExceeded) {
			got, err = reader.Read()
		}
		if string(got) != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, reply := range wellFormed {
		f.Add([]byte(reply + reply))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		whole, wholeErr := readAll(bytes.NewReader(stream))
		split, splitErr := readAll(iotest.OneByteReader(bytes.NewReader(stream)))
		if !slices.Equal(whole, split) || !errors.Is(wholeErr, splitErr) {
			t.Fatalf("whole: %q, %v; split: %q, %v", whole, wholeErr, split, splitErr)
		}
		if !bytes.HasPrefix(stream, []byte(strings.Join(whole, ""))) {
			t.Fatalf("%q are not the start of the stream", whole)
		}
		for _, reply := range whole {
			if rest := Skip([]byte(reply), 1); len(rest) > 0 {
				t.Fatalf("Skip leaves %q of %q", rest, reply)
			}
		}
	})
}
