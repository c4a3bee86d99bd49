package commands

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"prevlen/engine"
	"prevlen/engine/decimal"
	"prevlen/engine/encoding"
)

// A setting is a row of what CONFIG knows. It is a number that can be changed,
// or else a fixed fact that clients ask about.
type setting struct {
	name     string
	versions []encoding.Version // that have it; nil for all
	alias    bool               // it is an older name for another row

	field func(*config) *int64
	parse func(text string) (int64, error)
	words []string // that stand for 0, 1 and so on, in place of parse

	fixed func(*engine.Call) string
}

// A config holds all that CONFIG SET can change, so that it can change all or none.
type config struct {
	engine.Settings
	version, rdbCompression, maxMemory int64
}

var (
	only30  = []encoding.Version{encoding.Redis30}
	only62  = []encoding.Version{encoding.Redis62}
	only8   = []encoding.Version{encoding.Redis8}
	before8 = []encoding.Version{encoding.Redis30, encoding.Redis62}
	since62 = []encoding.Version{encoding.Redis62, encoding.Redis8}
)

var settings = sync.OnceValue(func() []setting {
	count, fill := between(0, math.MaxInt64), between(math.MinInt32, math.MaxInt32)
	var versions []string
	for _, version := range encoding.Versions {
		versions = append(versions, version.String())
	}
	return slices.Concat(
		[]setting{
			{name: "encodings", words: versions, field: func(c *config) *int64 { return &c.version }},
			{name: "list-max-ziplist-entries", versions: only30, parse: count, field: func(c *config) *int64 { return &c.List.MaxEntries }},
			{name: "list-max-ziplist-value", versions: only30, parse: ParseSize, field: func(c *config) *int64 { return &c.List.MaxValue }},
			{name: "list-compress-depth", versions: since62, parse: between(0, math.MaxInt32), field: func(c *config) *int64 { return &c.List.Depth }},
		},
		renamedIn8("list-max-ziplist-size", only62, fill, func(c *config) *int64 { return &c.List.Fill }),
		renamedIn8("hash-max-ziplist-entries", before8, count, func(c *config) *int64 { return &c.Hash.MaxEntries }),
		renamedIn8("hash-max-ziplist-value", before8, ParseSize, func(c *config) *int64 { return &c.Hash.MaxValue }),
		renamedIn8("zset-max-ziplist-entries", before8, count, func(c *config) *int64 { return &c.ZSet.MaxEntries }),
		renamedIn8("zset-max-ziplist-value", before8, ParseSize, func(c *config) *int64 { return &c.ZSet.MaxValue }),
		[]setting{
			{name: "set-max-intset-entries", parse: count, field: func(c *config) *int64 { return &c.Set.MaxIntsetEntries }},
			{name: "set-max-listpack-entries", versions: only8, parse: count, field: func(c *config) *int64 { return &c.Set.MaxEntries }},
			{name: "set-max-listpack-value", versions: only8, parse: count, field: func(c *config) *int64 { return &c.Set.MaxValue }},
			{name: "rdbcompression", words: []string{"no", "yes"}, field: func(c *config) *int64 { return &c.rdbCompression }},
			{name: "busy-reply-threshold", parse: count, field: func(c *config) *int64 { return &c.ScriptMillis }},
			{name: "lua-time-limit", parse: count, field: func(c *config) *int64 { return &c.ScriptMillis }, alias: true},
			{name: "maxmemory", parse: ParseSize, field: func(c *config) *int64 { return &c.maxMemory }},
			{name: "maxmemory-policy", fixed: func(*engine.Call) string { return "noeviction" }},
			{name: "maxclients", fixed: func(c *engine.Call) string { return strconv.FormatInt(c.Network().MaxClients, 10) }},
			{name: "port", fixed: func(c *engine.Call) string { return strconv.FormatInt(c.Network().Port, 10) }},
			{name: "databases", fixed: func(*engine.Call) string { return strconv.Itoa(engine.Databases) }},
			{name: "save", fixed: func(*engine.Call) string { return "" }},
			{name: "appendonly", fixed: func(*engine.Call) string { return "no" }},
		},
	)
})

// renamedIn8 gives the rows of a ziplist's setting. Redis 8 says listpack, and keeps the old name as an alias.
func renamedIn8(name string, before []encoding.Version, parse func(string) (int64, error), field func(*config) *int64) []setting {
	return []setting{
		{name: name, versions: before, parse: parse, field: field},
		{name: strings.Replace(name, "ziplist", "listpack", 1), versions: only8, parse: parse, field: field},
		{name: name, versions: only8, parse: parse, field: field, alias: true},
	}
}

func (s setting) in(version encoding.Version) bool {
	return s.versions == nil || slices.Contains(s.versions, version)
}

// SettingNames lists what CONFIG GET knows under any version.
func SettingNames() (names []string) {
	for _, s := range settings() {
		if !s.alias {
			names = append(names, s.name)
		}
	}
	return names
}

// SettingVersions lists the versions that have a setting, oldest first.
func SettingVersions(name string) (versions []encoding.Version) {
	for _, version := range encoding.Versions {
		if _, found := findSetting(name, version); found {
			versions = append(versions, version)
		}
	}
	return versions
}

func findSetting(name string, version encoding.Version) (setting, bool) {
	name = strings.ToLower(name)
	for _, s := range settings() {
		if s.name == name && s.in(version) {
			return s, true
		}
	}
	return setting{}, false
}

func newConfig(s engine.Settings, maxMemory int64) *config {
	c := &config{Settings: s, version: int64(s.Version), maxMemory: maxMemory}
	if s.RDBCompression {
		c.rdbCompression = 1
	}
	return c
}

func (s setting) get(c *engine.Call, from *config) string {
	switch {
	case s.fixed != nil:
		return s.fixed(c)
	case s.words != nil:
		return s.words[*s.field(from)]
	}
	return strconv.FormatInt(*s.field(from), 10)
}

func (s setting) set(c *engine.Call, into *config, text string) (err error) {
	switch {
	case s.fixed != nil && !strings.EqualFold(text, s.fixed(c)):
		err = errors.New("can't set immutable config")
	case s.words != nil:
		*s.field(into), err = parseWord(text, s.words)
	case s.parse != nil:
		*s.field(into), err = s.parse(text)
	}
	return err
}

func parseWord(text string, words []string) (int64, error) {
	switch at := slices.Index(words, strings.ToLower(text)); {
	case at >= 0:
		return int64(at), nil
	case words[0] == "no":
		return 0, errors.New("argument must be 'yes' or 'no'")
	}
	return 0, errors.New("argument(s) must be one of the following: " + strings.Join(words, ", "))
}

// between returns a parser of integers.
func between(low, high int64) func(string) (int64, error) {
	return func(text string) (int64, error) {
		n, ok := decimal.Parse([]byte(text))
		switch {
		case !ok:
			return 0, errors.New("argument couldn't be parsed into an integer")
		case n < low || n > high:
			return 0, outOfRange(low, high)
		}
		return n, nil
	}
}

func outOfRange(low, high int64) error {
	return fmt.Errorf("argument must be between %d and %d inclusive", low, high)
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
		return 0, outOfRange(0, math.MaxInt64)
	}
	return int64(n * unit), nil
}
