package commands

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"prevlen/engine"
)

func infoCommands() []*engine.Command {
	return []*engine.Command{
		{
			Name: "INFO", Syntax: "[section ...]",
			Arity: -1, Flags: anyTime, Run: info,
			Summary: "Reports on the server: its clients, memory, counters and keyspace.",
			Cost:    "O(N) in the clients",
			Example: "SET k v\nINFO keyspace",
		},
		{
			Name:  "MONITOR",
			Arity: 1, Flags: admin | perConnection, Run: monitor,
			Summary: "Streams every command that any client runs.",
			Cost:    "O(1) per command, for every client",
		},
		{
			Name:  "TIME",
			Arity: 1, Flags: anyTime | fast, Run: serverTime,
			Summary: "Returns the engine's clock, as Unix seconds and microseconds.",
			Cost:    "O(1)",
		},
	}
}

var infoSections = []struct {
	title  string
	fields func(*engine.Call) string // separated by \n
}{
	{"Server", serverInfo},
	{"Clients", clientsInfo},
	{"Memory", memoryInfo},
	{"Persistence", func(*engine.Call) string { return "loading:0\nrdb_bgsave_in_progress:0\naof_enabled:0\n" }},
	{"Stats", statsInfo},
	{"Replication", func(*engine.Call) string { return "role:master\nconnected_slaves:0\n" }},
	{"CPU", cpuInfo},
	{"Modules", func(*engine.Call) string { return "" }},
	{"Cluster", func(*engine.Call) string { return "cluster_enabled:0\n" }},
	{"Keyspace", keyspaceInfo},
}

func info(c *engine.Call, args [][]byte) error {
	var sections []string
	for _, section := range infoSections {
		if len(args) == 0 || slices.ContainsFunc(args, func(arg []byte) bool {
			return is(arg, strings.ToUpper(section.title)) || is(arg, "ALL") || is(arg, "DEFAULT") || is(arg, "EVERYTHING")
		}) {
			sections = append(sections, "# "+section.title+"\n"+section.fields(c))
		}
	}
	c.Out.Verbatim(strings.ReplaceAll(strings.Join(sections, "\n"), "\n", "\r\n"))
	return nil
}

func serverInfo(c *engine.Call) string {
	uptime := (c.Now() - c.Started()) / 1000
	return fmt.Sprintf(`redis_version:%s
prevlen_version:%s
redis_mode:standalone
os:%s %s
arch_bits:%d
process_id:%d
tcp_port:%d
server_time_usec:%d
uptime_in_seconds:%d
uptime_in_days:%d
goroutines:%d
`, engine.RedisVersion, c.Options().Version, runtime.GOOS, runtime.GOARCH, strconv.IntSize, os.Getpid(),
		c.Network().Port, c.NowMicros(), uptime, uptime/86400, runtime.NumGoroutine())
}

func clientsInfo(c *engine.Call) string {
	var blocked, timed, watching, watchedKeys, blockingKeys int
	ids := c.ClientIDs()
	for _, id := range ids {
		info, _ := c.Client(id)
		if info.Blocked {
			blocked++
		}
		if info.HasTimeout {
			timed++
		}
		watching += min(info.WatchCount, 1)
	}
	for i := range engine.Databases {
		watched, awaited := c.Database(i).Interests()
		watchedKeys += watched
		blockingKeys += awaited
	}
	return fmt.Sprintf(`connected_clients:%d
maxclients:%d
blocked_clients:%d
watching_clients:%d
clients_in_timeout_table:%d
total_watched_keys:%d
total_blocking_keys:%d
`, len(ids), c.Network().MaxClients, blocked, watching, timed, watchedKeys, blockingKeys)
}

func memoryInfo(c *engine.Call) string {
	m := c.Memory()
	return sizeFields("used_memory", m.Used) +
		sizeFields("used_memory_peak", m.Peak) +
		sizeFields("maxmemory", m.Max) +
		"maxmemory_policy:noeviction\n"
}

// sizeFields gives a size exactly, and again for people.
func sizeFields(name string, bytes int64) string {
	human := fmt.Sprintf("%dB", bytes)
	for size, units := float64(bytes)/1024, "KMGTPE"; size >= 1; size, units = size/1024, units[1:] {
		human = fmt.Sprintf("%.2f%c", size, units[0])
	}
	return fmt.Sprintf("%s:%d\n%[1]s_human:%[3]s\n", name, bytes, human)
}

func statsInfo(c *engine.Call) string {
	stats := c.Engine.Stats
	return fmt.Sprintf(`total_connections_received:%d
total_commands_processed:%d
expired_keys:%d
evicted_keys:0
total_error_replies:%d
list_conversions:%d
`, stats.Connections, stats.Commands, stats.ExpiredKeys, stats.Errors, c.Engine.Settings.List.Conversions)
}

func cpuInfo(*engine.Call) string {
	system, user := cpuTimes()
	return fmt.Sprintf("used_cpu_sys:%.6f\nused_cpu_user:%.6f\n", system.Seconds(), user.Seconds())
}

func keyspaceInfo(c *engine.Call) string {
	var lines strings.Builder
	for i := range engine.Databases {
		if db := c.Database(i); db.Len() > 0 {
			expiring, meanTTL := db.Expiring()
			fmt.Fprintf(&lines, "db%d:keys=%d,expires=%d,avg_ttl=%d,subexpiry=0\n", i, db.Len(), expiring, meanTTL)
		}
	}
	return lines.String()
}

func monitor(c *engine.Call, _ [][]byte) error {
	if c.InMulti() {
		return engine.Error("ERR MONITOR isn't allowed for DENY BLOCKING client")
	}
	if c.Monitor() {
		c.Out.OK()
	}
	return nil
}

func serverTime(c *engine.Call, _ [][]byte) error {
	c.Out.Array(2)
	writeStrings(c, strconv.FormatInt(c.NowMicros()/1e6, 10), strconv.FormatInt(c.NowMicros()%1e6, 10))
	return nil
}
