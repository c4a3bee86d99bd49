package lesson

import (
	"cmp"
	"strconv"
	"strings"

	"prevlen/engine/resp"
	"prevlen/help"
	"prevlen/help/lang"
)

// directives are the words that, after an @, make a comment an instruction to the player.
func directives() []string {
	return strings.Fields(`predict bytes entry nodes encoding choose right wrong hint plain
		goal goal:list goal:string goal:hash goal:set goal:zset goal:encoding goal:nodes`)
}

// mistypedDirective returns the directive that a word was meant to be, if any.
// Other words after an @, such as a person's name, are narration.
func mistypedDirective(word string) string {
	word, marked := strings.CutPrefix(fold(word), "@")
	if !marked {
		return ""
	}
	if near := help.Nearest(word, directives()); near != nil {
		return "@" + near[0]
	}
	for _, name := range []string{"predict", "goal"} {
		if strings.HasPrefix(word, name) { // with no space after it
			return "@" + name
		}
	}
	return ""
}

func (p *parser) addDirective(name, rest string) error {
	if name == "@plain" {
		p.Plain = true
		return nil
	}
	p.waiting = cmp.Or(p.waiting, p.line)
	step, isGoal := &p.next, strings.HasPrefix(name, "@goal")
	switch {
	case name == "@hint":
		step.Hint = strings.TrimSpace(step.Hint + " " + resp.Text(rest))
		return nil
	case name == "@right" || name == "@wrong":
		return p.addOption(Option{resp.Text(rest), name == "@right"})
	case step.Question != nil || step.Goals != nil && !isGoal:
		return lang.Errorf("a step takes one question, or else goals")
	case isGoal:
		goal, err := parseGoal(name, rest)
		goal.Number = p.line
		step.Goals = append(step.Goals, goal)
		return err
	}
	question, err := parseQuestion(Subject(name[1:]), rest)
	question.Number = p.line
	step.Question = &question
	return err
}

func (p *parser) addOption(option Option) error {
	const letters = 26
	q := p.next.Question
	if q == nil || q.Subject != Choice || option.Text == "" || len(q.Choices) == letters {
		return lang.Errorf("write @right ANSWER or @wrong ANSWER after @choose, 26 times at most")
	}
	q.Choices = append(q.Choices, option)
	return nil
}

func parseQuestion(subject Subject, text string) (q Question, err error) {
	q.Subject = subject
	if subject != Reply && subject != Choice {
		q.Key, text = cutKey(text)
		if q.Key == "" {
			return q, lang.Errorf("write %s KEY, and then the question", "@"+string(subject))
		}
	}
	if subject == EntrySize {
		var index string
		index, text, _ = strings.Cut(text, " ")
		q.Index, err = strconv.ParseInt(index, 10, 64)
		if err != nil {
			return q, lang.Errorf("write @entry KEY INDEX, and then the question")
		}
	}
	q.Text = cmp.Or(resp.Text(strings.TrimSpace(text)), subject.usualQuestion())
	return q, nil
}

// cutKey takes a key, quoted as in a command, off the front of a sentence.
func cutKey(text string) (key, rest string) {
	for end, r := range text + " " {
		if r != ' ' {
			continue
		}
		if words, err := resp.Fields(text[:end]); err == nil && len(words) == 1 {
			return words[0], strings.TrimSpace(text[end:])
		}
	}
	return "", ""
}

func parseGoal(name, text string) (Goal, error) {
	_, kind, _ := strings.Cut(name, ":")
	goal := Goal{Kind: GoalKind(cmp.Or(kind, "list"))}
	words, err := resp.Fields(text)
	if len(words) > 0 {
		goal.Key, goal.Values = words[0], words[1:]
	}
	if err != nil || len(words) == 0 || !goal.isWellFormed() {
		return goal, lang.Errorf("write %s KEY %s, quoted as in a command", name, goal.Kind.syntax())
	}
	return goal, nil
}
