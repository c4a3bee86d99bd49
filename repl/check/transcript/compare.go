package transcript

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/resp"
)

// Leeway is how two right replies to one command may differ.
type Leeway struct {
	Unordered int  // the values come in any order, in groups of this size
	Floats    bool // a number may have other digits, as in 0.10000000000000001
}

// An Actual is what a command really answered, as a flat run of values.
type Actual struct {
	leaves []leaf
	groups []group
}

// A leaf is a scalar or an empty array.
type leaf struct {
	kind   resp.Kind
	text   string
	place  int // in its array, from 1
	floats bool
}

// A group is a run of leaves whose order does not count.
type group struct{ from, to, size int }

// Flatten reads the replies to a command, which are several if it was repeated.
func Flatten(replies []byte, leeway Leeway) Actual {
	var a Actual
	for len(replies) > 0 {
		replies = a.add(replies, 0, leeway)
	}
	return a
}

// FlattenExec reads the reply to EXEC, given the leeway of each queued command.
func FlattenExec(reply []byte, leeways []Leeway) Actual {
	header, rest := resp.Next(reply)
	if header.Items == 0 || header.Items != len(leeways) {
		return Flatten(reply, Leeway{})
	}
	var a Actual
	for i, leeway := range leeways {
		rest = a.add(rest, i+1, leeway)
	}
	return a
}

func (a *Actual) add(reply []byte, place int, leeway Leeway) (rest []byte) {
	value, rest := resp.Next(reply)
	if value.Items == 0 {
		a.leaves = append(a.leaves, leaf{value.Kind, string(value.Text), place, leeway.Floats})
		return rest
	}
	from := len(a.leaves)
	for i := range value.Items {
		rest = a.add(rest, i+1, Leeway{Floats: leeway.Floats})
	}
	if leeway.Unordered > 0 {
		a.groups = append(a.groups, group{from, len(a.leaves), leeway.Unordered})
	}
	return rest
}

// Values returns the strings in the reply.
func (a Actual) Values() (values []string) {
	for _, l := range a.leaves {
		if l.kind == resp.Bulk {
			values = append(values, l.text)
		}
	}
	return values
}

// Matches reports whether the printed reply means the same as the actual one.
func (r *Reply) Matches(actual Actual) bool {
	_, ok := r.Span(actual)
	return ok
}

// Span is Matches, and also tells how many lines the reply takes. Lines that
// could be prose belong to a reply only if they make it right.
func (r *Reply) Span(actual Actual) (lines int, ok bool) {
	if len(r.lines) == 0 || len(actual.leaves) == 0 {
		return r.certain, false
	}
	if only := actual.leaves[0]; len(actual.leaves) == 1 && only.place == 0 {
		first := r.lines[0]
		if only.kind == resp.Bulk && first.text() == only.text && first.items[0].style == bare ||
			only.kind == resp.Bulk && len(first.items) > 1 && first.value() == only.text { // JSON, printed raw
			return 1, true
		}
		return 1, len(first.items) == 1 && r.same(first.items[0], only, false)
	}
	items := r.items(r.certain)
	for lines = r.certain; lines < len(r.lines) && len(items) < len(actual.leaves) && !r.Elided(); lines++ {
		items = append(items, r.lines[lines].items...)
	}
	if r.sameItems(items, actual) {
		return lines, true
	}
	return r.certain, false
}

// FirstDifference is the index of the first line that is wrong.
func (r *Reply) FirstDifference(actual Actual) int {
	leaves := actual.leaves
	for i, line := range r.lines[:r.certain] {
		for _, it := range line.items {
			if len(leaves) == 0 || !r.same(it, leaves[0], true) {
				return i
			}
			leaves = leaves[1:]
		}
	}
	return r.certain
}

// sameItems matches as a glob does, with an ellipsis for the star.
func (r *Reply) sameItems(items []item, actual Actual) bool {
	leaves := actual.inOrderOf(items)
	afterStar, resume := -1, 0
	i, l := 0, 0
	for l < len(leaves) {
		switch {
		case i < len(items) && items[i].style == ellipsis:
			i++
			afterStar, resume = i, l
		case i < len(items) && r.same(items[i], leaves[l], len(items) > 1):
			i, l = i+1, l+1
		case afterStar >= 0:
			resume++
			i, l = afterStar, resume
		default:
			return false
		}
	}
	return !slices.ContainsFunc(items[i:], func(it item) bool { return it.style != ellipsis })
}

