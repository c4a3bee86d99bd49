package flags

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"prevlen/help/lang"
	"prevlen/repl/shell"
)

// notEmpty keeps an unset variable from choosing the default server.
func notEmpty(value *string) func(string) error {
	return func(text string) error {
		if text == "" {
			return lang.Errorf("it is empty; is a variable not set?")
		}
		*value = text
		return nil
	}
}

func seconds(value *time.Duration) func(string) error {
	return func(text string) (err error) {
		*value, err = shell.ParseSeconds(text)
		return err
	}
}

func parsePort(text string) (int, error) {
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0, lang.Errorf("it must be a port's number")
	}
	return int(port), nil
}

// ProtectRange moves a range such as 0 -1 behind "--", where it is not taken for a flag.
func ProtectRange(cmd *cobra.Command, args []string) []string {
	for at := 2; at+1 < len(args) && !slices.Contains(args, "--"); at++ {
		pair := args[at : at+2]
		_, err := shell.ParseRange(pair)
		if err == nil && strings.Contains(pair[0]+pair[1], "-") && !takesValue(cmd, args[at-1]) {
			return slices.Concat(args[:at], args[at+2:], []string{"--"}, pair)
		}
	}
	return args
}

func takesValue(cmd *cobra.Command, word string) bool {
	flag := cmd.Flags().Lookup(strings.TrimPrefix(word, "--"))
	if len(word) == 2 {
		flag = cmd.Flags().ShorthandLookup(word[1:])
	}
	return strings.HasPrefix(word, "-") && flag != nil && flag.NoOptDefVal == ""
}
