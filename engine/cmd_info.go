package engine

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

type stats struct {
	connections, commands, errors, expiredKeys int64
}

var infoSections = []struct {
	title  string
	fields func(*Engine) string // separated by \n
}{
	{"Server", (*Engine).serverInfo},
	{"Clients", (*Engine).clientsInfo},
	{"Memory", (*Engine).memoryInfo},
	{"Persistence", func(*Engine) string { return "loading:0\nrdb_bgsave_in_progress:0\naof_enabled:0\n" }},
	{"Stats", (*Engine).statsInfo},
	{"Replication", func(*Engine) string { return "role:master\nconnected_slaves:0\n" }},
	{"CPU", cpuInfo},
	{"Modules", func(*Engine) string { return "" }},
	{"Cluster", func(*Engine) string { return "cluster_enabled:0\n" }},
	{"Keyspace", (*Engine).keyspaceInfo},
}

func info(c *Client, args [][]byte) error {
	var sections []string
	for _, section := range infoSections {
		if len(args) == 0 || slices.ContainsFunc(args, func(arg []byte) bool {
			return is(arg, strings.ToUpper(section.title)) || is(arg, "ALL") || is(arg, "DEFAULT") || is(arg, "EVERYTHING")
		}) {
			sections = append(sections, "# "+section.title+"\n"+section.fields(c.engine))
		}
	}
	c.out.Verbatim(strings.ReplaceAll(strings.Join(sections, "\n"), "\n", "\r\n"))
	return nil
}

func (e *Engine) serverInfo() string {
	uptime := (e.clock.now - e.clock.started) / 1000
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
`, RedisVersion, e.options.Version, runtime.GOOS, runtime.GOARCH, strconv.IntSize, os.Getpid(),
		e.network.Port, e.clock.micros, uptime, uptime/86400, runtime.NumGoroutine())
}

func (e *Engine) clientsInfo() string {
	var blocked, watching, watchedKeys, blockingKeys int
	for _, c := range e.clients {
		blocked += min(len(c.wait.keys), 1)
		watching += min(len(c.tx.watched), 1)
	}
	for i := range e.dbs {
		watchedKeys += len(e.dbs[i].watchers)
		blockingKeys += len(e.dbs[i].waiters)
	}
	return fmt.Sprintf(`connected_clients:%d
maxclients:%d
blocked_clients:%d
watching_clients:%d
clients_in_timeout_table:%d
total_watched_keys:%d
total_blocking_keys:%d
`, len(e.clients), e.network.MaxClients, blocked, watching, e.timeouts.len(), watchedKeys, blockingKeys)
}

func (e *Engine) memoryInfo() string {
	return sizeFields("used_memory", e.usedMemory()) +
		sizeFields("used_memory_peak", max(e.memory.peak, e.usedMemory())) +
		sizeFields("maxmemory", e.memory.limit) +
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

func (e *Engine) statsInfo() string {
	return fmt.Sprintf(`total_connections_received:%d
total_commands_processed:%d
expired_keys:%d
evicted_keys:0
total_error_replies:%d
list_conversions:%d
`, e.stats.connections, e.stats.commands, e.stats.expiredKeys, e.stats.errors, e.lists.Conversions)
}

func cpuInfo(*Engine) string {
	system, user := cpuTimes()
	return fmt.Sprintf("used_cpu_sys:%.6f\nused_cpu_user:%.6f\n", system.Seconds(), user.Seconds())
}

func (e *Engine) keyspaceInfo() string {
	var lines strings.Builder
	for i := range e.dbs {
		if db := &e.dbs[i]; db.len() > 0 {
			fmt.Fprintf(&lines, "db%d:keys=%d,expires=%d,avg_ttl=%d,subexpiry=0\n", i, db.len(), db.expiries.len(), db.averageTTL())
		}
	}
	return lines.String()
}

// averageTTL is an estimate from a sample, as Redis's is.
func (db *database) averageTTL() (average int64) {
	heap := db.expiries.heap
	samples := min(len(heap), 64)
	for i := range samples {
		average += (heap[i*len(heap)/samples].at - db.engine.clock.now) / int64(samples)
	}
	return average
}
