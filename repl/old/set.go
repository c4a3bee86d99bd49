package old

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"prevlen/repl/format"
)

var formatNames = []string{format.Text: "text", format.Raw: "raw", format.CSV: "csv", format.JSON: "json"}

func setCommand(_ context.Context, s *Shell, at place, args []string) error {
	if len(args) == 0 {
		s.asides().print(fmt.Sprintf("hints %s\ncolor %s\nascii %s\noutput %s\n",
			onOff(s.hints), onOff(s.out.colored), onOff(s.ascii), formatNames[s.formatter.Mode]))
		return nil
	}
	name, value := strings.ToLower(args[0]), "on"
	if len(args) == 2 {
		value = strings.ToLower(args[1])
	} else if rest, negated := strings.CutPrefix(name, "no"); negated { // redis-cli's `:set nohints`
		name, value = rest, "off"
	}
	switch name {
	case "hints":
		return parseOnOff(value, &s.hints)
	case "ascii":
		return parseOnOff(value, &s.ascii)
	case "color", "colour":
		return s.switchColor(value)
	case "output", "format":
		return s.switchFormat(at, value)
	}
	return errUsage
}

func (s *Shell) switchColor(value string) error {
	var on bool
	if err := parseOnOff(value, &on); err != nil {
		return err
	}
	if s.options.Color = ColorNever; on {
		s.options.Color = ColorAlways
	}
	s.setColor(s.options.Color)
	return nil
}

func (s *Shell) switchFormat(at place, name string) error {
	mode := slices.Index(formatNames, name)
	if mode < 0 {
		return errUsage
	}
	if format.Mode(mode) == format.Raw && !at.typed && s.options.Format != format.Raw {
		return errors.New("a script may not turn escaping off; use --raw")
	}
	s.formatter.Mode = format.Mode(mode)
	return nil
}

func parseOnOff(word string, setting *bool) error {
	if !strings.EqualFold(word, "on") && !strings.EqualFold(word, "off") {
		return errUsage
	}
	*setting = strings.EqualFold(word, "on")
	return nil
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
