package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/resp"
)

// excuse looks for a fair reading of the text in which a reply that differs from ours is right.
func (j *judge) excuse(o *outcome) Reason {
	if !o.Reply.Printed() || o.Reply.Tentative || o.Reply.Elided() && o.leeway().Unordered > 0 {
		return Unclear
	}
	if reason := cmp.Or(j.serverExcuse(o), j.clientExcuse(o)); reason != "" {
		return reason
	}
	switch {
	case o.refused():
		return refusalExcuse(o)
	case o.queued || isImpossible(o):
		return ""
	case j.mayHaveExpired(o):
		return Time
	case j.mayHaveOtherData(o):
		return Unshown
	}
	return ""
}

// serverExcuse allows for the author's server, with its settings and its version.
func (j *judge) serverExcuse(o *outcome) Reason {
	printed, actual := o.Reply.Failure(), o.failure()
	number, _ := o.Reply.Integer()
	switch {
	case o.asksServer(), slices.ContainsFunc(o.transaction, (*command).asksServer), isServerError(printed), isServerError(actual):
		return Server
	case o.isRandom():
		return Chance
	case o.isScript() && actual != "" && printed == "": // it may use a library that we lack
		return Lacking
	case o.isScript() && printed != "", hasAnyPrefix(printed, "ERR unknown", "ERR Unknown", "ERR wrong number", "ERR syntax"),
		strings.HasPrefix(printed, "ERR") && strings.HasPrefix(actual, "ERR"):
		return Version
	case o.is("TTL", "PTTL") && number == -1 && string(o.actual) == ":-2\r\n": // before 2.8
		return Version
	case o.is("OBJECT") && o.hasData() && (j.settingRefused || isOldEncoding(o)):
		return Version
	}
	return ""
}

func isServerError(text string) bool {
	code, _, _ := strings.Cut(text, " ")
	return code != "" && !slices.Contains([]string{"ERR", "WRONGTYPE", "EXECABORT", "Invalid"}, code) ||
		strings.Contains(text, "not permitted") || strings.Contains(text, "cluster")
}

// isOldEncoding knows the encodings from before Redis 3.0.
func isOldEncoding(o *outcome) bool {
	return o.Reply.Word() == "zipmap" || o.Reply.Word() == "raw" && string(o.first().Text) == "embstr"
}

// clientExcuse allows for a second client that the text does not tell from the first.
func (j *judge) clientExcuse(o *outcome) Reason {
	outsideMulti := o.printsQueued() || strings.HasSuffix(o.failure(), "without MULTI")
	aborted := o.is("EXEC") && (o.Reply.Nothing() || o.first().Kind == resp.Null && o.Before.Pause)
	if outsideMulti || aborted || j.keys.any(o.needs, func(k *key) bool { return k.watched }) {
		return OtherClient
	}
	return ""
}

// refusalExcuse allows that a command which Redis refuses has a remark beside it, not more arguments.
func refusalExcuse(o *outcome) Reason {
	hasRemark := len(o.Forms) > 1 || strings.Contains(o.Text, "  ") || strings.ContainsFunc(o.Text, func(r rune) bool { return r > '~' || r == '\t' })
	if hasRemark || len(o.form.Words) == 0 {
		return Unclear
	}
	return ""
}

// isImpossible reports whether the printed reply is wrong whatever the key held.
func isImpossible(o *outcome) bool {
	printed, isInteger := o.Reply.Integer()
	_, wantsInteger := o.integer()
	given := int64(len(o.args()) - 1)
	switch {
	case !isInteger:
		return wantsInteger && o.Reply.Word() == "OK"
	case o.is("LPUSH", "RPUSH"):
		return printed < given
	case o.is("SADD"):
		return printed > given
	case o.is("HSET", "ZADD"):
		return printed > given/2
	}
	return string(o.actual) == "+OK\r\n"
}

