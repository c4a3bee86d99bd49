package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"prevlen/engine/resp"
)

// excuse looks for a fair reading of the text in which a reply that differs from ours is right.
func (j *judge) excuse(o *outcome) Reason {
	if !o.Reply.Printed() || o.Reply.Tentative || o.Before.Wish || o.Reply.Elided() && o.leeway().Unordered > 0 || isCutShort(o) {
		return Unclear
	}
	if reason := cmp.Or(j.serverExcuse(o), j.clientExcuse(o)); reason != "" {
		return reason
	}
	switch {
	case mayHaveRemark(o), mayShowValue(o):
		return Unclear
	case o.refused() || o.queued || isImpossible(o):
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
	case j.isFromGBKConsole(o):
		return Server
	case o.isRandom():
		return Chance
	case o.isScript() && actual != "" && printed == "": // it may use a library that we lack
		return Lacking
	case o.isScript() && printed != "", hasAnyPrefix(printed, "ERR unknown", "ERR Unknown", "ERR wrong number", "ERR syntax", "ERR source and"),
		strings.HasPrefix(printed, "ERR") && strings.HasPrefix(actual, "ERR"):
		return Version
	case o.is("TTL", "PTTL") && number == -1 && string(o.actual) == ":-2\r\n": // before 2.8
		return Version
	case o.is("LPUSH", "RPUSH") && len(o.args()) == 2 && o.Reply.Word() == "OK" && !j.pushesCount: // before 2.0
		return Version
	case o.is("LPOP", "RPOP") && len(o.args()) == 2 && o.Reply.Nothing() && !o.hasData(): // 6.2
		return Version
	case o.is("OBJECT") && o.hasData() && (j.settingRefused || isOldEncoding(o)):
		return Version
	case o.is("OBJECT", "STRLEN", "GET") && j.keys.any(o.keys, func(k *key) bool { return k.abridged }):
		return Unclear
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
	taken := o.startsAgain() && slices.ContainsFunc(j.later(o.keys[0]), (*outcome).blocks) // by a client that was waiting
	if outsideMulti || aborted || taken || j.keys.any(o.needs, func(k *key) bool { return k.watched }) {
		return OtherClient
	}
	return ""
}

// mayHaveRemark allows that a command fails here only for words that the author did not type.
func mayHaveRemark(o *outcome) bool {
	hasWords := !isASCII(o.Text) && strings.HasPrefix(o.failure(), "ERR")
	hasGap := len(o.Forms) != 1 || strings.Contains(o.Text, "  ") || strings.Contains(o.Text, "\t")
	return hasWords || hasGap && o.refused()
}

// mayShowValue allows that a comment on a write tells what the key now holds, and not the reply.
func mayShowValue(o *outcome) bool {
	isAcknowledged := o.first().Kind == resp.Integer || o.first().Kind == resp.Status
	_, isInteger := o.Reply.Integer()
	if isInteger {
		return o.Reply.InComment && isImpossible(o) && slices.Contains(o.args(), o.Reply.Word())
	}
	return o.Reply.InComment && o.writes() && isAcknowledged && len(o.Reply.Values()) > 0
}

func isASCII(text string) bool { return len(text) == utf8.RuneCountInString(text) }

// isFromGBKConsole reports whether the author's Chinese was stored or shown as
// other bytes than ours. GBK takes two for a character, where UTF-8 takes three.
func (j *judge) isFromGBKConsole(o *outcome) bool {
	if o.is("STRLEN", "APPEND") {
		length, _ := o.integer()
		return j.keys.any(o.keys, func(k *key) bool { return k.chinese }) && o.offset() < 0 && -3*o.offset() <= int(length)
	}
	isGarbled := func(value string) bool {
		return !utf8.ValidString(value) || (!isASCII(value) || strings.Contains(value, "??")) && !j.isMentioned(value)
	}
	return !isASCII(string(o.actual)) && slices.ContainsFunc(o.Reply.Values(), isGarbled)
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
	case o.is("DEL", "EXISTS"):
		return printed > given+1
	case o.is("SETNX", "HSETNX", "SISMEMBER", "HEXISTS", "EXPIRE"):
		return printed > 1
	case o.is("SADD", "SREM", "HDEL", "ZREM"):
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
	return j.skipsCommands(o) || j.hasUnshownValues(o) && !j.isLoneSlip(o)
}

// skipsCommands reports whether the replies go on from a state that commands
// left out of the text would explain. A slip is made once, and with the values at hand.
func (j *judge) skipsCommands(o *outcome) bool {
	at := j.keys.get(o.needs[0]).usedAt - j.base
	repeats := at >= 0 && !o.is("EXEC") && slices.Equal(j.outcomes[at].form.Words, o.form.Words)
	if repeats && (o.adds() && o.offset() > 1 || !o.writes() && o.Remarked) {
		return true // it was typed more often, or the remark tells what is different this time
	}
	run := j.differing(o.needs[0])
	if len(run) < 2 {
		return false
	}
	carriesOn := o.offset() != 0 && o.offset() == run[1].offset()
	isNew := func(o *outcome) bool {
		return j.strangeValues(o) > 0 && (o.extraValues() > 0 || j.base+at < j.keys.blockAt)
	}
	recurs := func(next *outcome) bool {
		return j.strangeValues(o) > 0 && strings.Contains(strings.Join(next.Reply.Values(), "\n"), o.foreignValues()[0])
	}
	return o.startsAgain() || carriesOn || repeats && o.writes() || slices.ContainsFunc(run, isNew) || slices.ContainsFunc(run[1:], recurs)
}

// startsAgain reports whether a push prints the length that it gives an empty list.
func (o *outcome) startsAgain() bool {
	length, _ := o.Reply.Integer()
	return o.is("LPUSH", "RPUSH") && length > 0 && int(length) == len(o.args())-1
}

// hasUnshownValues reports whether a reply is further from ours than a slip
// would take it, where there is room for data that the text does not show.
func (j *judge) hasUnshownValues(o *outcome) bool {
	const sentence = 25 // bytes, which are enough to say that a value was changed
	k, strange := j.keys.get(o.needs[0]), j.strangeValues(o)
	extra := o.extraValues()
	if strange > 0 && extra > 0 && !k.sized {
		return true
	}
	if j.keys.prose == k.proseAt { // no sentence can have said that more was done
		return strange > 1 && k.usedAt < j.keys.blockAt
	}
	otherValues := len(o.foreignValues()) > 1 || strange > 0 && (extra > 0 || len(o.Reply.Values()) == 1)
	return strange > 1 || isFar(o.offset()) || isFar(extra) || !o.hasData() || otherValues && j.keys.prose-k.proseAt > sentence
}

func isFar(difference int) bool { return difference < -1 || difference > 1 }

func (o *outcome) extraValues() int { return len(o.Reply.Values()) - len(o.flat().Values()) }

// offset is how far a printed number is above ours. It is 0 unless both are numbers.
func (o *outcome) offset() int {
	printed, printedErr := strconv.Atoi(o.Reply.Word())
	actual, actualErr := strconv.Atoi(string(o.first().Text))
	if cmp.Or(printedErr, actualErr) != nil {
		return 0
	}
	return printed - actual
}

// foreignValues returns the printed values that our reply lacks.
func (o *outcome) foreignValues() []string {
	actual := map[string]bool{}
	for _, value := range o.flat().Values() {
		actual[value] = true
	}
	return slices.DeleteFunc(o.Reply.Values(), func(value string) bool { return actual[value] })
}

// isCutShort reports whether the text prints just the start of a long reply.
func isCutShort(o *outcome) bool {
	const long = 10
	printed, actual := o.Reply.Values(), o.flat().Values()
	return len(actual) >= long && len(printed) > 1 && len(printed) < len(actual)-1 && slices.Equal(printed, actual[:len(printed)])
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
	mayCompute := o.extraValues() <= 0 || o.first().Kind == resp.Integer
	for _, value := range o.foreignValues() {
		_, err := strconv.ParseFloat(value, 64)
		if !j.isMentioned(value) && (err != nil || !mayCompute) {
			count++
		}
	}
	return count
}

func (j *judge) isMentioned(value string) bool {
	first, used := j.indexed().firstUses[value]
	return used && j.base+first < j.keys.at
}

// later returns the next few commands on a key, from the current one.
func (j *judge) later(name string) (outcomes []*outcome) {
	const reach = 8
	uses := j.indexed().uses[name]
	from, _ := slices.BinarySearch(uses, j.keys.at-j.base)
	for _, i := range uses[from:min(from+reach, len(uses))] {
		outcomes = append(outcomes, &j.outcomes[i])
	}
	return outcomes
}

// differing returns the replies on a key that differ from ours, up to one that shows it as we have it.
func (j *judge) differing(name string) (run []*outcome) {
	later := j.later(name)
	midBlock := j.keys.get(name).usedAt >= j.keys.blockAt
	for i, o := range later {
		if i > 0 && (o.matches && o.showsSize() || len(o.replaces) > 0 || o.Before.Heading || midBlock && o.Block != later[0].Block) {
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
	if len(o.keys) != 1 || o.Before.Gap || !o.keepsDifference() {
		return false
	}
	for _, next := range j.later(o.keys[0])[1:] {
		shows := next.showsAll() || next.showsSize() && o.first().Kind == resp.Integer
		switch {
		case next.differs(), next.Before.Gap, next.start == empty && next.Block != o.Block:
			return false
		case next.matches && next.hasData() && shows:
			return o.hasData()
		case !next.keepsDifference():
			return false
		}
	}
	return false
}

// keepsDifference reports whether two keys that differ before the command still do after it.
func (o *outcome) keepsDifference() bool {
	return !o.writes() || o.adds() || o.is("LPOP", "RPOP") && o.hasData()
}
