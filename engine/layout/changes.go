package layout

import "slices"

// MarkChanges marks as Written what an earlier layout of the same key lacks,
// and notes what is Gone since. For a new key that layout is the zero Value. Of
// a long value it tells only what it can be sure of from the kept ends.
func (v *Value) MarkChanges(before Value) {
	if before.Type != v.Type {
		before = Value{}
	}
	if v.Type == String && (before.Type == "" || !v.Bytes.Equal(before.Bytes)) {
		v.Change |= Written
	}
	old, now := before.Pairs(), v.Pairs()
	stayed, known := commonSubsequence(old, now)
	if v.Type != List {
		stayed = foundIn(old, now, func(a, b Pair) bool { return a.Value.Equal(b.Value) })
		known = foundIn(now, old, Pair.equal)
	}
	if len(old) < before.Len {
		doubtMiddle(known)
	}
	if len(now) < v.Len {
		doubtMiddle(stayed)
	}

	all := v.Elements()
	for i, e := range all {
		if !known[i*len(now)/len(all)] { // a pair may be two entries
			e.Change |= Written
		}
	}
	v.Gone = nil
	for i, pair := range old {
		if !stayed[i] {
			v.Gone = append(v.Gone, pair)
		}
	}
}

// doubtMiddle counts as found the elements that border on the middle, since
// the other layout may have them in the part that it left out.
func doubtMiddle(found []bool) {
	for i := len(found)/2 - 1; i >= 0 && !found[i]; i-- {
		found[i] = true
	}
	for i := len(found) / 2; i < len(found) && !found[i]; i++ {
		found[i] = true
	}
}

func (p Pair) equal(other Pair) bool {
	return p.Value.Equal(other.Value) && p.Mapped.Equal(other.Mapped)
}

func foundIn(pairs, others []Pair, same func(a, b Pair) bool) (found []bool) {
	for _, pair := range pairs {
		found = append(found, slices.ContainsFunc(others, func(other Pair) bool { return same(pair, other) }))
	}
	return found
}

// commonSubsequence reports which of old and of now are in a longest one.
func commonSubsequence(old, now []Pair) (inOld, inNow []bool) {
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
	inOld, inNow = make([]bool, len(old)), make([]bool, len(now))
	for i, j := 0, 0; i < len(old) && j < len(now); {
		switch {
		case old[i].equal(now[j]):
			inOld[i], inNow[j] = true, true
			i, j = i+1, j+1
		case longest[i+1][j] > longest[i][j+1]:
			i++
		default:
			j++
		}
	}
	return inOld, inNow
}
