package engine

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each line of a transcript is "COMMAND => reply", with a blank for each CRLF of the reply.
func TestRepliesOnBothEncodings(t *testing.T) {
	paths, _ := filepath.Glob("testdata/replies/*.txt")
	if len(paths) == 0 {
		t.Fatal("no transcripts")
	}
	for _, path := range paths {
		for _, maxEntries := range []int64{512, 3, 0} {
			t.Run(fmt.Sprint(filepath.Base(path), "/", maxEntries), func(t *testing.T) {
				transcript, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				c := stillEngine().NewClient(Peer{})
				c.engine.lists.MaxEntries = maxEntries
				c.engine.openLimit = int(maxEntries) % 3 // none or two, so that keys are shelved too
				for line := range strings.Lines(string(transcript)) {
					if command, reply, found := strings.Cut(strings.TrimSuffix(line, "\n"), " => "); found {
						expect(t, c, command, reply)
					}
				}
			})
		}
	}
}

type vector struct {
	Name       string
	MaxEntries int64 `json:"list-max-ziplist-entries"`
	MaxValue   int64 `json:"list-max-ziplist-value"`
	Steps      []struct {
		Command       []string
		Encoding, Hex string
	}
}

func TestRedis30Vectors(t *testing.T) {
	file, err := os.Open("testdata/ziplist-vectors.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	sequences := 0
	for decoder := json.NewDecoder(file); decoder.More(); sequences++ {
		var v vector
		if err := decoder.Decode(&v); err != nil {
			t.Fatal(err)
		}
		t.Run(v.Name, v.replay)
	}
	if sequences != 26 {
		t.Errorf("read %d sequences, want 26", sequences)
	}
}

func (v vector) replay(t *testing.T) {
	c := stillEngine().NewClient(Peer{})
	expect(t, c, fmt.Sprintf("CONFIG SET list-max-ziplist-entries %d list-max-ziplist-value %d", v.MaxEntries, v.MaxValue), "+OK")
	for i, step := range v.Steps {
		var args [][]byte
		for _, word := range step.Command {
			args = append(args, []byte(word))
		}
		c.Do(args)
		encoding := strings.Join(texts(c.Do(request("OBJECT ENCODING k"))), "")
		hex := strings.Join(texts(c.Do(request("DEBUG ZIPLIST k"))), "")
		if encoding != step.Encoding || hex != step.Hex {
			t.Fatalf("step %d, %.60q:\n got %s %s\nwant %s %s", i, step.Command, encoding, hex, step.Encoding, step.Hex)
		}
	}
}

func TestEveryExampleRuns(t *testing.T) {
	for _, parent := range Commands() {
		for _, cmd := range append([]*Command{parent}, parent.Subcommands...) {
			c := stillEngine().NewClient(Peer{})
			for line := range strings.Lines(cmd.Example) {
				if reply := do(c, line); reply == "" || reply[0] == '-' {
					t.Errorf("%s: %q gives %q", cmd.Name, line, reply)
				}
			}
		}
	}
}

func TestLackedCommandsSaySo(t *testing.T) {
	c := stillEngine().NewClient(Peer{})
	if reply := do(c, "hset h f v"); !strings.Contains(reply, "lacks") || !strings.Contains(reply, "-u") {
		t.Errorf("HSET gives %q", reply)
	}
	for _, name := range lacking {
		if !Lacks([]byte(name)) || Lookup([]byte(name)) != nil {
			t.Errorf("%s is out of order, or is not lacked", name)
		}
	}
}
