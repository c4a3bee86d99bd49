package engine

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine/decimal"
)

// Redis 3.0's thresholds. Both are inclusive.
const (
	defaultMaxEntries = 512
	defaultMaxValue   = 64
)

// A setting is a number that CONFIG SET can change, or else a fixed fact that
// clients ask about.
type setting struct {
	name  string
	field func(*Engine) *int64
	parse func(text string) (int64, error)
	fixed func(*Engine) string
}

var settings = []setting{
	{name: "list-max-ziplist-entries", parse: parseCount, field: func(e *Engine) *int64 { return &e.lists.MaxEntries }},
	{name: "list-max-ziplist-value", parse: ParseSize, field: func(e *Engine) *int64 { return &e.lists.MaxValue }},
	{name: "maxmemory", parse: ParseSize, field: func(e *Engine) *int64 { return &e.memory.limit }},
	{name: "maxmemory-policy", fixed: func(*Engine) string { return "noeviction" }},
	{name: "maxclients", fixed: func(e *Engine) string { return strconv.FormatInt(e.network.MaxClients, 10) }},
	{name: "port", fixed: func(e *Engine) string { return strconv.FormatInt(e.network.Port, 10) }},
	{name: "databases", fixed: func(*Engine) string { return strconv.Itoa(databaseCount) }},
	{name: "save", fixed: func(*Engine) string { return "" }},
	{name: "appendonly", fixed: func(*Engine) string { return "no" }},
}

// SettingNames lists what CONFIG GET knows.
func SettingNames() []string {
	names := make([]string, len(settings))
	for i, s := range settings {
		names[i] = s.name
	}
	return names
}

// SetMaxMemory sets maxmemory. 0 is no limit.
func (e *Engine) SetMaxMemory(bytes int64) {
	e.lock()
	defer e.unlock()
	e.memory.limit = bytes
}

func (s setting) value(e *Engine) string {
	if s.field == nil {
		return s.fixed(e)
	}
	return strconv.FormatInt(*s.field(e), 10)
}

var errSettingRange = errors.New("argument must be between 0 and 9223372036854775807 inclusive")

func parseCount(text string) (int64, error) {
	n, ok := decimal.Parse([]byte(text))
	switch {
	case !ok:
		return 0, errors.New("argument couldn't be parsed into an integer")
	case n < 0:
		return 0, errSettingRange
	}
	return n, nil
}

var sizeUnits = map[string]uint64{"": 1, "b": 1, "k": 1e3, "kb": 1 << 10, "m": 1e6, "mb": 1 << 20, "g": 1e9, "gb": 1 << 30}

// ParseSize reads a number of bytes as Redis's settings do: 64, 100mb, 2g.
func ParseSize(text string) (int64, error) {
	suffix := strings.TrimLeft(text, "0123456789")
	n, err := strconv.ParseUint(strings.TrimSuffix(text, suffix), 10, 64)
	unit := sizeUnits[strings.ToLower(suffix)]
	switch {
	case err != nil || unit == 0:
		return 0, errors.New("argument must be a memory value")
	case n > math.MaxInt64/unit:
		return 0, errSettingRange
	}
	return int64(n * unit), nil
}

func configGet(c *Client, patterns [][]byte) error {
	var pairs []string
	for _, s := range settings {
		at := slices.IndexFunc(patterns, func(pattern []byte) bool {
			return newGlob(strings.ToLower(string(pattern))).matches([]byte(s.name))
		})
		if at < 0 {
			continue
		}
		if name := string(patterns[at]); strings.EqualFold(name, s.name) {
			s.name = name // Redis answers an exact name as it was spelt
		}
		pairs = append(pairs, s.name, s.value(c.engine))
	}
	c.out.Map(len(pairs) / 2)
	for _, text := range pairs {
		c.out.BulkString(text)
	}
	return nil
}

// configSet changes all of its settings or none.
func configSet(c *Client, args [][]byte) error {
	if len(args)%2 != 0 {
		return errSyntax
	}
	values := map[*int64]int64{}
	for pair := range slices.Chunk(args, 2) {
		name := clip(pair[0], quotedLimit)
		at := slices.IndexFunc(settings, func(s setting) bool { return strings.EqualFold(s.name, string(pair[0])) })
		if at < 0 {
			return replyError("ERR Unknown option or number of arguments for CONFIG SET - '" + name + "'")
		}
		if err := settings[at].stage(c.engine, string(pair[1]), values); err != nil {
			return replyError("ERR CONFIG SET failed (possibly related to argument '" + name + "') - " + err.Error())
		}
	}
	for field, value := range values {
		*field = value
	}
	c.out.OK()
	return nil
}

func (s setting) stage(e *Engine, text string, values map[*int64]int64) (err error) {
	if s.field == nil && strings.EqualFold(text, s.fixed(e)) {
		return nil
	}
	if s.field == nil {
		return errors.New("can't set immutable config")
	}
	if _, repeated := values[s.field(e)]; repeated {
		return errors.New("duplicate parameter")
	}
	values[s.field(e)], err = s.parse(text)
	return err
}

func configResetStat(c *Client, _ [][]byte) error {
	c.engine.stats = stats{}
	c.out.OK()
	return nil
}
