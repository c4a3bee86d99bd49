package layout

import "slices"

// MarkChanges marks as Written what an earlier layout of the same key lacks.
// For a new key that is the zero Value. Of a long value it marks only what it
// can be sure of from the kept ends.
func (v *Value) MarkChanges(before Value) {
	if before.Type != v.Type {
		before = Value{}
	}
	if v.Type == String && (before.Type == "" || !v.Bytes.Equal(before.Bytes)) {
		v.Change |= Written
	}
	old, pairs := before.Pairs(), v.Pairs()
	kept := make([]bool, len(pairs))
	for i, pair := range pairs {
		kept[i] = slices.ContainsFunc(old, pair.equal)
	}
	if v.Type == List {
		kept = commonSubsequence(old, pairs)
	}
	// What borders on the middle may have slid out of it.
	if len(old) < before.Len {
		middle := len(pairs) / 2
		for i := middle - 1; i >= 0 && !kept[i]; i-- {
			kept[i] = true
		}
		for i := middle; i < len(pairs) && !kept[i]; i++ {
			kept[i] = true
		}
	}
	all := v.Elements()
	for i, e := range all {
		if !kept[i*len(pairs)/len(all)] {
			e.Change |= Written
		}
	}
}

func (p Pair) equal(other Pair) bool {
	return p.Value.Equal(other.Value) && p.Mapped.Equal(other.Mapped)
}

// commonSubsequence reports which of now are in a longest one that it shares with old.
func commonSubsequence(old, now []Pair) []bool {
	// longest[i][j] is its length for old[i:] and now[j:].
	longest := make([][]int, len(old)+1)
	longest[len(old)] = make([]int, len(now)+1)
	for i := len(old) - 1; i >= 0; i-- {
		longest[i] = make([]int, len(now)+1)
		for j := len(now) - 1; j >= 0; j-- {
			longest[i][j] = max(longest[i+1][j], longest[i][j+1])
			if old[i].equal(now[j]) {
				longest[i][j] = longest[i+1][j+1] + 1
			}
		}
	}
	shared := make([]bool, len(now))
	for i, j := 0, 0; i < len(old) && j < len(now); {
		switch {
		case old[i].equal(now[j]):
			shared[j], i, j = true, i+1, j+1
		case longest[i+1][j] > longest[i][j+1]:
			i++
		default:
			j++
		}
	}
	return shared
}
