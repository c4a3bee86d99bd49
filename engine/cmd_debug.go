package engine

import (
	"encoding/hex"
	"fmt"

	"prevlen/engine/decimal"
	"prevlen/engine/resp"
)

// maxEmbstr is the longest string that Redis 3.2 to 8.0 keep inside the object's header.
const maxEmbstr = 44

func encodingName(e *entry) string {
	if !e.isText() {
		return e.list.Encoding()
	}
	switch _, isInt := decimal.Parse(e.text); {
	case e.kind == appendedKind || len(e.text) > maxEmbstr:
		return "raw"
	case isInt:
		return "int"
	}
	return "embstr"
}

func objectEncoding(c *Client, args [][]byte) error {
	e := c.db.find(args[0])
	if e == nil {
		return c.nullOr(nil)
	}
	c.out.BulkString(encodingName(e))
	return nil
}

// memoryUsage is exact, so it checks SAMPLES and then has no use for it.
func memoryUsage(c *Client, args [][]byte) error {
	for options := args[1:]; len(options) > 0; options = options[2:] {
		if len(options) < 2 || !is(options[0], "SAMPLES") {
			return errSyntax
		}
		if samples, err := parseInt(options[1]); err != nil {
			return err
		} else if samples < 0 {
			return errSyntax
		}
	}
	e := c.db.find(args[0])
	if e == nil {
		return c.nullOr(nil)
	}
	c.out.Int(entryCost(e) + textCost(e) + e.list.Size())
	return nil
}

func debugObject(c *Client, args [][]byte) error {
	e := c.db.find(args[0])
	if e == nil {
		return errNoSuchKey
	}
	var details string
	switch ziplist := e.list.Ziplist(); {
	case e.isText():
		details = fmt.Sprintf("length:%d", len(e.text))
	case ziplist != nil:
		details = fmt.Sprintf("length:%d zlbytes:%d", e.list.Len(), len(ziplist))
	default:
		details = fmt.Sprintf("length:%d", e.list.Len())
	}
	c.out.Status(fmt.Sprintf("Value at:%p refcount:1 encoding:%s %s memory:%d", e, encodingName(e), details, textCost(e)+e.list.Size()))
	return nil
}

func debugZiplist(c *Client, args [][]byte) error {
	e := c.db.find(args[0])
	switch {
	case e == nil:
		return errNoSuchKey
	case e.isText() || e.list.Ziplist() == nil:
		return replyError("ERR Not a ziplist encoded object.")
	case len(e.list.Ziplist()) > resp.MaxValue:
		return errReplyTooBig
	}
	c.out.BulkString(hex.EncodeToString(e.list.Ziplist()))
	return nil
}
