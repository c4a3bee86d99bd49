package lua

import (
	"bytes"
	"crypto/sha1"
	"encoding/hex"
	"errors"
)

// A script is charged its source and scriptOverhead against these.
const (
	maxLoaded      = 16 << 20 // what SCRIPT LOAD has stored, which stays
	maxEvaluated   = 1 << 20  // what EVAL has left, of which the oldest goes
	scriptOverhead = 512
)

var errCacheFull = errors.New("OOM The script cache is full. SCRIPT FLUSH empties it.") //nolint:staticcheck // a reply

type digest [2 * sha1.Size]byte

func sha1Hex(data []byte) (d digest) {
	sum := sha1.Sum(data)
	hex.Encode(d[:], sum[:])
	return d
}

// A cache holds compiled scripts by their SHA-1.
type cache struct {
	scripts       map[string]*Script
	evaluated     []*Script // oldest first
	evaluatedSize int
	loadedSize    int
}

// Compile returns the script with this source, and keeps it for a while.
func (c *cache) Compile(source []byte) (*Script, error) {
	sha := sha1Hex(source)
	if script := c.scripts[string(sha[:])]; script != nil {
		return script, nil
	}
	script, err := compileScript(string(source))
	if err != nil {
		return nil, err
	}
	script.SHA, script.size = string(sha[:]), len(source)+scriptOverhead
	if c.scripts == nil {
		c.scripts = map[string]*Script{}
	}
	c.scripts[script.SHA] = script
	c.evaluated = append(c.evaluated, script)
	for c.evaluatedSize += script.size; c.evaluatedSize > maxEvaluated; {
		oldest := c.evaluated[0]
		c.evaluated[0], c.evaluated = nil, c.evaluated[1:]
		c.evaluatedSize -= oldest.size
		if !oldest.loaded {
			delete(c.scripts, oldest.SHA)
		}
	}
	return script, nil
}

// Load is Compile, but keeps the script until Flush.
func (c *cache) Load(source []byte) (*Script, error) {
	script, err := c.Compile(source)
	if err != nil || script.loaded {
		return script, err
	}
	if c.loadedSize+script.size > maxLoaded {
		return nil, errCacheFull
	}
	c.loadedSize += script.size
	script.loaded = true
	return script, nil
}

// Find returns the script with this SHA-1, in either case, or nil.
func (c *cache) Find(sha []byte) *Script {
	if len(sha) != len(digest{}) {
		return nil
	}
	if script := c.scripts[string(sha)]; script != nil {
		return script
	}
	return c.scripts[string(bytes.ToLower(sha))]
}

// Flush forgets every script.
func (c *cache) Flush() { *c = cache{} }
