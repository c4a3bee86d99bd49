package shell

import (
	"bytes"
	"context"
	"strings"

	"prevlen/engine/commands"
	"prevlen/engine/encoding"
	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/save"
)

// versionAdvice follows a CONFIG SET that was refused because the setting belongs to another version.
func (s *Shell) versionAdvice(ctx context.Context, args [][]byte, errorText []byte) string {
	if !bytes.EqualFold(args[0], []byte("CONFIG")) || !bytes.HasPrefix(errorText, []byte("ERR Unknown option")) {
		return ""
	}
	_, quoted, _ := bytes.Cut(errorText, []byte("'"))
	return s.settingAdvice(ctx, strings.TrimSuffix(string(quoted), "'"))
}

// findsNoSetting reports whether a command is a CONFIG GET of one name, and has an empty reply.
func findsNoSetting(args [][]byte, reply []byte) bool {
	return len(args) == 3 && bytes.EqualFold(args[0], []byte("CONFIG")) && bytes.EqualFold(args[1], []byte("GET")) &&
		!resp.IsError(reply) && len(backend.Scalars(reply)) == 0
}

// settingAdvice names the versions that have a setting, unless all or none do.
func (s *Shell) settingAdvice(ctx context.Context, name string) string {
	name = strings.ToLower(name)
	versions := commands.SettingVersions(name)
	if len(versions) == 0 || len(versions) == len(encoding.Versions) {
		return ""
	}
	var names []string
	for _, version := range versions {
		names = append(names, version.String())
	}
	reply, _ := s.Ask(ctx, "CONFIG", "GET", save.Encodings)
	if len(backend.Scalars(reply)) == 0 {
		return lang.Sprintf("%s is a setting of Redis %s", name, strings.Join(names, ", "))
	}
	return lang.Sprintf("%s is a setting of Redis %s; CONFIG SET encodings %s switches to it", name, strings.Join(names, ", "), names[len(names)-1])
}
