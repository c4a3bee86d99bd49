package lesson

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/shell"
)

// Start greets a learner, and goes to the step at which they left off.
func (p *Player) Start(ctx context.Context) error {
	p.options.Shell.Bail = false
	p.tell(Title, lang.Text(p.Title))
	p.tellKeys()
	if p.progress.Step > 0 {
		p.tell(Note, lang.Sprintf("This is where you left off. :restart goes back to the first step."))
	}
	return p.goTo(ctx, p.progress.Step)
}

func (p *Player) tellKeys() {
	p.tell(Note, lang.Sprintf("Enter runs the next command. Type your own at any time: this lesson has its own data. Also :hint, :back, :skip, :again, :restart and :quit."))
}

// An Offer says what Enter would do.
type Offer struct {
	Label   string
	Command string // escaped; empty at a goal, whose solution is not given away
	Guess   string // the prompt for a guess, if the step asks for one
}

// Offer describes the step on offer.
func (p *Player) Offer() Offer {
	step := p.Step()
	if step.Goals != nil {
		return Offer{Label: lang.Sprintf("Type commands to get there. Enter alone shows one way.")}
	}
	offer := Offer{Label: lang.Sprintf("Next: "), Command: resp.Text(step.Commands[0].Text)}
	if step.Question != nil {
		offer.Guess = lang.Sprintf("your guess>")
	}
	return offer
}

// Respond acts on a learner's line, and reports whether the step is over. It
// returns shell.ErrExit if they leave.
func (p *Player) Respond(ctx context.Context, line string) (moved bool, err error) {
	moved, err = p.respond(ctx, strings.TrimSpace(line))
	if moved && err == nil && !p.Done() {
		p.progress.Step = p.at
		p.save()
	}
	return moved, err
}

func (p *Player) respond(ctx context.Context, line string) (moved bool, err error) {
	step := p.Step()
	switch word := strings.TrimPrefix(fold(line), ":"); {
	case word == "back":
		return true, p.goTo(ctx, max(0, p.at-1))
	case word == "again":
		return true, p.goTo(ctx, p.at)
	case word == "skip":
		return true, p.goTo(ctx, p.at+1)
	case word == "restart":
		p.progress.Marks = nil
		return true, p.goTo(ctx, 0)
	case word == "quit" || word == "exit":
		return false, shell.ErrExit
	case word == "hint":
		p.tell(Note, cmp.Or(lang.Text(step.Hint), lang.Sprintf("This step has no hint.")))
	case word == "help" || word == "?":
		p.tellKeys()
		p.tell(Note, lang.Sprintf("help LPUSH explains a command, and help @list lists them."))
	case p.Takes(line):
		return true, p.take(ctx, "")
	case step.Question == nil || looksLikeCommand(line):
		return p.experiment(ctx, line)
	case step.Question.Subject == Choice && step.Question.choice(line) < 0:
		p.tell(Note, lang.Sprintf("Type the letter of your choice."))
	default:
		return true, p.take(ctx, line)
	}
	return false, nil
}

// Takes reports whether a line just takes the step: it is empty, or it spells
// the step's own command, which would otherwise run twice.
func (p *Player) Takes(line string) bool {
	typed, _ := resp.Fields(line)
	next, _ := resp.Fields(p.Step().Commands[0].Text)
	isNext := len(typed) > 0 && len(next) > 0 && strings.EqualFold(typed[0], next[0]) && slices.Equal(typed[1:], next[1:])
	return strings.TrimSpace(line) == "" || isNext && p.Step().Goals == nil
}

// looksLikeCommand takes one word for a guess, even if it names a command.
func looksLikeCommand(line string) bool {
	words := strings.Fields(line)
	return shellCommand(line) != "" || len(words) > 1 && (shell.IsCommand([]byte(words[0])) || strings.EqualFold(words[0], "help"))
}

// take runs the step on the lesson's own data, which its narration is about.
func (p *Player) take(ctx context.Context, guess string) error {
	if err := p.restore(ctx, true); err != nil {
		return err
	}
	if guess == "" && p.Step().asks() {
		p.mark(false)
	}
	return p.perform(ctx, guess)
}

// experiment runs the learner's own line. Only reaching the goals moves the lesson on.
func (p *Player) experiment(ctx context.Context, line string) (moved bool, err error) {
	p.touched = true
	step, seen := p.Step(), &recorder{Sink: p.view}
	if err := p.shell.Exec(ctx, shell.Place{Source: &shell.Source{Typed: true}}, line, seen); err != nil {
		return false, err
	}
	reached := step.Goals != nil && p.goalsHold(ctx)
	if !reached || step.Pictures == nil {
		p.drawChanges(seen)
	}
	if !reached {
		return false, nil
	}
	p.mark(true)
	if err := p.conclude(ctx, seen); err != nil {
		return false, err
	}
	p.tell(Right, lang.Sprintf("Goal reached."))
	return true, p.restore(ctx, false)
}

// judge follows the command of a question. With no guess it only gives the answer.
func (p *Player) judge(ctx context.Context, guess string, reply []byte) {
	q := p.Step().Question
	if q.Subject == Reply {
		if guess != "" {
			p.giveVerdict(reply != nil && isReply(guess, reply), lang.Sprintf("Not quite: you said %s.", resp.Text(guess)))
		}
		return
	}
	answer, err := q.answer(ctx, p.shell.Backend())
	switch {
	case err != nil:
		p.report(Fault{q.Number, lang.Sprintf("this question has no answer: %s", resp.Text(err.Error()))})
	case guess == "":
		p.tell(Note, lang.Sprintf("Answer: %s", answer))
	case q.Subject == Choice:
		p.giveVerdict(q.Choices[q.choice(guess)].Right, lang.Sprintf("Not quite. The answer is %s.", answer))
	default:
		p.giveVerdict(isAnswer(guess, answer), lang.Sprintf("Not quite: you said %s, and the answer is %s.", resp.Text(guess), answer))
	}
}

func (p *Player) giveVerdict(right bool, correction string) {
	p.mark(right)
	if right {
		p.tell(Right, lang.Sprintf("Right."))
	} else {
		p.tell(Wrong, correction)
	}
}

// mark records the first try at the step, since a later one has seen the answer.
func (p *Player) mark(right bool) {
	if p.progress.Marks == nil {
		p.progress.Marks = map[int]bool{}
	}
	if _, tried := p.progress.Marks[p.at]; !tried {
		p.progress.Marks[p.at] = right
	}
}

// End tells the closing words and the score, and records that the lesson is finished.
func (p *Player) End() {
	p.narrate()
	var score Score
	for i := range p.Steps {
		if p.Steps[i].asks() {
			score.Asked++
		}
		if p.progress.Marks[i] {
			score.Right++
		}
	}
	if score.Asked > 0 {
		p.view.Tell(Message{Prose, ""})
		p.tell(Right, lang.Sprintf("Score: %d of %d right at the first try.", score.Right, score.Asked))
	}
	p.progress.Step, p.progress.Marks, p.progress.Finished, p.progress.Score = 0, nil, true, score
	p.save()
}
