package engine

import (
	"math"

	"prevlen/engine/compact"
	"prevlen/engine/encoding"
	"prevlen/engine/hash"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/list"
	"prevlen/engine/set"
	"prevlen/engine/str"
	"prevlen/engine/zset"
)

// This file ties the types of value to the engine.

// Settings decide how values are stored.
type Settings struct {
	Version         encoding.Version // whose storage is used
	List            list.Config
	Hash, Set, ZSet compact.Config
	RDBCompression  bool
	ScriptMillis    int64 // how long a script may run; 0 is no limit
}

// DefaultSettings are those that a version of Redis starts with.
func DefaultSettings(version encoding.Version) Settings {
	return Settings{
		Version: version, List: list.Defaults(version), RDBCompression: true, ScriptMillis: 5000,
		Hash: hash.Defaults(version), Set: set.Defaults(version), ZSet: zset.Defaults(version),
	}
}

func (s *Settings) newValue(kind keyspace.Kind) keyspace.Value {
	switch kind {
	case keyspace.List:
		return list.New(&s.List)
	case keyspace.Hash:
		return hash.New(&s.Hash)
	case keyspace.Set:
		return set.New(&s.Set)
	case keyspace.ZSet:
		return zset.New(&s.ZSet)
	default:
		return str.New(&s.Version)
	}
}

func clone(value keyspace.Value) keyspace.Value {
	switch v := value.(type) {
	case *list.List:
		return v.Clone()
	case *hash.Hash:
		return v.Clone()
	case *set.Set:
		return v.Clone()
	case *zset.ZSet:
		return v.Clone()
	default:
		return v.(*str.String).Clone()
	}
}

// conversions counts the changes of encoding among the values of a kind, and describes the latest.
func (s *Settings) conversions(kind keyspace.Kind) (count int64, last *layout.Conversion) {
	switch kind {
	case keyspace.List:
		return s.List.Conversions, &s.List.LastConversion
	case keyspace.Hash:
		return s.Hash.Conversions, &s.Hash.LastConversion
	case keyspace.Set:
		return s.Set.Conversions, &s.Set.LastConversion
	default:
		return s.ZSet.Conversions, &s.ZSet.LastConversion
	}
}

// elementSize is about the most that an element takes in the larger encoding of its kind, beyond its bytes.
func (s *Settings) elementSize(kind keyspace.Kind) int64 {
	switch {
	case kind == keyspace.String:
		return 0
	case kind != keyspace.List:
		return compact.ElementSize
	case s.Version == encoding.Redis30:
		return 24 // a linked node
	default:
		return 4 // an entry's header
	}
}

// largeValue is the size from which one value's conversion could matter to the memory budget.
const largeValue = 64 << 10

// conversionSize is about how much a large value would take if it were encoded afresh.
func (s *Settings) conversionSize(e *keyspace.Entry) int64 {
	size := e.Value.Size()
	if layout.Encoding(e.Value.Encoding()) == layout.Quicklist {
		size = e.Value.Layout(0, 0).Size() // before compression
	} else if !isOneBlock(e.Value) {
		return size
	}
	return size + int64(e.Value.Len())*s.elementSize(e.Kind)
}

// isOneBlock reports whether a value is in one of the encodings that a write may convert.
func isOneBlock(value keyspace.Value) bool {
	name := layout.Encoding(value.Encoding())
	return name == layout.Ziplist || name == layout.Listpack || name == layout.Intset
}

// Encodings tells whose storage is used.
func (e *Engine) Encodings() encoding.Version {
	e.lock()
	defer e.unlock()
	return e.Settings.Version
}

// Under returns the settings as a switch to a version leaves them: another version starts from its own limits.
func (s *Settings) Under(version encoding.Version) Settings {
	if version == s.Version {
		return *s
	}
	next := DefaultSettings(version)
	next.RDBCompression, next.ScriptMillis, next.List.Conversions = s.RDBCompression, s.ScriptMillis, s.List.Conversions
	return next
}

// Configure puts settings in force. If their version is another, it rebuilds every value.
func (c *Call) Configure(next Settings) error {
	e, old := c.Engine, c.Engine.Settings
	e.Settings = next
	e.values.Clear() // a quicklist keeps the settings that it was made under
	if next.Version == old.Version {
		return nil
	}
	defer e.setLevel(e.observer.level)
	done, all := e.rebuild(math.MaxInt, c.Spare())
	if all {
		return nil
	}
	e.Settings = old
	e.Settings.List.Trace = nil // a rebuild is not traced
	e.values.Clear()
	if done > 0 {
		e.rebuild(done, math.MaxInt64)
	}
	return ErrNoRoom
}

// rebuild encodes up to most values afresh. It stops when the data has grown,
// or a large value would make it grow, by more than spare bytes.
func (e *Engine) rebuild(most int, spare int64) (done int, all bool) {
	before := e.values.Bytes()
	for i := range e.dbs {
		for entry := range e.dbs[i].keys.All() {
			large := entry.Size() > largeValue && entry.Kind != keyspace.String
			if large && e.values.Bytes()-before+e.Settings.conversionSize(entry) > spare {
				return done, false
			}
			entry.Value.Rebuild()
			e.dbs[i].Resized(entry)
			done++
			if done == most || e.values.Bytes()-before > spare {
				return done, false
			}
		}
	}
	return done, true
}
