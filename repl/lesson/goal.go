package lesson

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

// A GoalKind is the name of a type, or "encoding" or "nodes".
type GoalKind string

// A Goal is a state for the learner to bring a key to. With no values, the key
// must be gone.
type Goal struct {
	Number int // of its line
	Kind   GoalKind
	Key    string
	Values []string // in the order that the type's own command takes them
}

func (k GoalKind) syntax() string {
	return map[GoalKind]string{
		"list": "ELEMENT ...", "set": "MEMBER ...", "hash": "FIELD VALUE ...", "zset": "SCORE MEMBER ...",
		"string": "VALUE", "encoding": "ENCODING", "nodes": "COUNT",
	}[k]
}

func (g Goal) isWellFormed() bool {
	switch g.Kind {
	case "hash", "zset":
		return len(g.Values)%2 == 0
	case "string":
		return len(g.Values) <= 1
	case "encoding", "nodes":
		return len(g.Values) == 1
	}
	return true
}

// String says the goal in a sentence.
func (g Goal) String() string {
	key, values := spell(g.Key), spell(g.Values...)
	switch {
	case len(g.Values) == 0:
		return lang.Sprintf("Goal: %s is gone", key)
	case g.Kind == "encoding":
		return lang.Sprintf("Goal: the encoding of %s is %s", key, values)
	case g.Kind == "nodes":
		return lang.Sprintf("Goal: the count of nodes in %s is %s", key, values)
	case g.Kind == "list":
		return lang.Sprintf("Goal: %s holds %s", key, values)
	}
	return lang.Sprintf("Goal: the %s %s holds %s", g.Kind, key, values)
}

// spell quotes words as a command would need them.
func spell(words ...string) string {
	var batch resp.Batch
	batch.AddStrings(words...)
	if len(words) == 0 {
		return ""
	}
	return string(resp.AppendLine(nil, batch.Command(0)))
}

// holds asks apart from the learner's client, which may be blocked or inside MULTI.
func (g Goal) holds(ctx context.Context, b backend.Backend) bool {
	ask := func(args ...string) []string {
		reply, _ := backend.Ask(ctx, b, args...) // no reply matches no goal
		return backend.Scalars(reply)
	}
	switch {
	case len(g.Values) == 0:
		return slices.Equal(ask("EXISTS", g.Key), []string{"0"})
	case g.Kind == "encoding" || g.Kind == "nodes":
		figure, err := measure(ctx, b, Subject(g.Kind), g.Key, 0)
		return err == nil && strings.EqualFold(figure, g.Values[0])
	case g.Kind == "string":
		return slices.Equal(ask("GET", g.Key), g.Values)
	case g.Kind == "set":
		return slices.Equal(sorted(ask("SMEMBERS", g.Key)), sorted(g.Values))
	case g.Kind == "hash":
		return slices.Equal(pairs(ask("HGETALL", g.Key)), pairs(g.Values))
	case g.Kind == "zset":
		got := ask("ZRANGE", g.Key, "0", "-1", "WITHSCORES")
		slices.Reverse(got) // which puts each score before its member
		return slices.Equal(pairs(plainScores(got)), pairs(plainScores(g.Values)))
	}
	return slices.Equal(ask("LRANGE", g.Key, "0", "-1"), g.Values)
}

func sorted(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

func pairs(words []string) (joined []string) {
	for pair := range slices.Chunk(words, 2) {
		joined = append(joined, spell(pair...))
	}
	return sorted(joined)
}

// plainScores spells every score in one way, so that 1.0 is 1.
func plainScores(words []string) []string {
	words = slices.Clone(words)
	for i := 0; i < len(words); i += 2 {
		if score, err := strconv.ParseFloat(words[i], 64); err == nil {
			words[i] = strconv.FormatFloat(score, 'g', -1, 64)
		}
	}
	return words
}
