package help

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"prevlen/engine"
)

// Advice is one plain line that may help after an error reply to args, or "".
// It never repeats what was typed.
func Advice(args [][]byte, errorText []byte) string {
	var g Guide
	var words []string
	for _, arg := range args[:min(len(args), 2)] {
		words = append(words, string(arg))
	}
	cmd, used := g.find(words)
	says := func(start string) bool { return strings.HasPrefix(string(errorText), "ERR "+start) }
	switch {
	case len(args) == 0:
	case cmd == nil && says("unknown command"):
		return unknownCommand(args[0])
	case cmd == nil || cmd.Name == "EXEC" && len(args) == 1: // its errors are those of other commands
	case says("unknown subcommand") && cmd.Subcommands != nil && len(words) > 1:
		if near := nearest(words[1], names(cmd.Subcommands)); near != nil {
			return didYouMean(cmd.Name+" ", near)
		}
		return "usage: " + g.Usage(cmd)
	case cmd.Subcommands != nil && used < len(words): // a real server's subcommand
	case says("wrong number of arguments"), says("syntax error"), says("unknown subcommand or wrong number"),
		says("value is not an integer") && cmd.Group == "list", says("timeout is not"):
		return "usage: " + g.Usage(cmd)
	}
	return ""
}

func unknownCommand(name []byte) string {
	if engine.Lacks(name) {
		return "" // the error says all there is to say
	}
	if near := nearest(string(name), names(engine.Commands())); near != nil {
		return didYouMean("", near)
	}
	return "help lists the commands; the shell's own begin with a colon"
}

func didYouMean(prefix string, near []string) string {
	return "did you mean " + prefix + strings.Join(near, " or "+prefix) + "?"
}

// nearest returns the few names that typo is closest to, if any is close.
func nearest(typo string, names []string) (near []string) {
	const longestTypo, most = 40, 3
	if len(typo) > longestTypo {
		return nil
	}
	typo = strings.ToUpper(typo)
	best := min((len(typo)+1)/3, 2) * editCost
	for _, name := range names {
		switch cost := typoCost(typo, strings.ToUpper(name)); {
		case cost < best:
			near, best = []string{name}, cost
		case cost == best && len(near) < most:
			near = append(near, name)
		}
	}
	return near
}

const editCost, swapCost = 2, 1

// typoCost takes two neighbours swapped for the likeliest slip of all.
func typoCost(typo, name string) int {
	for i := 1; i < len(typo); i++ {
		swapped := []byte(typo)
		slices.Reverse(swapped[i-1 : i+1])
		if typo != name && string(swapped) == name {
			return swapCost
		}
	}
	return levenshtein.ComputeDistance(typo, name) * editCost
}
