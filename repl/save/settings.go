package save

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"prevlen/repl/backend"
	"prevlen/repl/local"
	"prevlen/repl/script"
)

// Encodings is the setting that says whose storage the engine uses.
const Encodings = "encodings"

// isStorageSetting picks the settings that shape values. Any other, such as
// maxmemory, belongs to the server that loads the file.
func isStorageSetting(name string) bool {
	kind, _, _ := strings.Cut(name, "-")
	return slices.Contains([]string{Encodings, "list", "hash", "set", "zset", "rdbcompression"}, kind)
}

// settings reads a server's storage settings. One that refuses CONFIG has none.
func settings(ctx context.Context, b backend.Backend) (map[string]string, error) {
	reply, err := backend.Ask(ctx, b, "CONFIG", "GET", "*")
	found := map[string]string{}
	for pair := range slices.Chunk(backend.Scalars(reply), 2) {
		if len(pair) == 2 && isStorageSetting(pair[0]) {
			found[pair[0]] = pair[1]
		}
	}
	return found, err
}

// writeSettings records the version, and the settings that differ from its defaults.
func (s *saver) writeSettings(ctx context.Context) error {
	actual, err := settings(ctx, s.backend)
	if err != nil {
		return err
	}
	version := actual[Encodings]
	if version == "" {
		version = s.serverVersion(ctx)
	}
	fresh := local.Fresh()
	defer fresh.Close()
	if err := Restore(ctx, fresh, Encodings, version); err != nil {
		return err
	}
	defaults, err := settings(ctx, fresh)
	fmt.Fprintln(s.out, script.SettingLine(Encodings, version))
	for _, name := range slices.Sorted(maps.Keys(defaults)) {
		if value := cmp.Or(actual[name], defaults[name]); value != defaults[name] {
			fmt.Fprintln(s.out, script.SettingLine(name, value))
		}
	}
	return err
}

// serverVersion is the generation that stores lists as a real server does.
func (s *saver) serverVersion(ctx context.Context) string {
	info, _ := backend.Ask(ctx, s.backend, "INFO", "server") // if it will not say, it is recent
	_, version, _ := strings.Cut(string(info), "redis_version:")
	var major, minor int
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	switch {
	case err != nil || major >= 7:
		return "8"
	case major > 3 || major == 3 && minor >= 2:
		return "6.2"
	}
	return "3.0"
}

// Restore applies a recorded setting to a prevlen engine. It leaves a real
// Redis as its owner has set it up.
func Restore(ctx context.Context, b backend.Backend, name, value string) error {
	current, err := settings(ctx, b)
	if err != nil || current[name] == "" || current[name] == value {
		return err
	}
	if current[Encodings] == "" && b.State().Addr != "" {
		return nil
	}
	reply, err := backend.Ask(ctx, b, "CONFIG", "SET", name, value)
	return cmp.Or(err, backend.Refusal(reply))
}
