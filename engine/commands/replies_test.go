package commands

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"prevlen/engine"
)

// storages are settings that give short values each of their encodings.
var storages = []string{
	"encodings 3.0",
	"list-max-ziplist-entries 3",
	"list-max-ziplist-entries 0 hash-max-ziplist-entries 0 zset-max-ziplist-entries 0 set-max-intset-entries 0",
	"encodings 6.2",
	"encodings 6.2 list-max-ziplist-size 2 list-compress-depth 1",
	"encodings 8",
	"encodings 8 list-max-listpack-size 2 hash-max-listpack-entries 2 zset-max-listpack-entries 2 set-max-listpack-entries 2",
}

// Each line of a transcript is "COMMAND => reply", with a blank for each CRLF of the reply.
func TestRepliesOnEveryEncoding(t *testing.T) {
	paths, _ := filepath.Glob("testdata/replies/*.txt")
	if len(paths) == 0 {
		t.Fatal("no transcripts")
	}
	for _, path := range paths {
		for _, storage := range storages {
			t.Run(fmt.Sprint(filepath.Base(path), "/", storage), func(t *testing.T) {
				transcript, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				c := stillEngine().NewClient(engine.Peer{})
				expect(t, c, "CONFIG SET "+storage, "+OK")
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
	c := stillEngine().NewClient(engine.Peer{})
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
	for _, parent := range Table().Commands() {
		for _, cmd := range append([]*engine.Command{parent}, parent.Subcommands...) {
			c := stillEngine().NewClient(engine.Peer{})
			for line := range strings.Lines(cmd.Example) {
				if reply := do(c, line); reply == "" || reply[0] == '-' {
					t.Errorf("%s: %q gives %q", cmd.Name, line, reply)
				}
			}
		}
	}
}

func TestLackedCommandsSaySo(t *testing.T) {
	c := stillEngine().NewClient(engine.Peer{})
	for _, line := range []string{"xadd s * f v", "PUBLISH c m", "GEOADD g 0 0 m", "SETBIT b 0 1", "PFADD p e", "json.set j $ 1", "FT.SEARCH i q"} {
		if reply := do(c, line); !strings.Contains(reply, "a real server") {
			t.Errorf("%s gives %q", line, reply)
		}
	}
	for _, name := range []string{"LPUSH", "LPUHS", "www.example", "JSON."} {
		if Lacks([]byte(name)) {
			t.Errorf("%s is said to be lacked", name)
		}
	}
}
