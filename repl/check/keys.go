package check

import (
	"cmp"
	"slices"
	"strings"

	"prevlen/repl/check/transcript"
)

// never is the place, among the commands, of what has not happened.
const never = -1

// A key is what the text so far tells of one key.
type key struct {
	doubt   Reason // why nothing that depends on it is checked
	knownAt int    // the latest command that set it or showed it to be as we have it
	proseAt int    // how much prose had gone by when it was last used
	usedAt  int    // the latest command that touched it

	written  bool // the text has given it data
	sized    bool // no data can hide in it: it was set anew, or its size was shown
	expires  bool // it has a lifetime
	abridged bool // the text may have cut short a value that it was given
	chinese  bool // or other text whose length depends on the console
	deleted  bool // by its latest command
	awaited  bool // a client that we do not run waits to take from it
	watched  bool // so another client is expected to change it
}

// keys follows what a text tells of its keys, command by command.
type keys struct {
	byName    map[string]*key
	at        int // the current command
	prose     int // how many bytes of prose have gone by
	blockAt   int // the first command of its code block
	breakAt   int // the first command after the latest heading or gap
	flushedAt int // the latest FLUSHALL of this code block, if all since is certain
}

func newKeys() keys { return keys{byName: map[string]*key{}, flushedAt: never} }

func (ks *keys) get(name string) *key {
	k := ks.byName[name]
	if k == nil {
		k = &key{knownAt: ks.flushedAt, usedAt: never, sized: ks.flushedAt != never}
		ks.byName[name] = k
	}
	return k
}

// any reports whether one of the named keys passes a test.
func (ks *keys) any(names []string, test func(*key) bool) bool {
	return slices.ContainsFunc(names, func(name string) bool { return test(ks.get(name)) })
}

// isStale reports whether commands that the text leaves out may have touched a key.
func (ks *keys) isStale(k *key) bool {
	return k.knownAt < ks.breakAt || k.deleted && k.usedAt < ks.blockAt
}

// doubtOf returns the first doubt about some keys.
func (ks *keys) doubtOf(names []string) Reason {
	for _, name := range names {
		if doubt := ks.get(name).doubt; doubt != "" {
			return doubt
		}
	}
	return ""
}

func (ks *keys) setDoubt(names []string, doubt Reason) {
	if len(names) > 0 {
		ks.flushedAt = never
	}
	for _, name := range names {
		ks.get(name).doubt = doubt
	}
}

// makeStale allows that the text has done more to a key than it shows.
func (ks *keys) makeStale(name string) {
	k := ks.get(name)
	k.knownAt, k.written = never, true
}

// enter takes in what stands before a command.
func (ks *keys) enter(at int, o *outcome, newBlock bool) {
	ks.at = at
	if newBlock {
		ks.blockAt, ks.flushedAt = at, never
	}
	ks.readInterlude(o.Before)
	for _, c := range o.abandoned {
		ks.setDoubt(c.keys, OtherClient)
	}
	if (o.start == either || o.start == empty) && o.creates() && !o.differs() {
		for _, name := range o.keys {
			ks.restart(ks.get(name), o)
		}
	}
}

// restart takes in a command that may create its key afresh, at the start of a block.
func (ks *keys) restart(k *key, o *outcome) {
	firstInBlock := k.usedAt < ks.blockAt
	switch {
	case o.start == empty && k.usedAt != never && (firstInBlock || o.Before.Pause):
		*k = key{knownAt: ks.at, usedAt: never, awaited: k.awaited}
	case k.doubt != "" && o.matches && firstInBlock:
		k.doubt, k.knownAt = "", never
	}
}

func (ks *keys) readInterlude(in transcript.Interlude) {
	ks.prose += in.Prose
	if in.Heading || in.Gap {
		ks.markBreak(ks.at)
	}
	for _, name := range in.Named {
		ks.makeStale(name)
	}
	for _, phrase := range in.Phrases { // as in "now run LPOP jobs twice"
		if ks.byName[phrase[1]] != nil && isWrite(phrase[0]) {
			ks.makeStale(phrase[1])
		}
	}
}

// markBreak allows that any key has changed before some command.
func (ks *keys) markBreak(before int) { ks.breakAt, ks.flushedAt = before, never }

// confirm takes in a printed reply that is the same as ours.
func (ks *keys) confirm(o *outcome) {
	if !o.showsSize() || o.queued || o.failure() != "" || len(o.keys) == 0 {
		return
	}
	k := ks.get(o.keys[0])
	length, _ := o.integer()
	wasEmpty := o.is("LPUSH", "RPUSH") && int(length) == len(o.args())-1
	if wasEmpty || k.doubt != "" && k.doubt != Time && o.showsAll() && o.hasData() {
		k.doubt = ""
	}
	k.knownAt, k.sized = ks.at, true
}

// apply takes in what a command did.
func (ks *keys) apply(c *command) {
	if c.is("FLUSHALL", "FLUSHDB") {
		clear(ks.byName)
		ks.flushedAt = ks.at
	}
	sources := c.sources()
	doubt, stale := ks.doubtOf(sources), ks.any(sources, ks.isStale)
	expires := c.setsLifetime() || ks.any(sources, func(k *key) bool { return k.expires })
	abridged := slices.ContainsFunc([]string{"...", "…", "略", "***", "xxx"}, func(sign string) bool { return strings.Contains(c.Text, sign) })
	for _, name := range c.replaces {
		*ks.get(name) = key{knownAt: ks.at, written: true, sized: true, deleted: c.is("DEL", "UNLINK")}
	}
	for _, name := range c.keys {
		k := ks.get(name)
		k.usedAt = ks.at
		if !c.is("LTRIM", "LSET") { // their OK tells nothing of what the key held
			k.proseAt = ks.prose
		}
		k.watched = k.watched || c.is("WATCH")
		if !c.writes() {
			continue
		}
		if c.creates() && (!k.written || k.deleted) {
			k.knownAt, k.written, k.deleted = ks.at, true, false
		}
		if c.creates() && k.awaited {
			k.doubt, k.awaited = OtherClient, false
		}
		if stale {
			k.knownAt = never
		}
		k.abridged = k.abridged || abridged
		k.chinese = k.chinese || !isASCII(c.form.Words[len(c.form.Words)-1])
		k.doubt = cmp.Or(k.doubt, doubt)
		k.expires = (k.expires || expires) && !c.is("PERSIST")
	}
	if c.setsLifetime() {
		ks.flushedAt = never
	}
	if c.setsDate() {
		ks.setDoubt(c.keys, Time)
	}
}
