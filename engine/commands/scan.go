package commands

import (
	"strconv"
	"strings"

	"prevlen/engine"
	"prevlen/engine/keyspace"
)

// This file has what SCAN, HSCAN, SSCAN and ZSCAN share.

func parseCursor(arg []byte) (uint64, error) {
	cursor, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimLeft(string(arg), " \t\n\v\f\r"), "+"), 10, 64)
	if err != nil {
		return 0, engine.Error("ERR invalid cursor")
	}
	return cursor, nil
}

type scanOptions struct {
	pattern  string
	count    int
	kind     []byte // nil for any type
	noValues bool
}

// parseScanOptions takes the kind of value that is scanned, with String for SCAN itself.
func parseScanOptions(args [][]byte, of keyspace.Kind) (scanOptions, error) {
	o := scanOptions{pattern: "*", count: 10}
	for len(args) > 0 {
		used := 2
		switch {
		case is(args[0], "NOVALUES") && of == keyspace.Hash:
			o.noValues, used = true, 1
		case is(args[0], "NOVALUES"):
			return o, engine.Error("ERR NOVALUES option can only be used in HSCAN")
		case len(args) < 2:
			return o, errSyntax
		case is(args[0], "MATCH"):
			o.pattern = string(args[1])
		case is(args[0], "TYPE") && of == keyspace.String:
			o.kind = append([]byte{}, args[1]...)
		case is(args[0], "COUNT"):
			count, err := parseInt(args[1])
			if err != nil {
				return o, err
			}
			if count < 1 {
				return o, errSyntax
			}
			o.count = int(count)
		default:
			return o, errSyntax
		}
		args = args[used:]
	}
	return o, nil
}

// window gives the positions that one call visits, of so many. start is also the next cursor.
func (o scanOptions) window(cursor uint64, positions int) (start, end int) {
	end = positions
	if cursor != 0 {
		end = int(min(cursor, uint64(positions)))
	}
	return max(end-o.count, 0), end
}
