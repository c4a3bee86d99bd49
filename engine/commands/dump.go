package commands

import (
	"errors"
	"math"

	"prevlen/engine"
	"prevlen/engine/rdb"
)

func dumpCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "DUMP", Syntax: "key",
			Arity: 2, Flags: readOnly, Keys: oneKey, Run: dump,
			Summary: "Returns a key's value as bytes for RESTORE. A packed value appears just as it is stored.",
			Cost:    "O(N) in the size of the value",
			Example: "RPUSH k a\nDUMP k",
		},
		{
			Name: "RESTORE", Syntax: "key milliseconds payload [REPLACE] [ABSTTL] [IDLETIME seconds | FREQ frequency]",
			Arity: -4, Flags: write | denyOOM, Keys: oneKey, Run: restore,
			Summary: "Makes a key from the reply of DUMP, here or on a real server. A lifetime of 0 is none.",
			Cost:    "O(N) in the size of the value, and O(N log N) for a skiplist",
			Example: `RESTORE k 0 "\x00\x01a\t\x00o\x0c\xbeW\xdb\xb0\x1e\x05"` + "\nGET k",
		},
	}
}

func dump(c *engine.Call, args [][]byte) error {
	e := c.DB.Find(args[0])
	if e == nil {
		return nullOr(c, nil)
	}
	if err := c.Afford(rdb.BufferSize(e.Value)); err != nil {
		return err
	}
	settings := &c.Engine.Settings
	c.Out.Bulk(rdb.Dump(e.Value, settings.Version, settings.RDBCompression))
	return nil
}

func restore(c *engine.Call, args [][]byte) error {
	options, err := parseRestoreOptions(args[3:])
	if err != nil {
		return err
	}
	if !options.replace && c.DB.Has(args[0]) {
		return engine.Error("BUSYKEY Target key name already exists.")
	}
	ttl, err := parseInt(args[1])
	if err != nil {
		return err
	}
	if ttl < 0 {
		return engine.Error("ERR Invalid TTL value, must be >= 0")
	}
	decoded, err := rdb.Decode(args[2], c.Spare())
	if err != nil {
		return restoreError(err)
	}
	value := c.DB.NewValue(decoded.Kind)
	if err := decoded.Restore(args[0], value, c.Engine.Settings.Version); err != nil {
		return restoreError(err)
	}

	deadline := ttl
	if !options.absolute {
		deadline += c.Now() // a sum that overflows is in the past, as in Redis
	}
	if ttl == 0 {
		c.DB.Changed(c.DB.Put(args[0], decoded.Kind, value))
	} else if deadline > c.Now() || c.DB.Has(args[0]) { // else even a watcher must not notice
		c.DB.ExpireAt(c.DB.Put(args[0], decoded.Kind, value), deadline)
	}
	c.Out.OK()
	return nil
}

type restoreOptions struct{ replace, absolute bool }

// parseRestoreOptions checks IDLETIME and FREQ and drops them, since no key is ever evicted.
func parseRestoreOptions(args [][]byte) (options restoreOptions, err error) {
	var idle, frequency bool
	for ; len(args) > 0; args = args[1:] {
		switch {
		case is(args[0], "REPLACE"):
			options.replace = true
		case is(args[0], "ABSTTL"):
			options.absolute = true
		case is(args[0], "IDLETIME") && len(args) > 1 && !frequency:
			args, idle = args[1:], true
			err = checkUpTo(args[0], math.MaxInt64, "ERR Invalid IDLETIME value, must be >= 0")
		case is(args[0], "FREQ") && len(args) > 1 && !idle:
			args, frequency = args[1:], true
			err = checkUpTo(args[0], math.MaxUint8, "ERR Invalid FREQ value, must be >= 0 and <= 255")
		default:
			err = errSyntax
		}
		if err != nil {
			return options, err
		}
	}
	return options, nil
}

func checkUpTo(arg []byte, most int64, outside engine.Error) error {
	n, err := parseInt(arg)
	if err == nil && (n < 0 || n > most) {
		return outside
	}
	return err
}

func restoreError(err error) error {
	switch {
	case errors.Is(err, rdb.ErrFooter):
		return engine.Error("ERR DUMP payload version or checksum are wrong")
	case errors.Is(err, rdb.ErrTooLarge):
		return engine.ErrNoRoom
	case errors.Is(err, rdb.ErrOtherType):
		return engine.Error("ERR Bad data format: this engine lacks streams and the types of modules")
	case errors.Is(err, rdb.ErrFieldExpiry):
		return engine.Error("ERR Bad data format: this engine lacks the expiry of hash fields")
	}
	return engine.Error("ERR Bad data format")
}
