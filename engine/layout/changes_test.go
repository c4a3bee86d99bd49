package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// inBlock lays out words as the entries of a block.
func inBlock(t Type, words ...string) Value {
	per := 1
	if t.Paired() {
		per = 2
	}
	v := Value{Type: t, Len: len(words) / per, Block: &Block{}}
	for i, word := range words {
		if (Range{0, v.Len - 1}).Keeps(i / per) {
			v.Block.Entries = append(v.Block.Entries, Entry{Element: Element{Index: i, Value: NewExcerpt([]byte(word))}})
		}
	}
	return v
}

func TestMarkChanges(t *testing.T) {
	var numbers []string
	for i := range 100 {
		numbers = append(numbers, fmt.Sprint(i))
	}
	long := strings.Join(numbers, " ")
	for _, c := range []struct {
		valueType   Type
		before, now string
		want        []int
		gone        string
	}{
		{List, "", "a b", []int{0, 1}, ""},
		{List, "b a", "c b a", []int{0}, ""},
		{List, "a b c", "c a b", []int{0}, "c"},
		{List, "a b", "b a", []int{0}, "b"},
		{List, "a b c", "a x c", []int{1}, "b"},
		{List, "a b", "a b a", []int{2}, ""},
		{List, "a b c", "b c", nil, "a"},
		{List, long, long + " x", []int{100}, ""},
		{List, long, "x " + long, []int{0}, ""},
		{List, long, strings.Join(numbers[1:99], " "), nil, "0 99"},
		{List, long, strings.Join(numbers[20:80], " "), nil, ""},
		{Set, "a b c", "c d a", []int{1}, "b"},
		{Hash, "e 0 f 1 g 2", "f 1 g 3 h 2", []int{2, 3, 4, 5}, "e"},
	} {
		v := inBlock(c.valueType, strings.Fields(c.now)...)
		v.MarkChanges(inBlock(c.valueType, strings.Fields(c.before)...))
		var got []int
		for _, e := range v.Elements() {
			if e.Change == Written {
				got = append(got, e.Index)
			}
		}
		var gone []string
		for _, pair := range v.Gone {
			gone = append(gone, string(pair.Value.Head))
		}
		if !slices.Equal(got, c.want) || strings.Join(gone, " ") != c.gone {
			t.Errorf("from %.20q to %.20q: %v are new and %v gone, want %v and [%s]", c.before, c.now, got, gone, c.want, c.gone)
		}
	}
}

func TestMarkChangesOfAString(t *testing.T) {
	of := func(s string) Value { return Value{Type: String, Bytes: NewExcerpt([]byte(s))} }
	for _, c := range []struct {
		before, now Value
		want        Change
	}{{of("a"), of("a"), 0}, {of("a"), of("b"), Written}, {Value{}, of(""), Written}} {
		if c.now.MarkChanges(c.before); c.now.Change != c.want {
			t.Errorf("from %+v to %+v", c.before, c.now)
		}
	}
}
