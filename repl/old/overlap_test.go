package old

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"prevlen/repl/script"
)

// longScript is mostly routine, with something that needs the shell's attention every few chunks.
func longScript() string {
	routine := []string{"RPUSH k %d", "LPOP k %d", "LRANGE k 0 %d", "INCR k%d", "LLEN k1 %d"}
	rare := []string{
		"SELECT 1", "SELECT 0", "MULTI\nRPUSH k a\nEXEC", "3 LPUSH k b", `RPUSH k "open`, ":sleep 1", "BLPOP none 0",
		":client worker\nBLPOP jobs 0.5\n:client main", "RPUSH jobs job", "CLIENT KILL TYPE normal SKIPME no",
	}
	var text strings.Builder
	random := rand.New(rand.NewPCG(7, 8))
	for i := range 200_000 {
		if i%15_000 == 14_999 {
			text.WriteString(rare[i/15_000%len(rare)] + "\n")
		}
		fmt.Fprintf(&text, routine[random.IntN(len(routine)*100-99)/100]+"\n", random.IntN(2))
	}
	return text.String()
}

func TestOverlapChangesNothingThatIsPrinted(t *testing.T) {
	text, from := longScript(), &source{name: "long.redis", echo: true}
	var overlapped, inTurn bytes.Buffer
	s := new(Shell).scratch(&overlapped, &overlapped)
	if err := s.replay(t.Context(), from, strings.NewReader(text), 0); err != nil {
		t.Fatal(err)
	}
	s = new(Shell).scratch(&inTurn, &inTurn)
	reader := script.NewReader(strings.NewReader(text), s.scriptOptions())
	for chunk := new(script.Chunk); reader.Read(chunk) == nil; {
		if err := s.runChunk(t.Context(), from, chunk); err != nil || s.flush() != nil {
			t.Fatal(err)
		}
	}
	got, want := strings.Split(overlapped.String(), "\n"), strings.Split(inTurn.String(), "\n")
	if len(got) != len(want) || len(want) < 400_000 {
		t.Fatalf("%d lines overlapped, and %d in turn", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("line %d is %q, want %q", i+1, got[i], want[i])
		}
	}
}
