package shell

import (
	"context"
	"strings"

	"prevlen/help/lang"
	"prevlen/repl/format"
)

func (r *runner) set(_ context.Context, c *call) error {
	if len(c.args) == 0 {
		r.write(&Item{Kind: Setup, Place: c.at})
		return nil
	}
	name, value := strings.ToLower(c.args[0]), "on"
	if len(c.args) == 2 {
		value = strings.ToLower(c.args[1])
	} else if rest, negated := strings.CutPrefix(name, "no"); negated { // redis-cli's `:set nohints`
		name, value = rest, "off"
	}
	if name == "output" || name == "format" {
		return r.setFormat(c.at, value)
	}
	on, err := parseOnOff(value)
	switch {
	case err != nil:
		return err
	case name == "hints":
		r.settings.NoHints = !on
	case name == "ascii":
		r.settings.ASCII = on
	case name != "color" && name != "colour":
		return errUsage
	case on:
		r.settings.Color = ColorAlways
	default:
		r.settings.Color = ColorNever
	}
	return nil
}

func (r *runner) setFormat(at Place, name string) error {
	mode, known := format.ParseMode(name)
	if !known {
		return errUsage
	}
	if mode == format.Raw && !at.Typed && r.options.Format != format.Raw {
		return lang.Errorf("a script may not turn escaping off; use --raw")
	}
	r.settings.Format = mode
	return nil
}

func parseOnOff(word string) (on bool, err error) {
	if !strings.EqualFold(word, "on") && !strings.EqualFold(word, "off") {
		return false, errUsage
	}
	return strings.EqualFold(word, "on"), nil
}
