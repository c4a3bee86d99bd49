package lesson

import (
	"context"
	"slices"
	"strconv"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/backend"
)

// A Subject is what a question asks about. Its value is its directive's name.
type Subject string

// All but Reply and Choice are about a key, once the step's command has run.
const (
	Reply     Subject = "predict"
	Size      Subject = "bytes"
	EntrySize Subject = "entry"
	NodeCount Subject = "nodes"
	Encoding  Subject = "encoding"
	Choice    Subject = "choose"
)

// A Question is put to the learner before a step's command runs.
type Question struct {
	Number  int // of its line
	Subject Subject
	Text    string
	Key     string
	Index   int64 // of the entry
	Choices []Option
}

// An Option is one of the answers to choose from.
type Option struct {
	Text  string
	Right bool
}

func (s Subject) usualQuestion() string {
	switch s {
	case Size, EntrySize:
		return lang.Mark("How many bytes will it take?")
	case NodeCount:
		return lang.Mark("How many nodes will it have?")
	case Encoding:
		return lang.Mark("Which encoding will it have?")
	case Choice:
		return lang.Mark("Which of these is right?")
	}
	return lang.Mark("What will the reply be?")
}

// narration spells the question, with a line for each choice.
func (q *Question) narration() Narration {
	lines := Narration{q.Text}
	for i := range q.Choices {
		lines = append(lines, q.option(i))
	}
	return lines
}

func (q *Question) option(i int) string {
	return string(rune('a'+i)) + ") " + lang.Text(q.Choices[i].Text)
}

// answer is the truth of any question that the reply itself does not answer.
func (q *Question) answer(ctx context.Context, b backend.Backend) (string, error) {
	if q.Subject == Choice {
		return q.option(slices.IndexFunc(q.Choices, func(o Option) bool { return o.Right })), nil
	}
	return measure(ctx, b, q.Subject, q.Key, q.Index)
}

// measure reads one figure of a key from the live engine.
func measure(ctx context.Context, b backend.Backend, subject Subject, key string, index int64) (string, error) {
	value, err := b.Inspect(ctx, key, backend.Query{Start: index, Stop: index, Ranged: true})
	switch {
	case err != nil:
		return "", err
	case subject == Size:
		return strconv.FormatInt(value.Size(), 10), nil
	case subject == NodeCount:
		return strconv.Itoa(value.NodeCount()), nil
	case subject == Encoding:
		return string(value.Encoding), nil
	}
	return entrySize(value)
}

func entrySize(value layout.Value) (string, error) {
	block := value.Block
	if value.Chain != nil {
		block = value.Chain.Nodes[0].Block
	}
	if block == nil {
		return "", lang.Errorf("that element is not in a packed block")
	}
	return strconv.Itoa(block.Entries[0].Size), nil
}
