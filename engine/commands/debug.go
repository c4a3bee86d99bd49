package commands

import (
	"encoding/hex"
	"fmt"

	"prevlen/engine"
	"prevlen/engine/encoding"
	"prevlen/engine/keyspace"
	"prevlen/engine/layout"
	"prevlen/engine/list"
	"prevlen/engine/str"
)

func debugCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name:    "OBJECT",
			Arity:   -2,
			Summary: "Tells how a value is stored.",
			Subcommands: []*engine.Command{
				{
					Name: "OBJECT ENCODING", Syntax: "key",
					Arity: 3, Flags: readOnly, Keys: subcommandKey, Run: objectEncoding,
					Summary: "Names a value's encoding, such as ziplist, linkedlist, listpack or quicklist for a list.",
					Cost:    "O(1)",
					Example: "CONFIG SET list-max-ziplist-entries 2\nRPUSH k a b\nOBJECT ENCODING k\nRPUSH k c\nOBJECT ENCODING k",
				},
			},
		},
		{
			Name:    "MEMORY",
			Arity:   -2,
			Summary: "Tells how much memory a key takes.",
			Subcommands: []*engine.Command{
				{
					Name: "MEMORY USAGE", Syntax: "key [SAMPLES count]",
					Arity: -3, Flags: readOnly, Keys: subcommandKey, Run: memoryUsage,
					Summary: "Returns the bytes that Redis takes for a key and its value, in the chosen version.",
					Cost:    "O(N) in the elements sampled",
					Example: "RPUSH k a b c\nMEMORY USAGE k",
				},
			},
		},
		{
			Name:  "DEBUG",
			Arity: -2, Flags: admin | perConnection,
			Summary: "Shows the inside of a value.",
			Subcommands: []*engine.Command{
				{
					Name: "DEBUG OBJECT", Syntax: "key",
					Arity: 3, Flags: admin | perConnection, Keys: subcommandKey, Run: debugObject,
					Summary: "Describes a value on one line: encoding, length and memory.",
					Cost:    "O(1)",
				},
				{
					Name: "DEBUG ZIPLIST", Syntax: "key",
					Arity: 3, Flags: admin | perConnection, Keys: subcommandKey, Run: debugBlock(layout.Ziplist),
					Summary: "Returns a ziplist's live bytes in hex. :show draws them.",
					Cost:    "O(N) in the bytes",
					Example: "RPUSH k a 7\nDEBUG ZIPLIST k",
				},
				{
					Name: "DEBUG LISTPACK", Syntax: "key",
					Arity: 3, Flags: admin | perConnection, Keys: subcommandKey, Run: debugBlock(layout.Listpack),
					Summary: "Returns a listpack's live bytes in hex. :show draws them.",
					Cost:    "O(N) in the bytes",
					Example: "CONFIG SET encodings 8\nRPUSH k a 7\nDEBUG LISTPACK k",
				},
			},
		},
	}
}

func objectEncoding(c *engine.Call, args [][]byte) error {
	e := c.DB.Find(args[0])
	if e == nil {
		return nullOr(c, nil)
	}
	c.Out.BulkString(e.Value.Encoding())
	return nil
}

func memoryUsage(c *engine.Call, args [][]byte) (err error) {
	samples := int64(5)
	for options := args[1:]; len(options) > 0; options = options[2:] {
		if len(options) < 2 || !is(options[0], "SAMPLES") {
			return errSyntax
		}
		samples, err = parseInt(options[1])
		if err != nil {
			return err
		}
		if samples < 0 {
			return errSyntax
		}
	}
	e := c.DB.Find(args[0])
	if e == nil {
		return nullOr(c, nil)
	}
	size := keyMemory(c.Engine.Settings.Version, e)
	if l, ok := e.Value.(*list.List); ok {
		c.Out.Int(size + l.Estimate(samples))
	} else {
		c.Out.Int(size + e.Value.Memory().Total()) // these take a sample of their own
	}
	return nil
}

// keyMemory is what Redis adds for the key itself.
func keyMemory(version encoding.Version, e *keyspace.Entry) int64 {
	const dictEntry = 24
	key := str.Stored(version, int64(len(e.Key)))
	if version == encoding.Redis8 { // the key is inside the value's object
		return (1 + key + 7) &^ 7
	}
	return dictEntry + layout.Allocated(key)
}

func debugObject(c *engine.Call, args [][]byte) error {
	e := c.DB.Find(args[0])
	if e == nil {
		return errNoSuchKey
	}
	v := e.Value.Layout(0, 0)
	var details string
	switch {
	case v.Encoding == layout.Ziplist:
		details = fmt.Sprintf(" zlbytes:%d", v.Size())
	case v.Block != nil:
		details = fmt.Sprintf(" bytes:%d", v.Size())
	case v.Chain != nil:
		details = fmt.Sprintf(" ql_nodes:%d ql_avg_node:%.2f ql_uncompressed_size:%d", v.Chain.Len, float64(v.Len)/float64(v.Chain.Len), v.Size())
	}
	c.Out.Status(fmt.Sprintf("Value at:%p refcount:1 encoding:%s length:%d%s memory:%d", e, v.Encoding, v.Len, details, v.Memory.Total()))
	return nil
}

// debugBlock makes DEBUG ZIPLIST and DEBUG LISTPACK.
func debugBlock(want layout.Encoding) engine.Handler {
	return func(c *engine.Call, args [][]byte) error {
		e := c.DB.Find(args[0])
		if e == nil {
			return errNoSuchKey
		}
		if e.Value.Encoding() != string(want) {
			return engine.Error("ERR Not a " + want + " encoded object.")
		}
		block := e.Value.(interface{ Block() []byte }).Block()
		if err := c.Afford(4 * int64(len(block))); err != nil { // in hex, and again in the reply
			return err
		}
		c.Out.Bulk(hex.AppendEncode(nil, block))
		return nil
	}
}