// inOrderOf returns the leaves with each unordered run in the order of the items.
func (a Actual) inOrderOf(items []item) []leaf {
	if len(a.groups) == 0 || len(items) != len(a.leaves) {
		return a.leaves
	}
	leaves := slices.Clone(a.leaves)
	for _, g := range a.groups {
		starts := map[string][]int{}
		for at := g.from; at+g.size <= g.to; at += g.size {
			starts[a.leaves[at].text] = append(starts[a.leaves[at].text], at)
		}
		for at := g.from; at+g.size <= g.to; at += g.size {
			name := items[at].value
			if len(starts[name]) == 0 {
				name = items[at].text
			}
			if len(starts[name]) == 0 {
				return a.leaves
			}
			start := starts[name][0]
			starts[name] = starts[name][1:]
			for i := range g.size {
				leaves[at+i].text = a.leaves[start+i].text
			}
		}
	}
	return leaves
}

// same compares one value, and its place. Among several, numbers may be left out.
func (r *Reply) same(it item, l leaf, several bool) bool {
	switch {
	case r.loose:
		if it.style == quoted && l.kind != resp.Bulk {
			it.style, it.value, _ = cutValue(it.value)
		}
	case l.floats && l.place > 0 && (it.nested || it.style == double || it.number == 2 && l.place%2 == 0): // RESP3 pairs each member with its score
	case it.number > 0 && it.number != l.place,
		it.number == anyPlace && l.place == 0,
		it.number == 0 && l.place > 0 && it.style != bare && !several:
		return false
	}
	return sameValue(it, l)
}

func sameValue(it item, l leaf) bool {
	word := strings.ToLower(it.value)
	switch l.kind {
	case resp.Integer, resp.BigNumber:
		return it.value == l.text && (it.style == integer || it.style == bare) || word == "true" && l.text == "1" || word == "false" && l.text == "0"
	case resp.Status:
		return it.value == l.text && it.style != failure || it.style == bare && word == strings.ToLower(l.text)
	case resp.Error:
		return (it.style == failure || it.style == bare) && (sameError(it.value, l.text) || sameError(it.text, l.text))
	case resp.Null:
		return it.style == null || it.style == bare && (word == "nil" || word == "null" || word == "none")
	case resp.Boolean:
		return word == "true" && l.text == "t" || word == "false" && l.text == "f"
	case resp.Array, resp.Set, resp.Map:
		return it.style == empty
	}
	switch it.style {
	case quoted, bare, status, double:
		return it.value == l.text || it.text == l.text && it.style == bare || it.text == `"`+l.text+`"` ||
			(l.floats || l.kind == resp.Double) && sameFloat(it.value, l.text) || abbreviates(it.value, l.text)
	}
	return it.style == ellipsis && it.text == l.text
}

func sameFloat(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return errX == nil && errY == nil && (x == y || math.Abs(x-y) < 1e-15*math.Abs(x))
}

// abbreviates reports whether printed is a long value with dots for its middle or end.
func abbreviates(printed, value string) bool {
	head, tail, found := strings.Cut(strings.ReplaceAll(printed, "…", "..."), "...")
	tail = strings.TrimLeft(tail, ".")
	return found && len(value) > len(head)+len(tail) && strings.HasPrefix(value, head) && strings.HasSuffix(value, tail)
}

// sameError allows for the rewording that errors get between versions: most
// words of the shorter text are in the longer, not counting the code.
func sameError(printed, actual string) bool {
	if printed == actual {
		return true
	}
	a, b := errorWords(printed), errorWords(actual)
	if len(a) > len(b) {
		a, b = b, a
	}
	shared := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			shared++
		}
	}
	return len(a) > 0 && 4*shared >= 3*len(a) || len(a) == 0 && strings.HasPrefix(actual, strings.TrimRight(printed, ".… ")+" ")
}

func errorWords(message string) []string {
	const most = 16
	_, message, _ = strings.Cut(strings.ToLower(message), " ")
	words := strings.FieldsFunc(message, func(r rune) bool { return r < 'a' || r > 'z' })
	return words[:min(len(words), most)]
}
