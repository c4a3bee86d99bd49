package zset

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"prevlen/engine/compact"
)

// A Source is a sorted set, or something that reads like one.
type Source interface {
	Len() int
	All() iter.Seq2[[]byte, float64]
	Score(member []byte) (score float64, ok bool)
}

// An Input is a source, and the factor for its scores.
type Input struct {
	Source
	Weight float64
}

// An Aggregate is how the weighted scores of one member become one.
type Aggregate uint8

// The aggregates.
const (
	Sum Aggregate = iota
	Min
	Max
	Count // the sum of the weights alone
)

func (a Aggregate) weigh(score, weight float64) float64 {
	if a == Count {
		return weight
	}
	return float64(score * weight) // the conversion keeps it from being fused with a sum
}

func (a Aggregate) combine(total, score float64) float64 {
	switch {
	case a == Sum, a == Count:
		return orZero(total + score)
	case a == Min && score < total, a == Max && score > total:
		return score
	}
	return total
}

// orZero is Redis's answer to inf - inf and to inf × 0.
func orZero(score float64) float64 {
	if math.IsNaN(score) {
		return 0
	}
	return score
}

// smallestFirst is also the order of a sum, on which its last digits depend.
func smallestFirst(inputs []Input) {
	slices.SortStableFunc(inputs, func(a, b Input) int { return cmp.Compare(a.Len(), b.Len()) })
}

// Intersection yields the members that all the inputs have, in no order. It reorders the inputs.
func Intersection(inputs []Input, a Aggregate) iter.Seq2[[]byte, float64] {
	smallestFirst(inputs)
	return func(yield func([]byte, float64) bool) {
		for member, score := range inputs[0].All() {
			total, inAll := a.across(inputs[1:], member, orZero(a.weigh(score, inputs[0].Weight)))
			if inAll && !yield(member, total) {
				return
			}
		}
	}
}

func (a Aggregate) across(inputs []Input, member []byte, total float64) (_ float64, inAll bool) {
	for _, input := range inputs {
		score, ok := input.Score(member)
		if !ok {
			return 0, false
		}
		total = a.combine(total, a.weigh(score, input.Weight))
	}
	return total, true
}

// The functions below give up and return nil once their result takes more than room bytes.

// newScores has room for as many of count members as may fit.
func newScores(count int, room int64) *Scores {
	scores := new(Scores)
	scores.Grow(compact.Fitting(count, room))
	return scores
}

// Collect copies distinct members, of which there are at least count.
func Collect(members iter.Seq2[[]byte, float64], count int, room int64) *Scores {
	scores := newScores(count, room)
	for member, score := range members {
		e, _ := scores.Add(member)
		e.Value = score
		if int64(scores.Memory()) > room {
			return nil
		}
	}
	return scores
}

// Union returns the members that any of the inputs has. It reorders the inputs.
func Union(inputs []Input, a Aggregate, room int64) *Scores {
	smallestFirst(inputs)
	scores := newScores(inputs[len(inputs)-1].Len(), room)
	for _, input := range inputs {
		for member, score := range input.All() {
			score = orZero(a.weigh(score, input.Weight))
			e, added := scores.Add(member)
			if !added {
				score = a.combine(e.Value, score)
			}
			e.Value = score
			if int64(scores.Memory()) > room {
				return nil
			}
		}
	}
	return scores
}

// Difference returns the members of the first input that none of the others has.
func Difference(inputs []Input, room int64) *Scores {
	scores := Collect(inputs[0].All(), inputs[0].Len(), room)
	if scores == nil {
		return nil
	}
	for _, other := range inputs[1:] {
		subtract(scores, other)
	}
	return scores
}

// subtract walks whichever of the two is smaller.
func subtract(scores *Scores, other Source) {
	if other.Len() <= scores.Len() {
		for member := range other.All() {
			scores.Delete(member)
		}
		return
	}
	for i := scores.Len() - 1; i >= 0; i-- { // a deletion moves only the last entry
		member := scores.Entries()[i].Key.Bytes()
		if _, has := other.Score(member); has {
			scores.Delete(member)
		}
	}
}
