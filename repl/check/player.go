package check

import (
	"context"
	"slices"
)

// maxSessions bounds how many starts are followed at once.
const maxSessions = 8

// A candidate is a session, and how well it has fitted the text.
type candidate struct {
	*session
	distance   map[string]int      // by key, counted from the best candidate's
	began      int                 // at which block
	chosenAt   int                 // the latest block that it fitted best
	outcomes   []outcome           // of the latest block
	passedOver map[string][]answer // by key: its answers to wrong replies, where another fitted as well
}

// An answer is a session's reply to the command at some index of the text.
type answer struct {
	at     int
	actual []byte
}

// A player runs a text in several sessions at once. A block may go on from the
// earlier ones or start from an empty database, so a new session begins at each
// block. The replies of each key come from the session that fits that key best.
type player struct {
	open       func(first bool) (*session, error)
	candidates []*candidate   // oldest first
	setup      []*command     // the settings so far, which outlast the data
	usedAt     map[string]int // the latest block that touched each key
	blocks     int
	outcomes   []outcome // the chosen ones
}

func (p *player) close() {
	for _, c := range p.candidates {
		c.shell.Close()
	}
}

// play returns the outcome of each command in the next part of the text.
func (p *player) play(ctx context.Context, all []*command) ([]outcome, error) {
	for _, c := range p.candidates {
		clear(c.passedOver) // it is too late for those
	}
	p.outcomes = make([]outcome, 0, len(all))
	for len(all) > 0 {
		block := all[:blockLength(all)]
		if err := p.runBlock(ctx, block); err != nil {
			return nil, err
		}
		p.measure(block)
		for i := range block {
			p.outcomes = append(p.outcomes, p.choose(i))
		}
		p.remember(block)
		all = all[len(block):]
	}
	return p.outcomes, nil
}

// blockLength counts the commands up to the next place where a session may begin.
func blockLength(all []*command) int {
	for i, c := range all {
		if i > 0 && c.beginsBlock() {
			return i
		}
	}
	return len(all)
}

func (c *command) beginsBlock() bool { return c.Before.Pause && !c.queued && c.transaction == nil }

func (p *player) runBlock(ctx context.Context, block []*command) (err error) {
	if p.blocks == 0 || block[0].beginsBlock() {
		p.blocks++
		if err := p.addSession(ctx); err != nil {
			return err
		}
	}
	for _, c := range p.candidates {
		c.outcomes, err = c.runBlock(ctx, block)
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *player) addSession(ctx context.Context) error {
	if len(p.candidates) == maxSessions {
		const recent = 2 // these may yet prove right; so may the first, which has all the data
		least := slices.MinFunc(p.candidates[1:maxSessions-recent], func(a, b *candidate) int { return a.chosenAt - b.chosenAt })
		least.shell.Close()
		p.candidates = slices.DeleteFunc(p.candidates, func(c *candidate) bool { return c == least })
	}
	s, err := p.open(len(p.candidates) == 0)
	if err != nil {
		return err
	}
	p.candidates = append(p.candidates, &candidate{session: s, began: p.blocks, distance: map[string]int{}, passedOver: map[string][]answer{}})
	_, err = s.runBlock(ctx, p.setup)
	return err
}

// choose takes the outcome of the block's command i from the candidate that fits its keys best.
func (p *player) choose(i int) outcome {
	newest := p.candidates[len(p.candidates)-1]
	keys := newest.outcomes[i].keys
	fitting := slices.DeleteFunc(slices.Clone(p.candidates), func(c *candidate) bool { return !c.fits(keys) })
	if len(fitting) == 0 {
		o := firstMatch(p.candidates, i).outcomes[i]
		o.start = mixed
		return o
	}
	best := fitting[0]
	if len(keys) != 1 {
		best = firstMatch(fitting, i)
	} else {
		p.revise(keys[0], fitting, i)
	}
	best.chosenAt = p.blocks
	o := best.outcomes[i]
	if !slices.ContainsFunc(keys, func(key string) bool { return p.usedAt[key] >= best.began }) {
		o.start = empty
	} else if slices.Contains(fitting, newest) {
		o.start = either
	}
	return o
}

// revise uses hindsight. A wrong reply may fit two sessions equally badly, and
// only a later block tell which of them has the answer that it should give.
func (p *player) revise(key string, fitting []*candidate, i int) {
	for _, answer := range fitting[0].passedOver[key] {
		p.outcomes[answer.at].actual = answer.actual
	}
	delete(fitting[0].passedOver, key)
	for _, c := range fitting[1:] {
		if o := c.outcomes[i]; o.differs() && fitting[0].outcomes[i].differs() {
			c.passedOver[key] = append(c.passedOver[key], answer{len(p.outcomes), o.actual})
		}
	}
}

// remember keeps what later blocks need to know of this one.
func (p *player) remember(block []*command) {
	const mostSettings = 32
	for _, cmd := range block {
		if cmd.isSetting() {
			p.setup = append(p.setup[max(0, len(p.setup)+1-mostSettings):], cmd)
		}
		for _, key := range cmd.keys {
			p.usedAt[key] = p.blocks
		}
		for _, key := range cmd.replaces {
			for _, c := range p.candidates {
				delete(c.distance, key) // now they all hold the same
				delete(c.passedOver, key)
			}
		}
	}
}

// measure adds a block to the distances.
func (p *player) measure(block []*command) {
	if len(p.candidates) == 1 {
		return
	}
	const farthest = 6 // so that a candidate can catch up
	for _, c := range p.candidates {
		for i := range c.outcomes {
			distance := c.outcomes[i].distance()
			if len(c.outcomes[i].keys) > 1 {
				distance = min(distance, 1) // any of them may be the cause
			}
			for _, key := range c.outcomes[i].keys {
				c.distance[key] += distance
			}
		}
	}
	for _, cmd := range block {
		for _, key := range cmd.keys {
			least := slices.MinFunc(p.candidates, func(a, b *candidate) int { return a.distance[key] - b.distance[key] }).distance[key]
			for _, c := range p.candidates {
				c.distance[key] = min(c.distance[key]-least, farthest)
			}
		}
	}
}

func (c *candidate) fits(keys []string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return c.distance[key] > 0 })
}

// firstMatch returns the oldest candidate that gives the printed reply, or else the oldest.
func firstMatch(candidates []*candidate, i int) *candidate {
	at := slices.IndexFunc(candidates, func(c *candidate) bool { return c.outcomes[i].matches })
	return candidates[max(at, 0)]
}
