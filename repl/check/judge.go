package check

import (
	"cmp"
	"slices"
	"strings"

	"prevlen/engine/commands"
	"prevlen/help"
)

// A judge gives the verdicts on the outcomes of a text.
type judge struct {
	keys           keys
	embedded       bool
	block          int  // of the latest command
	settingRefused bool // so encodings may differ from the author's
	pushesCount    bool // a push has printed a length, so the author's Redis is 2.0 or later

	outcomes []outcome // of the current part
	base     int       // how many commands came before it
	index    *index    // made when a reply differs
}

// An index finds things in a part of the text, by their place among its outcomes.
type index struct {
	uses      map[string][]int // the commands that touch each key
	firstUses map[string]int   // the first command that has each word as an argument
}

func (j *judge) indexed() *index {
	if j.index != nil {
		return j.index
	}
	j.index = &index{map[string][]int{}, map[string]int{}}
	for i := range j.outcomes {
		for _, name := range j.outcomes[i].keys {
			if uses := j.index.uses[name]; len(uses) == 0 || uses[len(uses)-1] != i {
				j.index.uses[name] = append(uses, i)
			}
		}
		for _, word := range j.outcomes[i].args() {
			if _, seen := j.index.firstUses[word]; !seen {
				j.index.firstUses[word] = i
			}
		}
	}
	return j.index
}

// judgePart takes the outcomes of the next part of the text.
func (j *judge) judgePart(outcomes []outcome) []finding {
	j.outcomes, j.base, j.index = outcomes, j.base+len(j.outcomes), nil
	findings := make([]finding, len(outcomes))
	for i := range outcomes {
		o := &outcomes[i]
		j.keys.enter(j.base+i, o, o.Block != j.block)
		j.block = o.Block
		findings[i].outcome = o
		if o.Shell {
			j.followShell(o)
			continue
		}
		if o.matches {
			j.keys.confirm(o)
		}
		obstacle := j.obstacle(o)
		findings[i].verdict, findings[i].reason = j.verdict(o, obstacle)
		j.follow(o, cmp.Or(obstacle, findings[i].reason))
	}
	return findings
}

func (j *judge) verdict(o *outcome, obstacle Reason) (Verdict, Reason) {
	if !o.Reply.Printed() && !o.Reply.Unclear() && !o.matches {
		if obstacle != Lacking { // the only one that is news of a command with no reply
			obstacle = ""
		}
		return Missing, obstacle
	}
	reason := obstacle
	if !o.queued {
		reason = cmp.Or(reason, j.keys.doubtOf(o.needs))
	}
	if reason == "" && !o.matches {
		reason = j.excuse(o)
	}
	switch {
	case reason != "":
		return Unchecked, reason
	case o.matches:
		return Right, ""
	}
	return Wrong, ""
}

// obstacle tells why running a command does not show what it did for the author.
func (j *judge) obstacle(o *outcome) Reason {
	switch {
	case o.streams():
		return OtherClient
	case o.Placeholder && (!o.matches || !o.adds()):
		return Unclear
	case o.is("MEMORY", "TIME", "INFO"): // these match only by luck
		return Server
	case o.queued && o.row != nil:
		return ""
	case j.cannotRun(o.command) || slices.ContainsFunc(o.transaction, j.cannotRun):
		return Lacking
	case o.isRandom() && o.hasData() || slices.ContainsFunc(o.transaction, (*command).isRandom):
		return Chance
	case len(o.actual) == 0 && (!o.waited || o.differs()): // it would wait for ever
		return OtherClient
	case o.blocks() && !o.matches && !o.waited && !o.hasData() && o.failure() == "": // it timed out
		return OtherClient
	}
	return ""
}

// cannotRun tells a command of Redis or of a module from a mistyped one.
func (j *judge) cannotRun(c *command) bool {
	if c.row != nil || c.name == "" || !j.embedded {
		return false
	}
	return commands.Lacks([]byte(c.name)) || !isTypo(c.name) && !strings.Contains(c.Reply.Failure(), "unknown command")
}

func isTypo(name string) bool {
	var names []string
	for _, row := range commands.Table().Commands() {
		names = append(names, row.Name)
	}
	return len(help.Nearest(name, names)) > 0
}

// follow takes in what a command did to its keys, or that this is not known.
func (j *judge) follow(o *outcome, reason Reason) {
	j.settingRefused = j.settingRefused || o.isSetting() && o.failure() != ""
	j.pushesCount = j.pushesCount || o.is("LPUSH", "RPUSH") && o.matches
	switch {
	case o.queued:
	case o.failure() != "" && !o.matches && o.writes():
		j.keys.setDoubt(o.keys, cmp.Or(reason, Failed))
	case o.failure() == "":
		for _, c := range o.transaction {
			j.keys.apply(c)
		}
		if o.transaction == nil {
			j.keys.apply(o.command)
		}
		j.keys.setDoubt(doubted(o, reason), reason)
	}
	if reason == OtherClient && o.blocks() {
		for _, name := range o.keys {
			j.keys.get(name).awaited = true
		}
	}
	if reason == Lacking || reason == Unshown && len(o.keys) > 1 {
		for _, word := range o.args() { // any of them may be a key
			j.keys.makeStale(word)
		}
	}
	if len(o.Strays) > 0 || o.mayChangeAnyKey() || o.is("EXEC") && reason == OtherClient {
		j.keys.markBreak(j.keys.at + 1)
	}
}

// doubted returns the keys that are in doubt after a command that was not checked.
func doubted(o *outcome, reason Reason) []string {
	switch {
	case reason == "", o.matches && len(o.sources()) == 0 && reason != Chance && reason != Unclear:
		return nil
	case len(o.replaces) > 0 && len(o.sources()) == 0 && !o.Placeholder && o.Reply.Failure() == "":
		return nil
	case o.writes():
		return o.keys
	case len(o.keys) == 1 && (reason == Unshown || reason == Time || reason == OtherClient || reason == Server && !isASCII(string(o.actual))):
		return o.keys
	}
	return nil
}

func (j *judge) followShell(o *outcome) {
	if hasAnyPrefix(strings.ToLower(o.Text), "exit", "quit") || strings.HasPrefix(o.Text, ":load") && o.problem != "" {
		j.keys.markBreak(j.keys.at + 1)
	} else if strings.HasPrefix(o.Text, ":load") && j.keys.at == 0 {
		j.keys.flushedAt = 0 // the file is the text's own set-up
	}
}
