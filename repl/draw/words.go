package draw

import (
	"fmt"
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

func bytes(n int) string   { return wrap.Together(lang.Plural(n, "%d byte", "%d bytes", n)) }
func entries(n int) string { return lang.Plural(n, "%d entry", "%d entries", n) }
func nodes(n int) string   { return lang.Plural(n, "%d node", "%d nodes", n) }
func more(n int) string    { return faint.of(lang.Sprintf("%d more", n)) }

func moreInTwoLines(n int) (upper, lower string) {
	upper, lower, _ = strings.Cut(lang.Sprintf("%d more", n), " ")
	return faint.of(upper), faint.of(lower)
}

// members counts what a value of that type holds.
func members(t layout.Type, n int) string {
	switch t {
	case layout.List:
		return lang.Plural(n, "%d element", "%d elements", n)
	case layout.Hash:
		return lang.Plural(n, "%d field", "%d fields", n)
	case layout.String:
		return bytes(n)
	}
	return lang.Plural(n, "%d member", "%d members", n)
}

// number groups the digits of a count in threes.
func number[T int | int64](n T) string {
	s := strconv.FormatInt(int64(n), 10)
	for at := len(s) - 3; at > 0; at -= 3 {
		s = s[:at] + "," + s[at:]
	}
	return s
}

// size gives bytes exactly while they are few, and rounded after that.
func size[T int | int64](n T) string { return sizeBeside(int64(n), int64(n)) }

// sizeBeside rounds a size if the largest that it is compared with is rounded.
func sizeBeside(n, largest int64) string {
	switch {
	case largest < 100<<10 || n < 1<<10:
		return number(n) + " B"
	case n < 1<<20:
		return fmt.Sprintf("%.0f KB", float64(n)/(1<<10))
	case n < 1<<30:
		return fmt.Sprintf("%.1f MB", float64(n)/(1<<20))
	}
	return fmt.Sprintf("%.1f GB", float64(n)/(1<<30))
}

// amount is a size inside a sentence.
func amount[T int | int64](n T) string { return wrap.Together(size(n)) }

// redis names the version that stores a value.
func redis(v layout.Value) string {
	if v.Version == "" {
		return "Redis"
	}
	return wrap.Together("Redis " + resp.Text(v.Version))
}

func typeName(t layout.Type) string {
	switch t {
	case layout.List:
		return lang.Text("a list")
	case layout.Hash:
		return lang.Text("a hash")
	case layout.Set:
		return lang.Text("a set")
	case layout.SortedSet:
		return lang.Text("a sorted set")
	}
	return lang.Text("a string")
}

func encodingName(e layout.Encoding) string {
	switch e {
	case layout.Ziplist:
		return lang.Text("a ziplist")
	case layout.Listpack:
		return lang.Text("a listpack")
	case layout.Intset:
		return lang.Text("an intset")
	case layout.Linkedlist:
		return lang.Text("a linkedlist")
	case layout.Quicklist:
		return lang.Text("a quicklist")
	case layout.Skiplist:
		return lang.Text("a skiplist")
	case layout.Hashtable:
		return lang.Text("a hashtable")
	}
	return resp.Text(string(e))
}

// tag names what happened to an element or a node as a whole.
func tag(change layout.Change) string {
	switch {
	case change&layout.Written != 0:
		return newInk.of(lang.Text("new"))
	case change&layout.Edited != 0:
		return changedInk.of(lang.Text("changed"))
	case change&layout.Visited != 0:
		return strong.of(lang.Text("read"))
	}
	return ""
}

// cause says why a value changed its encoding.
func (c *canvas) cause(conversion layout.Conversion) string {
	limit := conversion.Limit
	switch conversion.Cause {
	case layout.NotInteger:
		return lang.Sprintf("%s is not an integer", c.inSentence(conversion.Value))
	case layout.Rebuilt:
		return lang.Text("it was built afresh")
	case layout.Shrunk:
		if limit.Measure == layout.EntryCount {
			return lang.Sprintf("it is down to %s, within half of %s", entries(int(limit.Used)), setting(limit))
		}
		return lang.Sprintf("it is down to %s, within half of what %s allows", bytes(int(limit.Used)), setting(limit))
	}
	if limit.Measure == layout.EntryCount && conversion.Type != layout.List {
		return lang.Sprintf("a count of %d exceeds %s", limit.Used, setting(limit))
	}
	return excess(limit)
}

// excess says how a limit was passed.
func excess(limit layout.Limit) string {
	switch {
	case limit.Measure == layout.EntryCount:
		return lang.Sprintf("entry %s exceeds %s", strconv.FormatInt(limit.Used, 10), setting(limit))
	case limit.Measure == layout.ValueLen && limit.Fill == 0 && limit.Setting != "":
		return lang.Sprintf("a %s-byte value exceeds %s", strconv.FormatInt(limit.Used, 10), setting(limit))
	case limit.Fill < 0:
		return lang.Sprintf("%s would exceed the %s that %s allows", amount(limit.Used), amount(limit.Max), setting(limit))
	}
	return lang.Sprintf("%s would exceed the safety limit of %s", amount(limit.Used), amount(limit.Max))
}

// setting is a limit as CONFIG SET takes it.
func setting(limit layout.Limit) string {
	value := limit.Max
	if limit.Fill != 0 {
		value = int64(limit.Fill)
	}
	return wrap.Together(limit.Setting + " " + strconv.FormatInt(value, 10))
}

func (c *canvas) inSentence(value layout.Excerpt) string {
	return valueInk.of(wrap.Together(c.quote(value, min(20, c.Width/3))))
}
