package flags

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

const usageWidth, usageIndent = 80, 28

// The summary of cobra's completion subcommand needs a translation too.
var _ = lang.Mark("Generate the autocompletion script for the specified shell")

// printUsage takes the place of cobra's, which speaks only English and has no
// headings. A subcommand of cobra's own inherits it from owner, but not the groups.
func printUsage(cmd, owner *cobra.Command, groups []Group) {
	w := cmd.OutOrStdout()
	if cmd != owner {
		fmt.Fprint(w, cmp.Or(cmd.Long, cmd.Short), "\n\n", cmd.UsageString())
		return
	}
	fmt.Fprint(w, wrap.Hang("", lang.Text(cmp.Or(cmd.Long, cmd.Short)), usageWidth))
	fmt.Fprintf(w, "\n%s\n  %s\n", lang.Sprintf("Usage:"), cmd.UseLine())
	if cmd.HasSubCommands() {
		fmt.Fprintf(w, "\n%s\n", lang.Sprintf("Subcommands:"))
	}
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			fmt.Fprint(w, usageRow(sub.Use, lang.Text(sub.Short)))
		}
	}
	for _, group := range groups {
		fmt.Fprintf(w, "\n%s\n", lang.Text(group.title))
		group.VisitAll(func(flag *pflag.Flag) {
			value, usage := pflag.UnquoteUsage(&pflag.Flag{Usage: lang.Text(flag.Usage), Value: flag.Value})
			name := "    --" + flag.Name
			if flag.Shorthand != "" {
				name = "-" + flag.Shorthand + ", --" + flag.Name
			}
			fmt.Fprint(w, usageRow(name+" "+value, usage))
		})
	}
}

func usageRow(name, usage string) string {
	return wrap.Hang(wrap.Pad("  "+name+" ", usageIndent), usage, usageWidth)
}

// lacking is the flags of redis-cli that prevlen does not have.
const lacking = `-X -d -D -4 -6 --name --cacertdir --tls-ciphers --tls-ciphersuites --quoted-input --quoted-json
	--quoted-pattern --show-pushes --stat --latency --latency-history --latency-dist --intrinsic-latency --lru-test
	--vset-recall --vset-recall-count --vset-recall-ef --vset-recall-ele --replica --slave --rdb --functions-rdb
	--pipe-timeout --bigkeys --memkeys --memkeys-samples --keystats --keystats-samples --hotkeys --cursor --top
	--ldb --ldb-sync-mode --verbose`

// explain words the errors of the flag parser.
func explain(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := invalid.Unwrap()
		if _, isNumber := errors.AsType[*strconv.NumError](cause); isNumber {
			cause = lang.Errorf("it must be a whole number")
		}
		return fmt.Errorf("--%s %q: %w", invalid.GetFlag().Name, invalid.GetValue(), cause)
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return lang.Errorf("--%s needs a value", missing.GetFlag().Name)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name := "--" + unknown.GetSpecifiedName()
	if unknown.GetSpecifiedShortnames() != "" {
		name = name[1:]
	}
	if slices.Contains(strings.Fields(lacking), name) || strings.HasPrefix(name, "--cluster-") {
		return errLacking(name)
	}
	return lang.Errorf("unknown flag %s; see %s --help", name, cmd.CommandPath())
}

func errLacking(name string) error {
	return lang.Errorf("%s is a flag of redis-cli that prevlen lacks", name)
}

// RefuseClusterManager catches redis-cli's `--cluster create ...`, since our --cluster is its -c.
func RefuseClusterManager(args []string) error {
	const verbs = "create check info fix reshard rebalance add-node del-node call set-timeout import backup"
	at := slices.Index(args, "--cluster")
	if at >= 0 && at+2 < len(args) && slices.Contains(strings.Fields(verbs), args[at+1]) && strings.Contains(args[at+2], ":") {
		return errLacking("--cluster " + args[at+1])
	}
	return nil
}
