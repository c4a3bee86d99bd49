package help

import "prevlen/engine"

func engineCommands() []*engine.Command  { return engine.Commands() }
func lookup(name string) *engine.Command { return engine.Lookup([]byte(name)) }
func lacks(name string) bool             { return engine.Lacks([]byte(name)) }
func settingNames() []string             { return engine.SettingNames() }
