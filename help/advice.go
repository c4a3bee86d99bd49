package help

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"prevlen/engine"
	"prevlen/help/lang"
)

// Advice is one plain line that may help after an error reply to args, or "".
// It never repeats what was typed.
func (g Guide) Advice(args [][]byte, errorText []byte) string {
	shellCommands := g.Shell
	g.Shell = nil // what reached the server was not one of these
	var words []string
	for _, arg := range args[:min(len(args), 2)] {
		words = append(words, string(arg))
	}
	cmd, used := g.find(words)
	says := func(start string) bool { return hasPrefixFold(string(errorText), "ERR "+start) }
	switch {
	case len(args) == 0:
	case cmd == nil && says("unknown command"):
		return g.unknownCommand(words, shellCommands)
	case cmd == nil || cmd.Name == "EXEC" && len(args) == 1: // its errors are those of other commands
	case says("unknown subcommand") && cmd.Subcommands != nil && used < len(words):
		near := Nearest(words[1], names(cmd.Subcommands))
		for i := range near {
			near[i] = cmd.Name + " " + near[i]
		}
		return cmp.Or(didYouMean(near), usageAdvice(cmd))
	case cmd.Subcommands != nil && used < len(words): // a subcommand that the server did not describe
	case says("wrong number of arguments"), says("syntax error"), says("unknown subcommand or wrong number"),
		says("value is not an integer") && cmd.Group == "list", says("timeout is not"):
		return usageAdvice(cmd)
	}
	return ""
}

func usageAdvice(cmd *engine.Command) string { return lang.Sprintf("usage: %s", Usage(cmd)) }

func (g Guide) unknownCommand(words []string, shellCommands []*engine.Command) string {
	name := words[0]
	switch own := named(shellCommands, ":"+name); {
	case own != nil:
		return didYouMean([]string{own.Name})
	case lacks(name) || lookup(name) != nil:
		return "" // it is no typo, and the error says all there is to say
	case slices.Contains(words, "redis-cli"):
		return lang.Sprintf("leave out redis-cli and its flags, and start with the command's name")
	}
	return cmp.Or(didYouMean(Nearest(name, names(g.table()))),
		lang.Sprintf("help lists the commands; the shell's own begin with a colon"))
}

// didYouMean offers what Nearest found, if anything.
func didYouMean(near []string) string {
	switch len(near) {
	case 0:
		return ""
	case 1:
		return lang.Sprintf("did you mean %s?", near[0])
	case 2:
		return lang.Sprintf("did you mean %s or %s?", near[0], near[1])
	}
	return lang.Sprintf("did you mean %s, %s or %s?", near[0], near[1], near[2])
}

// Nearest returns the few names that typo is closest to, if any is close.
func Nearest(typo string, names []string) (near []string) {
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
