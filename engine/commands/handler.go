package commands

import (
	"prevlen/engine"
	"prevlen/engine/keyspace"
)

// This file has the steps and the errors that many handlers share.

// The wording of these errors is protocol.
const (
	errSyntax      engine.Error = "ERR syntax error"
	errNotInteger  engine.Error = "ERR value is not an integer or out of range"
	errNotPositive engine.Error = "ERR value is out of range, must be positive"
	errNotFloat    engine.Error = "ERR value is not a valid float"
	errNoSuchKey   engine.Error = "ERR no such key"
	errNoSuchDB    engine.Error = "ERR DB index is out of range"
	errSameObject  engine.Error = "ERR source and destination objects are the same"
)

// find looks up a key that should hold a V. The entry is nil if the key is missing or holds another kind.
func find[V keyspace.Value](c *engine.Call, key []byte, kind keyspace.Kind) (e *keyspace.Entry, value V, err error) {
	e, err = c.DB.FindKind(key, kind)
	if e != nil {
		value = e.Value.(V)
	}
	return e, value, err
}

// create puts an empty V at a missing key.
func create[V keyspace.Value](c *engine.Call, key []byte, kind keyspace.Kind) (*keyspace.Entry, V) {
	e := c.DB.Create(key, kind)
	return e, e.Value.(V)
}

// store ends a command such as SORT STORE. It puts value at key, or deletes
// the key if value is empty, and answers with the length.
func store(c *engine.Call, key []byte, kind keyspace.Kind, value keyspace.Value) {
	c.Out.Int(int64(value.Len()))
	if value.Len() > 0 || c.DB.Has(key) {
		c.DB.Changed(c.DB.Put(key, kind, value))
	}
}

// length takes a missing key for an empty value.
func length(e *keyspace.Entry) int {
	if e == nil {
		return 0
	}
	return e.Value.Len()
}

// nullOr answers a lookup that found nothing: with its error, or else with null.
func nullOr(c *engine.Call, err error) error {
	if err == nil {
		c.Out.Null()
	}
	return err
}

// zeroOr is nullOr for commands that answer with a number.
func zeroOr(c *engine.Call, err error) error {
	if err == nil {
		c.Out.Int(0)
	}
	return err
}

func writeStrings(c *engine.Call, values ...string) {
	for _, value := range values {
		c.Out.BulkString(value)
	}
}
