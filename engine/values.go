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

// lastConversion is the latest change of encoding among the values of a kind.
func (s *Settings) lastConversion(kind keyspace.Kind) *layout.Conversion {
	var last layout.Conversion
	switch kind {
	case keyspace.List:
		last = s.List.LastConversion
	case keyspace.Hash:
		last = s.Hash.LastConversion
	case keyspace.Set:
		last = s.Set.LastConversion
	default:
		last = s.ZSet.LastConversion
	}
	return &last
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
	if next.Version == old.Version {
		return nil
	}
	defer e.setLevel(e.observer.level)
	if e.rebuild(c.Spare()) {
		return nil
	}
	e.Settings = old
	e.Settings.List.Trace = nil
	e.rebuild(math.MaxInt64)
	return ErrNoRoom
}

// rebuild encodes every value afresh. It gives up if the data grows by more than spare bytes.
func (e *Engine) rebuild(spare int64) bool {
	e.values.Clear()
	before := e.values.Bytes()
	for i := range e.dbs {
		for entry := range e.dbs[i].All() {
			entry.Value.Rebuild()
			e.dbs[i].Resized(entry)
			if e.values.Bytes()-before > spare {
				return false
			}
		}
	}
	return true
}
