package script

import "strings"

// A saved file records a setting as an ECHO. Any Redis takes that without
// harm, where it would refuse a comment, and obey or refuse a CONFIG SET.
const settingPrefix = `ECHO "prevlen setting: `

// SettingLine is the line that records a setting.
func SettingLine(name, value string) string { return settingPrefix + name + " " + value + `"` }

// ParseSetting reads the Text of a Setting.
func ParseSetting(line string) (name, value string) {
	name, value, _ = strings.Cut(strings.TrimSuffix(strings.TrimPrefix(line, settingPrefix), `"`), " ")
	return name, value
}

func isSetting(text []byte) bool {
	return len(text) > len(settingPrefix) && string(text[:len(settingPrefix)]) == settingPrefix
}
