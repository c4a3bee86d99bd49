package old

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"prevlen/engine/resp"
	"prevlen/repl/transcript"
)

// A checker goes through one transcript.
type checker struct {
	report    *stream
	name      string
	text      *transcript.Transcript
	rehearsal *rehearsal
	late      map[string]*lateReply // by client

	commands, replies, wrong, fixable int

	// The first line that could not be run. Replies from there on may be right
	// for the data that the author had, so they are never rewritten.
	unsureFrom int
}

// A lateReply pairs what a waiting client is served with where the text prints
// it. Either may come first, since a timeout belongs to no command.
type lateReply struct {
	asked   transcript.Exchange
	printed *transcript.Block
	actual  []string
}

func (c *checker) run(ctx context.Context) error {
	for exchange := range c.text.Exchanges() {
		result, err := c.rehearsal.run(ctx, exchange)
		if err != nil {
			return fmt.Errorf("line %d: %w", exchange.Number, err)
		}
		if exchange.Command != "" {
			c.commands++
		}
		c.take(exchange, result)
		if len(c.report.buf) >= flushSize {
			c.report.flush()
		}
	}
	c.serve(c.rehearsal.finish(ctx))
	for _, client := range slices.Sorted(maps.Keys(c.late)) {
		c.settle(c.late[client])
	}
	return nil
}

func (c *checker) take(exchange transcript.Exchange, result outcome) {
	c.serve(result.late)
	if result.problem != "" {
		c.unsureFrom = cmp.Or(c.unsureFrom, exchange.Number)
	}
	if result.answers && !c.judge(exchange, exchange.Reply, result.reply) && result.problem != "" {
		c.report.remark("  " + result.problem)
	} else if !result.answers && result.problem != "" {
		c.report.remark(fmt.Sprintf("%s:%d: %s", c.name, exchange.Number, result.problem))
	}
	if result.waiter != "" {
		c.settle(c.late[result.waiter])
		c.late[result.waiter] = &lateReply{asked: exchange}
	}
	for _, block := range exchange.Late {
		if late := c.late[block.Client]; late != nil {
			if late.printed = &block; late.actual != nil {
				c.settle(late)
			}
		}
	}
}

func (c *checker) serve(replies []transcript.Block) {
	for _, reply := range replies {
		if late := c.late[reply.Client]; late != nil {
			if late.actual = reply.Lines; late.printed != nil {
				c.settle(late)
			}
		}
	}
}

func (c *checker) settle(late *lateReply) {
	if late != nil && late.printed != nil {
		c.judge(late.asked, *late.printed, late.actual)
		late.printed, late.actual = nil, nil
	}
}

// judge reports a printed reply if it is wrong.
func (c *checker) judge(asked transcript.Exchange, printed transcript.Block, actual []string) (right bool) {
	n, firstWrong := transcript.Compare(printed.Lines, actual)
	if n > 0 {
		c.replies++
	}
	if firstWrong < 0 {
		return true
	}
	c.wrong++
	if len(actual) > 0 && actual[0] != "" && c.unsureFrom == 0 {
		c.fixable++
		c.text.Replace(printed, n, actual)
	}
	if len(actual) == 0 {
		actual = []string{"(no reply)"}
	}
	colors := &c.report.palette
	c.report.print(colors.Bold.Paint(fmt.Sprintf("%s:%d:", c.name, asked.Number)) + " " + resp.Text(asked.Command) + "\n")
	c.report.println(colors.Error, excerpt("  printed: ", printed.Lines[:n], firstWrong))
	c.report.println(colors.String, excerpt("  real:    ", actual, firstWrong))
	return false
}

// excerpt shows a long reply only around its first wrong line.
func excerpt(label string, lines []string, around int) string {
	const most = 12
	from := max(0, min(around-2, len(lines)-most))
	to := min(from+most, len(lines))
	var shown []string
	if from > 0 {
		shown = append(shown, "... "+plural(from, "line"))
	}
	for _, line := range lines[from:to] {
		shown = append(shown, resp.Text(line))
	}
	if to < len(lines) {
		shown = append(shown, "... "+plural(len(lines)-to, "more line"))
	}
	return label + strings.Join(shown, "\n"+strings.Repeat(" ", len(label)))
}

func (c *checker) sumUp(fix bool) error {
	replies := strings.Replace(plural(c.replies, "reply"), "ys", "ies", 1)
	summary := fmt.Sprintf("%s: %s, %s, %d wrong", c.name, plural(c.commands, "command"), replies, c.wrong)
	if fix && c.wrong > 0 {
		summary += fmt.Sprintf(", %d fixed", c.fixable)
	}
	c.report.print(summary + "\n")
	if c.fixable == c.wrong {
		return nil
	}
	if fix && c.unsureFrom > 0 {
		c.report.remark(fmt.Sprintf("  line %d could not be run, so no reply from there on is rewritten", c.unsureFrom))
	}
	return ErrFailed
}
