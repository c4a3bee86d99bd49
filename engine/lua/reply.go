package lua

import (
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"prevlen/engine/resp"
	"prevlen/engine/zset/score"
)

// maxReplyDepth leaves room for EXEC's array within resp.MaxNesting.
const maxReplyDepth = resp.MaxNesting - 2

// tagged makes a table such as {ok = "PONG"}, which stands for a kind of reply.
func tagged(tag string, value glua.LValue) *glua.LTable {
	t := (*glua.LState).CreateTable(nil, 0, 1)
	t.RawSetString(tag, value)
	return t
}

func errorTable(reply string) *glua.LTable { return tagged("err", glua.LString(reply)) }

// errorText returns the text of an error table.
func errorText(value glua.LValue) (string, bool) {
	t, ok := value.(*glua.LTable)
	if !ok {
		return "", false
	}
	message, ok := t.RawGetString("err").(glua.LString)
	return string(message), ok
}

// readReply converts a command's reply to a Lua value.
func (vm *VM) readReply(reply []byte) (value glua.LValue, rest []byte) {
	vm.meter.tick()
	v, rest := resp.Next(reply)
	switch v.Kind {
	case resp.Bulk:
		return vm.newString(v.Text), rest
	case resp.Integer:
		return parseReplyNumber(v.Text), rest
	case resp.Status:
		return tagged("ok", glua.LString(v.Text)), rest
	case resp.Error:
		return tagged("err", glua.LString(v.Text)), rest
	case resp.Boolean:
		return glua.LBool(v.Text[0] == 't'), rest
	case resp.Double:
		return tagged("double", parseReplyNumber(v.Text)), rest
	case resp.BigNumber:
		return tagged("big_number", glua.LString(v.Text)), rest
	case resp.Verbatim:
		t := tagged("string", vm.newString(v.Text[len("txt:"):]))
		t.RawSetString("format", glua.LString(v.Text[:len("txt")]))
		return tagged("verbatim_string", t), rest
	case resp.Null:
		if vm.resp3 {
			return glua.LNil, rest
		}
		return glua.LFalse, rest
	case resp.Map, resp.Set:
		return vm.readKeyed(v, rest)
	}
	t := vm.root.CreateTable(min(v.Items, maxArray), 0)
	for i := range v.Items {
		value, rest = vm.readReply(rest)
		t.RawSetInt(i+1, value)
	}
	return t, rest
}

func parseReplyNumber(digits []byte) glua.LValue {
	x, _ := strconv.ParseFloat(string(digits), 64) // the engine wrote it
	return glua.LNumber(x)
}

// readKeyed converts a map to {map = {key = value}}, and a set to {set = {member = true}}.
func (vm *VM) readKeyed(header resp.Value, items []byte) (value glua.LValue, rest []byte) {
	t := vm.root.CreateTable(0, 1)
	tag, n := "set", header.Items
	if header.Kind == resp.Map {
		tag, n = "map", n/2
	}
	for range n {
		var key glua.LValue
		key, items = vm.readReply(items)
		value = glua.LTrue
		if header.Kind == resp.Map {
			value, items = vm.readReply(items)
		}
		t.RawSet(key, value)
	}
	return tagged(tag, t), items
}

// writeReply converts a script's result to a reply.
func (vm *VM) writeReply(out *resp.Writer, value glua.LValue, depth int) {
	vm.meter.tick()
	vm.makeRoom(out, "")
	switch v := value.(type) {
	case glua.LString:
		out.BulkString(vm.makeRoom(out, v))
	case glua.LNumber:
		out.Int(truncate(float64(v)))
	case glua.LBool:
		vm.writeBool(out, bool(v))
	case *glua.LTable:
		if depth == maxReplyDepth {
			out.Error("ERR reached lua stack limit")
		} else if !vm.writeScalarTable(out, v) {
			vm.writeAggregate(out, v, depth+1)
		}
	default:
		out.Null()
	}
}

// makeRoom grows the reply, within the limit, for a value that holds s.
func (vm *VM) makeRoom(out *resp.Writer, s glua.LString) string {
	const framing = 64
	out.Buf = vm.meter.grow(out.Buf, len(s)+framing)
	return string(s)
}

// writeBool writes a boolean as such only for a script that has asked for RESP3.
func (vm *VM) writeBool(out *resp.Writer, yes bool) {
	switch {
	case vm.resp3 && out.RESP3 && yes:
		out.Buf = append(out.Buf, "#t\r\n"...)
	case vm.resp3 && out.RESP3:
		out.Buf = append(out.Buf, "#f\r\n"...)
	case vm.resp3 || yes:
		out.Bool(yes)
	default:
		out.Null()
	}
}

// writeScalarTable writes a tagged table that stands for one value, if t is one.
func (vm *VM) writeScalarTable(out *resp.Writer, t *glua.LTable) bool {
	if message, ok := t.RawGetString("err").(glua.LString); ok {
		out.Error(strings.TrimRight(vm.makeRoom(out, message), "\r\n"))
		return true
	}
	if status, ok := t.RawGetString("ok").(glua.LString); ok {
		out.Status(vm.makeRoom(out, status))
		return true
	}
	if x, ok := t.RawGetString("double").(glua.LNumber); ok {
		out.Double(score.Append(nil, float64(x)))
		return true
	}
	if digits, ok := t.RawGetString("big_number").(glua.LString); ok {
		vm.writeBigNumber(out, digits)
		return true
	}
	verbatim, ok := t.RawGetString("verbatim_string").(*glua.LTable)
	return ok && vm.writeVerbatim(out, verbatim)
}

// writeBigNumber writes a string unless it has a number, which is all that a client can read.
func (vm *VM) writeBigNumber(out *resp.Writer, number glua.LString) {
	s := vm.makeRoom(out, number)
	digits := strings.TrimPrefix(s, "-")
	if out.RESP3 && digits != "" && strings.Trim(digits, "0123456789") == "" {
		out.Raw([]byte(string(resp.BigNumber) + s + "\r\n"))
	} else {
		out.BulkString(s)
	}
}

func (vm *VM) writeVerbatim(out *resp.Writer, t *glua.LTable) bool {
	format, hasFormat := t.RawGetString("format").(glua.LString)
	content, hasContent := t.RawGetString("string").(glua.LString)
	if !hasFormat || !hasContent {
		return false
	}
	out.Verbatim(vm.makeRoom(out, content))
	if out.RESP3 {
		at := len(out.Buf) - len("txt:\r\n") - len(content)
		copy(out.Buf[at:at+3], format[:min(3, len(format))]+"   ")
	}
	return true
}

func (vm *VM) writeAggregate(out *resp.Writer, t *glua.LTable, depth int) {
	if pairs, ok := t.RawGetString("map").(*glua.LTable); ok {
		out.Map(vm.count(pairs))
		for key, value := range vm.entries(pairs) {
			vm.writeReply(out, key, depth)
			vm.writeReply(out, value, depth)
		}
		return
	}
	if members, ok := t.RawGetString("set").(*glua.LTable); ok {
		out.Set(vm.count(members))
		for member := range vm.entries(members) {
			vm.writeReply(out, member, depth)
		}
		return
	}
	n := 0
	for item(t, n+1) != glua.LNil { // an array ends at its first nil
		n++
	}
	out.Array(n)
	for i := range n {
		vm.writeReply(out, item(t, i+1), depth)
	}
}

func (vm *VM) count(t *glua.LTable) (n int) {
	for range vm.entries(t) {
		n++
	}
	return n
}
