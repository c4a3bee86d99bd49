package help

import (
	"prevlen/engine"
	"prevlen/engine/commands"
)

func engineCommands() []*engine.Command  { return commands.Table().Commands() }
func lookup(name string) *engine.Command { return commands.Table().Lookup([]byte(name)) }
func lacks(name string) bool             { return commands.Lacks([]byte(name)) }
func settingNames() []string             { return commands.SettingNames() }
