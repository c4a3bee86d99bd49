package commands

import (
	"slices"
	"strings"

	"prevlen/engine"
	"prevlen/engine/encoding"
)

func configCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name:    "CONFIG",
			Arity:   -2,
			Summary: "Reads and changes settings.",
			Subcommands: []*engine.Command{
				{
					Name: "CONFIG GET", Syntax: "setting [setting ...]",
					Arity: -3, Flags: admin | perConnection, Run: configGet,
					Summary: "Returns the settings whose names match, as KEYS matches, with their values.",
					Cost:    "O(1)",
					Example: "CONFIG GET list-*",
				},
				{
					Name: "CONFIG SET", Syntax: "setting value [setting value ...]",
					Arity: -4, Flags: admin | perConnection, Run: configSet,
					Summary: "Changes the limits of the encodings, or maxmemory. No value converts until it is next written. encodings switches to the storage of Redis 3.0, 6.2 or 8, and rebuilds every value.",
					Cost:    "O(1)",
					Example: "CONFIG SET list-max-ziplist-value 3\nRPUSH k four\nOBJECT ENCODING k",
				},
				{
					Name:  "CONFIG RESETSTAT",
					Arity: 2, Flags: admin | perConnection, Run: configResetStat,
					Summary: "Zeroes the counters of connections, commands, errors and expired keys in INFO.",
					Cost:    "O(1)",
					Example: "CONFIG RESETSTAT",
				},
			},
		},
	}
}

func configGet(c *engine.Call, patterns [][]byte) error {
	var pairs []string
	current, answered := newConfig(c.Engine.Settings, c.Memory().Max), make([]bool, len(settings()))
	for _, pattern := range patterns {
		lower := strings.ToLower(string(pattern))
		glob := newGlob(lower)
		for i, s := range settings() {
			if answered[i] || !s.in(current.Version) || !glob.matches([]byte(s.name)) {
				continue
			}
			if s.name == lower {
				s.name = string(pattern) // Redis answers an exact name as it was spelt
			}
			pairs, answered[i] = append(pairs, s.name, s.get(c, current)), true
		}
	}
	c.Out.Map(len(pairs) / 2)
	writeStrings(c, pairs...)
	return nil
}

// configSet changes all of its settings or none.
func configSet(c *engine.Call, args [][]byte) error {
	if len(args)%2 != 0 {
		return errSyntax
	}
	next := newConfig(c.Engine.Settings.Under(chosenVersion(c, args)), c.Memory().Max)
	chosen, err := findSettings(args, next.Version)
	if err != nil {
		return err
	}
	for i, s := range chosen {
		if err := s.set(c, next, string(args[2*i+1])); err != nil {
			return configFailed(s.name, err.Error())
		}
	}
	if ceiling := c.Options().MemoryCeiling; ceiling > 0 && (next.maxMemory == 0 || next.maxMemory > ceiling) {
		return configFailed("maxmemory", outOfRange(1, ceiling).Error())
	}
	next.RDBCompression = next.rdbCompression == 1
	if err := c.Configure(next.Settings); err != nil {
		return err
	}
	if next.maxMemory != c.Memory().Max {
		c.SetMaxMemory(next.maxMemory)
	}
	c.Out.OK()
	return nil
}

// chosenVersion is the one that a CONFIG SET leaves in force. Its other settings are that version's.
func chosenVersion(c *engine.Call, args [][]byte) encoding.Version {
	for pair := range slices.Chunk(args, 2) {
		if version, ok := encoding.ParseVersion(string(pair[1])); ok && is(pair[0], "ENCODINGS") {
			return version
		}
	}
	return c.Engine.Settings.Version
}

func findSettings(args [][]byte, version encoding.Version) (chosen []setting, err error) {
	for pair := range slices.Chunk(args, 2) {
		name := engine.Clip(pair[0], engine.MaxQuoted)
		s, found := findSetting(string(pair[0]), version)
		switch {
		case !found:
			return nil, engine.Error("ERR Unknown option or number of arguments for CONFIG SET - '" + name + "'")
		case slices.ContainsFunc(chosen, func(other setting) bool { return other.name == s.name }):
			return nil, configFailed(name, "duplicate parameter")
		}
		chosen = append(chosen, s)
	}
	return chosen, nil
}

func configFailed(name, reason string) error {
	return engine.Error("ERR CONFIG SET failed (possibly related to argument '" + name + "') - " + reason)
}

func configResetStat(c *engine.Call, _ [][]byte) error {
	c.Engine.Stats = engine.Stats{}
	c.Out.OK()
	return nil
}
