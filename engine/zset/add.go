package zset

import (
	"bytes"
	"math"
	"slices"

	"prevlen/engine/compact"
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/layout"
)

// Options are a set of ZADD's.
type Options uint8

// The options.
const (
	OnlyNew      Options = 1 << iota // NX
	OnlyExisting                     // XX
	OnlyGreater                      // GT
	OnlyLess                         // LT
	Increment                        // INCR
)

// An Outcome is what Add did.
type Outcome uint8

// The outcomes.
const (
	Refused    Outcome = iota // by an option
	NotANumber                // the increment was the opposite infinity, and nothing was done
	Unchanged
	Updated
	Added
)

// Add gives a member a score, as far as the options allow, and returns the score that it asked for.
func (z *ZSet) Add(member []byte, score float64, options Options) (float64, Outcome) {
	f, exists := z.find(member)
	old := f.score
	if exists && options&Increment != 0 {
		score += old
	}
	switch {
	case exists && options&OnlyNew != 0, !exists && options&OnlyExisting != 0:
		return score, Refused
	case !exists:
		z.require(compact.Needs{Entries: z.Len() + 1, Longest: len(member), Size: len(member)})
		z.storage.insert(member, score)
		return score, Added
	case math.IsNaN(score):
		return score, NotANumber
	case options&OnlyGreater != 0 && score <= old, options&OnlyLess != 0 && score >= old:
		return score, Refused
	case score == old:
		return score, Unchanged
	}
	z.storage.update(member, f, score)
	return score, Updated
}

// Set gives a member a score, and reports whether it is new.
func (z *ZSet) Set(member []byte, score float64) (added bool) {
	_, outcome := z.Add(member, score, 0)
	return outcome == Added
}

// Expect comes before a command adds items, which are scores and members in
// turn. Redis 8 converts at once if they are too many, even if they are not new.
func (z *ZSet) Expect(items [][]byte) {
	if z.config.Version == encoding.Redis8 {
		z.require(compact.Needs{Entries: len(items) / 2})
	}
	if z.Len() == 0 && z.isSmall() && int64(len(items)/2) <= z.config.MaxEntries {
		z.small.Reserve(len(items), compact.NeedsOf(items...).Size)
	}
}

// require converts a small sorted set unless it may meet the needs. Their size
// is what is about to be added.
func (z *ZSet) require(needs compact.Needs) {
	if !z.isSmall() {
		return
	}
	needs.Size += z.small.Entries.Size()
	if !z.config.Allows(needs) {
		z.convert(layout.Exceeded, z.config.Exceeded(needs))
	}
}

// Convert makes the sorted set a skiplist whatever its size, as SORT does.
func (z *ZSet) Convert() {
	if z.isSmall() {
		z.convert(layout.Rebuilt, layout.Limit{})
	}
}

func (z *ZSet) convert(cause layout.Cause, limit layout.Limit) {
	z.conversion = z.config.Record(layout.Conversion{From: z.small.Encoding(), To: layout.Skiplist, Cause: cause, Limit: limit, Len: z.Len()})
	scores := Collect(z.All(), z.Len(), math.MaxInt64)
	z.storage, z.small = newLarge(scores, Sorted(scores)), pairs{}
}

// Scores maps members to scores, in no order. A sorted set is made of one in
// a single pass.
type Scores = hashtable.Map[float64]

// An Element is a member, as its Key, and its score, as its Value.
type Element = hashtable.Entry[float64]

// OrderSize is about the bytes that Fill takes for each member, besides the Scores.
const OrderSize = 112

// Sorted returns the elements in the order of a sorted set. They must not be changed.
func Sorted(scores *Scores) []Element {
	elements := scores.Entries()
	if !slices.IsSortedFunc(elements, compare) {
		elements = slices.Clone(elements)
		slices.SortFunc(elements, compare)
	}
	return elements
}

func compare(a, b Element) int {
	switch {
	case a.Value < b.Value:
		return -1
	case a.Value > b.Value:
		return +1
	}
	return bytes.Compare(a.Key.Bytes(), b.Key.Bytes())
}

// Fill makes an empty sorted set of scores, which it may keep, in the encoding that fits them.
func (z *ZSet) Fill(scores *Scores) {
	elements := Sorted(scores)
	needs := compact.Needs{Entries: len(elements)}
	for _, e := range elements {
		needs.Longest = max(needs.Longest, len(e.Key.Bytes()))
		needs.Size += len(e.Key.Bytes())
	}
	if !z.config.Allows(needs) {
		z.storage, z.small = newLarge(scores, elements), pairs{}
		return
	}
	const usualScore = 4
	z.small.Reserve(2*needs.Entries, needs.Size+usualScore*needs.Entries)
	for i := range elements {
		z.small.Push(elements[i].Key.Bytes(), z.small.format(elements[i].Value))
	}
}
