// Package scripts embeds the lessons, each of which is also a plain script.
package scripts

import "embed"

// Files holds NAME.redis for each lesson.
//
//go:embed *.redis
var Files embed.FS

// Lessons names the lessons in the order to take them.
func Lessons() []string {
	return []string{"walkthrough", "ziplist", "conversion", "cascade", "quicklist", "listpack", "types", "patterns", "queue", "lock"}
}