func (j *judge) mayHaveExpired(o *outcome) bool {
	if !j.keys.any(o.needs, func(k *key) bool { return k.expires }) {
		return false
	}
	n, isInteger := o.Reply.Integer()
	if o.writes() {
		return !isInteger || n <= int64(len(o.args())) || !o.is("INCR", "LPUSH", "RPUSH")
	}
	return len(o.needs) > 1 || isInteger && n <= 0 || o.Reply.Word() == "none" || !isInteger && len(o.Reply.Values()) == 0
}

// mayHaveOtherData reports whether the author's keys may have held what the text does not show.
func (j *judge) mayHaveOtherData(o *outcome) bool {
	switch {
	case o.start == mixed, o.usesOtherKeys() && j.keys.flushedAt == never:
		return true
	case len(o.needs) == 0, o.waited: // a client waits only on empty keys
		return false
	case j.keys.any(o.needs, j.keys.isStale):
		return !isShuffled(o) && !j.isLoneSlip(o)
	}
	// A slip is made once, and with the values at hand. New values that stay
	// come from commands that the text leaves out.
	k := j.keys.get(o.needs[0])
	run := j.differing(o.needs[0])
	strange := j.strangeValues(o)
	if len(run) > 1 && slices.ContainsFunc(run, func(o *outcome) bool { return j.strangeValues(o) > 0 }) {
		return true
	}
	hasMore := len(o.Reply.Values()) > len(o.flat().Values())
	return (strange > 0 && hasMore && !k.sized || strange > 1 && k.usedAt < j.keys.blockAt) && !j.isLoneSlip(o)
}

// isShuffled reports whether the printed reply has our values in another order.
func isShuffled(o *outcome) bool {
	printed, actual := o.Reply.Values(), o.flat().Values()
	slices.Sort(printed)
	slices.Sort(actual)
	return len(actual) > 1 && slices.Equal(printed, actual)
}

// strangeValues counts the printed values that no command so far has mentioned.
func (j *judge) strangeValues(o *outcome) (count int) {
	printed, actual := o.Reply.Values(), map[string]bool{}
	values := o.flat().Values()
	for _, value := range values {
		actual[value] = true
	}
	for _, value := range printed {
		_, err := strconv.ParseFloat(value, 64)
		computed := err == nil && (len(printed) <= len(values) || o.first().Kind == resp.Integer)
		if !j.words[value] && !actual[value] && !computed {
			count++
		}
	}
	return count
}

// later returns the next few commands on a key, from the current one.
func (j *judge) later(name string) (outcomes []*outcome) {
	const reach = 8
	uses := j.uses[name]
	from, _ := slices.BinarySearch(uses, j.keys.at)
	for _, i := range uses[from:min(from+reach, len(uses))] {
		outcomes = append(outcomes, &j.outcomes[i])
	}
	return outcomes
}

// differing returns the replies on a key that differ from ours, up to one that shows it as we have it.
func (j *judge) differing(name string) (run []*outcome) {
	for i, o := range j.later(name) {
		if i > 0 && (o.matches && o.showsSize() || len(o.replaces) > 0 || o.Before.Heading) {
			break
		}
		if o.differs() {
			run = append(run, o)
		}
	}
	return run
}

// isLoneSlip reports whether the next replies show the key as we have it, so
// that other data cannot explain this one.
func (j *judge) isLoneSlip(o *outcome) bool {
	if len(o.keys) != 1 || !o.keepsDifference() {
		return false
	}
	for _, next := range j.later(o.keys[0])[1:] {
		switch {
		case next.differs() || !next.keepsDifference() || next.start == empty && next.Block != o.Block || next.Before.Heading && next.writes():
			return false
		case next.matches && next.hasData() && (next.showsAll() || next.showsSize() && len(o.Reply.Values()) == 0):
			return o.hasData()
		}
	}
	return false
}

// keepsDifference reports whether two keys that differ before the command still do after it.
func (o *outcome) keepsDifference() bool {
	return !o.writes() || o.adds() || o.is("LPOP", "RPOP") && o.hasData()
}
