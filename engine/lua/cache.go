package lua

import (
	"bytes"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// The memory that compiled scripts may take.
const (
	maxLoaded    = 16 << 20 // what SCRIPT LOAD has stored, which stays
	maxEvaluated = 4 << 20  // what EVAL has left, of which the oldest goes
)

// SHALen is the length of a script's name.
const SHALen = 2 * sha1.Size

var errCacheFull = errors.New("OOM the script cache is full; SCRIPT FLUSH empties it")

func sha1Hex(data []byte) (d [SHALen]byte) {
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
	script.SHA, script.size = string(sha[:]), len(source)+shrink(script.proto)
	if c.scripts == nil {
		c.scripts = map[string]*Script{}
	}
	c.scripts[script.SHA] = script
	c.evaluated = append(c.evaluated, script)
	for c.evaluatedSize += script.size; c.evaluatedSize > maxEvaluated && len(c.evaluated) > 1; {
		oldest := c.evaluated[0]
		c.evaluated[0], c.evaluated = nil, c.evaluated[1:]
		c.evaluatedSize -= oldest.size
		if !oldest.loaded {
			delete(c.scripts, oldest.SHA)
		}
	}
	return script, nil
}

// shrink drops the 16 KB of spare room that the compiler leaves in each
// function, and returns about how many bytes are left.
func shrink(proto *glua.FunctionProto) int {
	const perFunction, perInstruction = 2 << 10, 64
	proto.Code, proto.DbgSourcePositions = slices.Clone(proto.Code), slices.Clone(proto.DbgSourcePositions)
	proto.DbgCalls = slices.Clone(proto.DbgCalls)
	size := perFunction + perInstruction*len(proto.Code)
	for _, inner := range proto.FunctionPrototypes {
		size += shrink(inner)
	}
	return size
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
	if len(sha) != SHALen {
		return nil
	}
	if script := c.scripts[string(sha)]; script != nil {
		return script
	}
	return c.scripts[string(bytes.ToLower(sha))]
}

// Flush forgets every script.
func (c *cache) Flush() { *c = cache{} }
